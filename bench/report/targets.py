"""Each target, as a ratio of two medians from one run of the benchmark."""

from dataclasses import dataclass

from bench.contenders import BOARDGAME_IO, COLYSEUS, DUELHALL, SEVEN_WONDERS, SPLENDOR, Contender
from bench.plan import Plan
from bench.results import Results

# "Flat" and "no more" compare a server with itself, so exactly 1 would be decided by noise.
_FLAT = 1.1

Figure = tuple[Contender, str]


@dataclass(frozen=True)
class Target:
    title: str
    figure: Figure
    against: Figure | float
    limit: float = 1
    is_strict: bool = False

    def ratio(self, results: Results) -> float | None:
        figure = results.median(*self.figure)
        against = results.median(*self.against) if isinstance(self.against, tuple) else self.against
        return None if figure is None or against is None or against <= 0 else figure / against

    def is_met(self, ratio: float) -> bool:
        return ratio < self.limit if self.is_strict else ratio <= self.limit


def targets(plan: Plan) -> list[Target]:
    def versus(what: str, metric: str, peer: Contender, limit: float, *, is_strict: bool = False) -> Target:
        return Target(f"{what} ÷ {peer.title}'s", (DUELHALL, metric), (peer, metric), limit, is_strict)

    def own(title: str, metric: str, against: str, limit: float) -> Target:
        return Target(title, (DUELHALL, metric), (DUELHALL, against), limit)

    few, many = plan.scale_matches
    paced, sizes = f"at {plan.moves_per_second} moves/s", f"at {many:,} matches ÷ at {few:,}"
    cpu, finished = "saturated.cpu_us", plan.finished_matches
    return [
        versus("Saturated CPU per move", cpu, BOARDGAME_IO, 1 / 3),
        versus("Saturated CPU per move", cpu, COLYSEUS, 2),
        versus(f"CPU per move {paced}", "paced.cpu_us", BOARDGAME_IO, 1),
        versus(f"p99 {paced}", "paced.p99_ms", BOARDGAME_IO, 1),
        versus("Memory per idle connection", "idle.kib", BOARDGAME_IO, 1, is_strict=True),
        versus("Memory per idle connection", "idle.kib", COLYSEUS, 1, is_strict=True),
        Target(f"p99 with {2 * many:,} connections ÷ 50 ms", (DUELHALL, "many.p99_ms"), 50, is_strict=True),
        Target("Time until all are back from a restart ÷ 30 s", (DUELHALL, "restart.seconds"), 30),
        own(f"CPU per move {sizes}", "many.cpu_us", "few.cpu_us", 1.3),
        own(f"Memory per match {sizes}", "many.kib_per_match", "few.kib_per_match", 1.3),
        own("CPU of a late move ÷ an early one", "late.cpu_us", "early.cpu_us", _FLAT),
        own(
            f"Server memory after {finished:,} finished matches ÷ after {finished // 10:,}",
            "finished.mib_at_100",
            "finished.mib_at_10",
            _FLAT,
        ),
        Target(
            "7 Wonders Duel's saturated CPU per move ÷ Dream Duel's", (SEVEN_WONDERS, cpu), (DUELHALL, cpu), 3
        ),
        Target("Splendor Duel's saturated CPU per move ÷ Dream Duel's", (SPLENDOR, cpu), (DUELHALL, cpu), 3),
        Target("Server modules that `duelhall --help` loads", (DUELHALL, "help.server_modules"), 1, 0),
        Target(
            "Server modules that `duelhall join` loads, but for the rules",
            (DUELHALL, "join.server_modules"),
            1,
            0,
        ),
    ]


def baseline_target(contender: Contender, metric: str = "cpu_us") -> Target:
    """No more than the baseline on one process, and less on two."""
    current, baseline = (contender, f"saturated.{metric}"), (contender, f"baseline.{metric}")
    return Target(contender.title, current, baseline, is_strict=contender.processes > 1)
