"""The results for sealed matches beside ordinary ones, in Markdown."""

import statistics

from bench.contenders import DUELHALL, GAMES, Contender
from bench.report.figures import with_spread
from bench.report.layout import document, table
from bench.results import Results

_MOST_ADDED_MS = 100
_KINDS = ("ordinary", "sealed")
_COLUMNS = {
    "move.p50_ms": "Move, p50",
    "move.p95_ms": "Move, p95",
    "move.most_ms": "Slowest move",
    "deal.p50_ms": "Deal, p50",
    "deal.p95_ms": "Deal, p95",
    "cpu.mean_ms": "Server and Redis, CPU per match",
}
_BESIDE_RINGS = {
    "idle": "An ordinary move, on an idle server",
    "busy": "An ordinary move, just after another room's ring was sent",
    "ring": "That ring's post",
}


def markdown(results: Results) -> str:
    games = [each for each in GAMES if results.runs(each, "sealed.move.p50_ms")]
    times = [
        [
            f"{game.game_title}, {kind}",
            *(with_spread(results.runs(game, f"{kind}.{each}")) for each in _COLUMNS),
        ]
        for game in games
        for kind in _KINDS
    ]
    rings = [
        [
            title,
            *(with_spread(results.runs(DUELHALL, f"rings.{name}.{each}")) for each in ("p50_ms", "p95_ms")),
        ]
        for name, title in _BESIDE_RINGS.items()
        if DUELHALL in games
    ]
    return document(
        results,
        {
            "What sealing adds to a median move": table(
                ["", "ms", "Target", ""], [_verdict(results, game) for game in games]
            ),
            "Milliseconds": table(["", *_COLUMNS.values()], times),
            "Beside a ring": table(["", "p50 ms", "p95 ms"], rings),
        },
    )


def _verdict(results: Results, game: Contender) -> list[str]:
    ordinary, sealed = (results.runs(game, f"{kind}.move.p50_ms") for kind in _KINDS)
    added = [after - before for before, after in zip(ordinary, sealed, strict=True)]
    verdict = "met" if statistics.median(added) < _MOST_ADDED_MS else "**missed**"
    return [game.game_title, with_spread(added), f"< {_MOST_ADDED_MS}", verdict]
