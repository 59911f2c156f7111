"""Matches of every game through two servers and one Redis, under a seeded series of faults."""

import asyncio
import itertools
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from random import Random

from duelhall_client.library import DuelhallError, Ticket, TimeControl
from tests.faults import front, tap
from tests.faults.audit import audit
from tests.faults.player import Log, play
from tests.faults.traps import Traps
from tests.support.games import GAMES
from tests.support.processes import PATIENCE, Redis, Server, until

KILL_SERVER = "a server is killed"
KILL_REDIS = "Redis is killed"
KILL_BOTH = "a server and Redis are killed together"
FLUSH_SCRIPTS = "Redis's scripts are flushed"
FAULTS = (
    KILL_SERVER,
    KILL_REDIS,
    KILL_BOTH,
    tap.KILL_AT_CHECKPOINT,
    FLUSH_SCRIPTS,
    *front.FAULTS,
    *tap.FAULTS,
)

_MOST_MOVES_BETWEEN_FAULTS = 20


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    matches: Counter = field(default_factory=Counter)
    moves: int = 0
    findings: list = field(default_factory=list)


def schedule(count, seed):
    """Every kind of fault in turn, in a new order each round."""
    rng = Random(seed)
    rounds = (rng.sample(FAULTS, len(FAULTS)) for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))


class FaultRun:
    def __init__(self, program, folder, *, seed, tables, durable=True):
        """`tables` is how many matches are played at once."""
        self._program, self._folder = program, folder
        self._seed, self._tables, self._durable = seed, tables, durable
        self._rng = Random(seed)
        self._traps = Traps()
        self._report = Report()
        self._numbers = itertools.count()
        self._is_last_round = False

    async def run(self, faults):
        async with AsyncExitStack() as stack:
            await self._set_up(stack)
            try:
                async with asyncio.TaskGroup() as tasks:
                    tables = [tasks.create_task(self._keep_a_table_busy()) for _ in range(self._tables)]
                    await self._inflict_all(faults)
                    self._is_last_round = True
                    await self._wait_while_they_move(tables)
            except* TimeoutError:
                self._report.findings.append(f"Play stalled after {self._report.faults.total()} faults.")
        for server in self._servers:
            self._report.findings += [
                f"A server logged: {line}"
                for line in server.log.splitlines()
                if "ERROR" in line or "Traceback" in line
            ]
        return self._report

    async def _set_up(self, stack):
        self._redis = Redis(self._program, self._folder, durable=self._durable)
        stack.callback(self._redis.kill)
        self._servers = []
        for name in ("first", "second"):
            to_redis = tap.Tap(self._redis, self._traps)
            stack.callback((await to_redis.start()).close)
            flags = "--redis-url", to_redis.url, "--no-rate-limits"
            self._servers.append(await _to_the_end(Server, self._folder / name, *flags))
            stack.callback(self._servers[-1].kill)
        opening = front.open_front(self._servers, self._traps, Random(f"{self._seed} front"))
        self._address = f"127.0.0.1:{(await stack.enter_async_context(opening)).sockets[0].getsockname()[1]}"

    async def _inflict_all(self, faults):
        if not self._durable:
            await self._wait_for_moves(_MOST_MOVES_BETWEEN_FAULTS)
            self._redis.client.save()
            await self._wait_for_moves(_MOST_MOVES_BETWEEN_FAULTS)
        for fault in faults:
            if self._report.findings:
                return
            await self._wait_for_moves(self._rng.randint(0, _MOST_MOVES_BETWEEN_FAULTS))
            async with asyncio.timeout(PATIENCE):
                await self._inflict(fault)
            self._report.faults[fault] += 1

    async def _inflict(self, fault):
        if fault == FLUSH_SCRIPTS:
            self._redis.client.script_flush()
        elif fault in (KILL_SERVER, KILL_REDIS, KILL_BOTH):
            server = self._rng.choice(self._servers)
            # Not at once: play has just been seen at rest, and the kill should find a commit on its way.
            await asyncio.sleep(self._rng.uniform(0, 0.02))
            victims = {KILL_SERVER: [server], KILL_REDIS: [self._redis], KILL_BOTH: [self._redis, server]}
            await self._kill_and_restart(victims[fault])
        else:
            await self._traps.set(fault)
            if fault == tap.KILL_AT_CHECKPOINT:
                await self._kill_and_restart([self._redis, *self._servers])

    async def _kill_and_restart(self, victims):
        for victim in victims:
            victim.kill()
            if victim is not self._redis:
                # Its old port may have gone to someone else by the time that it is back.
                victim.port = 0
        for victim in victims:
            await _to_the_end(victim.start)

    async def _wait_for_moves(self, count):
        goal = self._report.moves + count
        async with asyncio.timeout(PATIENCE):
            await until(lambda: self._report.moves >= goal, timeout=2 * PATIENCE)

    async def _wait_while_they_move(self, tables):
        while True:
            moves = self._report.moves
            _, playing = await asyncio.wait(tables, timeout=PATIENCE)
            if not playing:
                return
            if self._report.moves == moves:
                raise TimeoutError

    async def _keep_a_table_busy(self):
        while not self._is_last_round:
            number = next(self._numbers)
            game, logs = list(GAMES)[number % len(GAMES)], [Log(), Log()]
            try:
                await self._play_a_match(number, game, logs)
            except* DuelhallError as failures:
                logs[0].mishaps += map(str, failures.exceptions)
            self._report.matches[game] += 1
            self._report.findings += [f"Match {number} ({game}). {found}" for found in audit(logs)]

    async def _play_a_match(self, number, game, logs):
        code = asyncio.get_running_loop().create_future()

        def seat(index, ticket, on_seated):
            rng = Random(f"{self._seed} {number} {index}")
            players.create_task(play(ticket, logs[index], rng, on_seated=on_seated, on_move=self._count_move))

        clock = TimeControl(seconds=3600, increment=1) if number % 2 else None
        async with asyncio.TaskGroup() as players:
            seat(0, Ticket.to_create(self._address, game, name="Ana", clock=clock), code.set_result)
            seat(1, Ticket.to_join(f"{self._address}/{await code}", name="Ben"), lambda _: None)

    def _count_move(self):
        self._report.moves += 1


async def _to_the_end(start, *arguments):
    """A process that is starting is waited for even on cancellation, or nobody would kill it."""
    starting = asyncio.ensure_future(asyncio.to_thread(start, *arguments))
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        if process := await starting:
            process.kill()
        raise
