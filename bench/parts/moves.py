"""CPU, latency and bytes per move: saturated, and then at a steady rate.

The machine's speed changes by more within a minute than many of the contenders differ. So all are started
together and take short turns, which gives each a share of every stretch of time.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from bench.contenders import DUELHALL, HEADLINE, Contender
from bench.deployment import Deployment, deploy
from bench.disk import wait_until_calm
from bench.durability import check_durability
from bench.generator import Generator, generate
from bench.outcomes import Outcomes
from bench.plan import Plan
from bench.processes import BenchError
from bench.profiler import profiled
from bench.setting import Setting
from bench.tally import Tally

_SATURATED_TURN_SECONDS = 0.25
_PACED_TURN_SECONDS = 1


def measure(contenders: Sequence[Contender], setting: Setting) -> Outcomes:
    plan = setting.plan
    with _Contest(setting) as contest:
        for contender in contenders:
            contest.enter(contender)
        contest.take_turns("saturated", plan.saturated_seconds, _SATURATED_TURN_SECONDS, "saturate")
        for contender in contenders:
            # Their pings would disturb the latencies of the rest.
            if contender not in HEADLINE:
                contest.withdraw(contender)
        wait_until_calm(setting.workspace)
        contest.take_turns(
            "paced", plan.paced_seconds, _PACED_TURN_SECONDS, "pace", rate=plan.moves_per_second
        )
    return {**contest.metrics, **contest.failures}


class _Contest(ExitStack):
    """The contenders that are running. One that fails is stopped, and the rest go on."""

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.metrics: dict[Contender, dict[str, float]] = {}
        self.failures: dict[Contender, BenchError] = {}
        self._setting = setting
        self._running: dict[Contender, tuple[Deployment, Generator]] = {}
        self._cleanups: dict[Contender, ExitStack] = {}

    def enter(self, contender: Contender) -> None:
        cleanup = self._cleanups[contender] = self.enter_context(ExitStack())
        with self._withdrawn_on_failure(contender):
            deployment = cleanup.enter_context(deploy(contender, self._setting.workspace, takes_turns=True))
            generator = cleanup.enter_context(generate(deployment))
            _warm_up(deployment, generator, self._setting.plan)
            self._running[contender] = deployment, generator

    def withdraw(self, contender: Contender) -> None:
        self._running.pop(contender, None)
        self._cleanups[contender].close()

    def take_turns(
        self, phase: str, seconds: float, turn_seconds: float, command: str, **arguments: float
    ) -> None:
        tallies = {contender: Tally(*pair) for contender, pair in self._running.items()}
        turns = max(1, round(seconds / turn_seconds))
        with ExitStack() as profilers:
            for tally in tallies.values():
                profilers.enter_context(profiled(tally.deployment, phase, self._setting.profiles))
            for turn in range(1, turns + 1):
                # Every other round goes backwards, so that a steady drift favours nobody.
                for contender in list(self._running)[:: 1 if turn % 2 else -1]:
                    with self._withdrawn_on_failure(contender):
                        tallies[contender].play_for(seconds * turn / turns, command, **arguments)
        for contender in self._running:
            self.metrics.setdefault(contender, {}).update(tallies[contender].metrics(phase))

    @contextmanager
    def _withdrawn_on_failure(self, contender: Contender) -> Iterator[None]:
        try:
            yield
        except BenchError as error:
            self.failures[contender] = error
            self.withdraw(contender)


def _warm_up(deployment: Deployment, generator: Generator, plan: Plan) -> None:
    contender = deployment.contender
    matches = plan.matches if contender.game == DUELHALL.game else plan.long_matches
    generator.ask("seat", count=plan.replayed_matches if contender.is_sealed else matches)
    generator.ask("stagger")
    if contender.is_durable:
        check_durability(deployment, generator)
    if contender.runs_on_node:
        # Staggering warms Python up, but V8 goes on compiling for longer.
        Tally(deployment, generator).play_for(plan.warm_up_seconds, "saturate")
