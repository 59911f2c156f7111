"""Sealed matches beside ordinary ones, played by clients that keep the same files as the terminal does."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

from bench.contenders import DUELHALL, Contender
from bench.deployment import Deployment, deploy
from bench.plan import Plan
from bench.processes import HOST, BenchError
from bench.rings import Rings
from bench.setting import Setting
from bench.tally import percentile
from duelhall_client.library import Sealing, Session, Ticket, Witness
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_server.kit.guesses import by_verb
from duelhall_server.referee import referee_for

_PATIENCE_SECONDS = 60


class _Table:
    """Both seats of a match."""

    def __init__(self, stack: AsyncExitStack, home: Path) -> None:
        self.deal_ms = 0.0
        self._stack = stack
        self._seats = SeatFolder(home)
        self._sessions: list[Session] = []
        self._has_news = asyncio.Event()

    async def seat(self, ticket: Ticket) -> Session:
        saved = self._seats.add(ticket)
        self._stack.callback(saved.delete)
        sealing = Sealing(referee_for, saved.sealed_journal)
        session = Session(ticket, save=saved.save, witness=Witness(saved.journal), sealing=sealing)
        self._sessions.append(await self._stack.enter_async_context(session))
        self._stack.callback(asyncio.create_task(self._follow(session)).cancel)
        return session

    async def _follow(self, session: Session) -> None:
        async for _ in session.updates():
            self._has_news.set()

    @property
    def is_over(self) -> bool:
        return self._sessions[0].state["outcome"] is not None

    async def move(self, rng: Random) -> float:
        """Returns the milliseconds that it took."""
        mover, prompt = next((each, each.prompt) for each in self._sessions if each.prompt)
        action, began = _random_action(rng, prompt["actions"]), time.perf_counter()
        await mover.act(action)
        await self.until(self.is_at_rest)
        return (time.perf_counter() - began) * 1000

    def is_at_rest(self) -> bool:
        """Both seats have the same position, and one of them has a prompt unless it is the end."""
        first, second = (session.state for session in self._sessions)
        return first["version"] == second["version"] and any(
            state["outcome"] or state["prompt"] for state in (first, second)
        )

    async def until(self, is_ready: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while not is_ready():
                    self._has_news.clear()
                    await self._has_news.wait()
        except TimeoutError:
            raise BenchError("A match stalled.") from None


@asynccontextmanager
async def _dealt(deployment: Deployment, game: str, *, is_sealed: bool) -> AsyncIterator[_Table]:
    address = f"{HOST}:{deployment.ports[0]}"
    async with AsyncExitStack() as stack:
        table = _Table(stack, deployment.folder / "home")
        host = await table.seat(
            Ticket.to_create(address, game, name="Ana", sealed="require" if is_sealed else None)
        )
        began = time.perf_counter()
        await table.seat(
            Ticket.to_join(f"{address}/{host.ticket.room}", name="Ben", sealed=host.ticket.sealed)
        )
        await table.until(table.is_at_rest)
        table.deal_ms = (time.perf_counter() - began) * 1000
        yield table


def _random_action(rng: Random, actions: Sequence[str]) -> str:
    """A random verb first, or one with many actions would crowd out the rest."""
    grouped = by_verb(actions)
    return rng.choice(grouped[rng.choice(sorted(grouped))])


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    with deploy(contender, setting.workspace) as deployment:
        metrics = asyncio.run(_both_ways(deployment, setting.plan))
        if contender == DUELHALL:
            metrics |= asyncio.run(_beside_rings(deployment, setting.plan))
        return metrics


async def _both_ways(deployment: Deployment, plan: Plan) -> dict[str, float]:
    """The two kinds take turns, so that a change in the machine's speed reaches both."""
    samples: dict[str, list[float]] = defaultdict(list)
    rng = Random(0)
    for number in range(1 + plan.sealed_matches):
        if number == 1:
            # The first pair only warms the processes up.
            samples.clear()
        for kind in ("ordinary", "sealed"):
            before = deployment.settled_cpu()
            async with _dealt(deployment, deployment.contender.game, is_sealed=kind == "sealed") as table:
                samples[f"{kind}.deal"].append(table.deal_ms)
                while not table.is_over:
                    samples[f"{kind}.move"].append(await table.move(rng))
            samples[f"{kind}.cpu"].append((deployment.settled_cpu() - before).total * 1000)
    return _summary(samples)


async def _beside_rings(deployment: Deployment, plan: Plan) -> dict[str, float]:
    """An ordinary match's moves, by turns on an idle server and begun just as it is sent a ring."""
    samples: dict[str, list[float]] = defaultdict(list)
    rng = Random(0)
    async with Rings(f"ws://{HOST}:{deployment.ports[0]}/") as rings:
        while len(samples["rings.busy"]) < plan.moves_beside_rings:
            async with _dealt(deployment, DUELHALL.game, is_sealed=False) as table:
                while not table.is_over:
                    if rng.random() < 0.5:
                        samples["rings.idle"].append(await table.move(rng))
                        continue
                    checking = await rings.send_one()
                    samples["rings.busy"].append(await table.move(rng))
                    samples["rings.ring"].append(await checking)
    return _summary(samples)


def _summary(samples: dict[str, list[float]]) -> dict[str, float]:
    return {
        f"{name}.{figure}": value
        for name, values in samples.items()
        for figure, value in (
            ("p50_ms", percentile(values, 50)),
            ("p95_ms", percentile(values, 95)),
            ("most_ms", max(values)),
            ("mean_ms", statistics.mean(values)),
            ("count", len(values)),
        )
    }
