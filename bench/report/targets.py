"""Each target, as a median or a ratio of two medians from one run of the benchmark."""

from dataclasses import dataclass

from bench.contenders import (
    BASELINE,
    BOARDGAME_IO,
    CLOCK,
    COLYSEUS,
    DUELHALL,
    DURABLE_BOARDGAME_IO,
    DURABLE_COLYSEUS,
    SEVEN_WONDERS,
    SPLENDOR,
    SPLIT,
    Contender,
)
from bench.plan import Plan
from bench.results import Results

# "Flat" and "no more" compare a server with itself, so exactly 1 would be decided by noise.
_FLAT = 1.1
_CPU = "saturated.cpu_us"

Figure = tuple[Contender, str]


@dataclass(frozen=True)
class Target:
    title: str
    figure: Figure
    against: Figure | None
    """None if the limit is on the figure itself."""
    limit: float = 1
    is_strict: bool = False

    def measured(self, results: Results) -> float | None:
        figure = results.median(*self.figure)
        against = results.median(*self.against) if self.against else 1
        return None if figure is None or against is None or against <= 0 else figure / against

    def is_met(self, measured: float) -> bool:
        return measured < self.limit if self.is_strict else measured <= self.limit


def targets(plan: Plan) -> list[Target]:
    return [*_beside_peers(plan), *_beside_itself(), *_at_scale(plan), *_at_start_up()]


def _beside_peers(plan: Plan) -> list[Target]:
    def versus(what: str, metric: str, peer: Contender, limit: float) -> Target:
        return Target(f"{what} ÷ {peer.title}", (DUELHALL, metric), (peer, metric), limit)

    paced = f"at {plan.moves_per_second} moves/s"
    return [
        versus("Saturated CPU", _CPU, BOARDGAME_IO, 0.45),
        versus("Saturated CPU", _CPU, COLYSEUS, 2),
        versus(f"CPU {paced}", "paced.cpu_us", BOARDGAME_IO, 1),
        versus(f"CPU {paced}", "paced.cpu_us", DURABLE_COLYSEUS, 1.2),
        versus(f"p99 {paced}", "paced.p99_ms", DURABLE_BOARDGAME_IO, 1),
        *(
            Target(f"{what} ÷ {peer.title}", (ours, "idle.kib"), (peer, "idle.kib"), is_strict=True)
            for what, ours in (
                ("Idle connection", DUELHALL),
                ("Idle compressed connection", DUELHALL.compressed()),
            )
            for peer in (BOARDGAME_IO, COLYSEUS)
        ),
    ]


def _beside_itself() -> list[Target]:
    def cpu(title: str, contender: Contender, against: Contender, limit: float) -> Target:
        return Target(f"Saturated CPU: {title}", (contender, _CPU), (against, _CPU), limit)

    return [
        *(
            cpu(f"{title} ÷ release {BASELINE.name}", each, each.as_of(BASELINE), limit)
            for title, each, limit in (
                ("Dream Duel", DUELHALL, 0.7),
                ("7 Wonders Duel", SEVEN_WONDERS, 0.55),
                ("Splendor Duel", SPLENDOR, 0.65),
                ("Dream Duel on two processes", SPLIT, 0.65),
            )
        ),
        cpu("with a clock ÷ without", CLOCK, DUELHALL, 1.15),
        *(cpu(f"{game.game_title} ÷ Dream Duel", game, DUELHALL, 3) for game in (SEVEN_WONDERS, SPLENDOR)),
        *(
            Target(
                f"Compressed bytes per move: {game.game_title}",
                (game.compressed(), "saturated.bytes"),
                None,
                limit,
            )
            for game, limit in ((DUELHALL, 450), (SEVEN_WONDERS, 600), (SPLENDOR, 600))
        ),
    ]


def _at_scale(plan: Plan) -> list[Target]:
    def own(title: str, metric: str, against: str, limit: float) -> Target:
        return Target(title, (DUELHALL, metric), (DUELHALL, against), limit)

    few, many = plan.scale_matches
    sizes, finished = f"at {many:,} matches ÷ at {few:,}", plan.finished_matches
    return [
        Target(f"p99 with {2 * many:,} connections, ms", (DUELHALL, "many.p99_ms"), None, 50, is_strict=True),
        Target("Seconds until all are back from a restart", (DUELHALL, "restart.seconds"), None, 30),
        own(f"CPU per move {sizes}", "many.cpu_us", "few.cpu_us", 1.3),
        own(f"Memory per match {sizes}", "many.kib_per_match", "few.kib_per_match", 1.3),
        own("CPU of a late move ÷ an early one", "late.cpu_us", "early.cpu_us", _FLAT),
        own(
            f"Server memory after {finished:,} finished matches ÷ after {finished // 10:,}",
            "finished.mib_at_100",
            "finished.mib_at_10",
            _FLAT,
        ),
    ]


def _at_start_up() -> list[Target]:
    titles = {
        "help.server_modules": "Server modules that `duelhall --help` loads",
        "join.server_modules": "Server modules that `duelhall join` loads, but for the rules",
    }
    return [Target(title, (DUELHALL, metric), None, 0) for metric, title in titles.items()]
