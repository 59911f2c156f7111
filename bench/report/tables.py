"""The results beside the peers, in Markdown. What was not measured is left out."""

from bench.contenders import CONTENDERS, DUELHALL
from bench.report.figures import with_spread
from bench.report.layout import document, generator_warning, table, verdicts
from bench.report.targets import targets
from bench.results import Results


def markdown(results: Results) -> str:
    paced = f"at {results.plan.moves_per_second}/s"
    sections = {
        "Side by side": _by_contender(
            results,
            {
                "saturated.cpu_us": "CPU µs per move, saturated",
                "paced.cpu_us": f"CPU µs per move {paced}",
                "paced.p50_ms": "p50 ms",
                "paced.p99_ms": "p99 ms",
                "saturated.bytes": "Bytes per move",
                "idle.kib": "KiB per idle connection",
            },
        ),
        "Targets": verdicts(results, targets(results.plan)),
        "Duelhall alone": _duelhall_alone(results),
        "Where the CPU goes": _by_contender(
            results,
            {
                "saturated.redis_us": "Redis's µs per move, saturated",
                "paced.redis_us": f"Redis's µs per move {paced}",
                "saturated.turnover_us": "µs to open and close a match",
                "saturated.moves_per_match": "Moves per match",
                "saturated.all_in_us": "µs per move with turnover, saturated",
            },
        ),
        "The load generator": _generator(results),
    }
    return document(results, sections)


def _by_contender(results: Results, columns: dict[str, str]) -> str:
    rows = [
        [contender.title, *(with_spread(results.runs(contender, metric)) for metric in columns)]
        for contender in CONTENDERS.values()
        if any(results.runs(contender, metric) for metric in columns)
    ]
    return table(["", *columns.values()], rows)


def _duelhall_alone(results: Results) -> str:
    plan = results.plan
    titles: dict[str, str] = {}
    for size, matches in zip(("few", "many"), plan.scale_matches, strict=True):
        titles |= {
            f"{size}.cpu_us": f"{matches:,} matches: CPU µs per move",
            f"{size}.p50_ms": f"{matches:,} matches: p50 ms",
            f"{size}.p99_ms": f"{matches:,} matches: p99 ms",
            f"{size}.lateness_p99_ms": f"{matches:,} matches: the generator's lateness, p99 ms",
            f"{size}.kib_per_match": f"{matches:,} matches: KiB per match",
        }
    titles |= {
        "restart.seconds": "Seconds from a kill until every seat is back",
        "restart.seats_missing": f"Seats still away after {plan.restart_patience_seconds:g} seconds",
        "early.cpu_us": f"CPU µs per move, from a match's move {plan.early_move}",
        "late.cpu_us": f"CPU µs per move, from its move {plan.late_move}",
        "finished.mib_at_10": f"Server MiB after {plan.finished_matches // 10:,} finished matches (one run)",
        "finished.mib_at_100": f"Server MiB after {plan.finished_matches:,}",
        "finished.redis_kib": "Redis KiB per finished one-move match, until it expires",
        "help.ms": "ms until `duelhall --help` answers",
        "join.ms": "ms until `duelhall join` shows the opponent",
    }
    measured = {title: results.runs(DUELHALL, metric) for metric, title in titles.items()}
    return table(["", ""], [[title, with_spread(runs)] for title, runs in measured.items() if runs])


def _generator(results: Results) -> str:
    figures = _by_contender(
        results,
        {
            "saturated.rate": "Moves per second, saturated",
            "saturated.server_busy_percent": "Server and Redis, % of a core",
            "saturated.generator_busy_percent": "Generator, % busy",
            "saturated.generator_us": "Generator's CPU µs per move",
            "paced.rate": "Moves per second, paced",
            "paced.lateness_p99_ms": "Generator's lateness, p99 ms",
        },
    )
    return f"{figures}\n\n{generator_warning(results, CONTENDERS.values())}".strip()
