"""The results beside an earlier release, in Markdown. What was not measured is left out."""

from collections.abc import Iterable

from bench.contenders import BASELINE, BESIDE_BASELINE, Contender
from bench.report.figures import with_spread
from bench.report.layout import document, generator_warning, table, verdict
from bench.report.targets import baseline_target
from bench.results import Results
from duelhall_server.games.registry import find_game

_SIDES = {"saturated": "This one", "baseline": BASELINE.name}
_SHARES = {"servers_us": "Servers", "redis_us": "Redis"}
_ALSO_COMPARED = {**_SHARES, "all_in_us": "Both, with turnover"}


def markdown(results: Results) -> str:
    totals = {
        contender: ratio
        for contender in BESIDE_BASELINE
        if (ratio := baseline_target(contender).ratio(results)) is not None
    }
    figures = f"{_microseconds(results, totals)}\n\n{generator_warning(results, totals)}"
    sections = {
        f"CPU per move ÷ release {BASELINE.name}'s": _ratios(results, totals),
        "CPU µs per move": figures.strip(),
    }
    return document(results, sections)


def _ratios(results: Results, totals: dict[Contender, float]) -> str:
    rows = []
    for contender, total in totals.items():
        others = [baseline_target(contender, metric).ratio(results) for metric in _ALSO_COMPARED]
        cells = ["–" if ratio is None else f"{ratio:.2f}" for ratio in others]
        rows.append([_match(contender), *verdict(baseline_target(contender), total), *cells])
    return table(["", "Servers and Redis", "Target", "", *_ALSO_COMPARED.values()], rows)


def _microseconds(results: Results, contenders: Iterable[Contender]) -> str:
    rows = [
        [
            _match(contender),
            release,
            *(with_spread(results.runs(contender, f"{side}.{metric}")) for metric in ("cpu_us", *_SHARES)),
        ]
        for contender in contenders
        for side, release in _SIDES.items()
    ]
    return table(["", "Release", "Servers and Redis", *_SHARES.values()], rows)


def _match(contender: Contender) -> str:
    clock = " with a clock" if contender.has_clock else ""
    processes = "one process" if contender.processes == 1 else "two processes"
    return f"{find_game(contender.game).title}{clock}, {processes}"
