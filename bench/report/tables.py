"""The results beside the peers, in Markdown. What was not measured is left out."""

from collections.abc import Iterable

from bench.contenders import CONTENDERS, DUELHALL, GAMES, HEADLINE, Contender
from bench.report.figures import number, with_spread
from bench.report.layout import document, generator_warning, table, verdicts
from bench.report.targets import targets
from bench.results import Results


def headline_columns(results: Results) -> dict[str, str]:
    paced = f"at {results.plan.moves_per_second} moves/s"
    return {
        "saturated.cpu_us": "CPU µs per move, saturated",
        "paced.cpu_us": f"CPU µs per move {paced}",
        "paced.p50_ms": f"Latency {paced}, p50 ms",
        "paced.p99_ms": f"Latency {paced}, p99 ms",
        "saturated.bytes": "Bytes per move",
        "idle.kib": "KiB per idle connection",
    }


def headline(results: Results) -> str:
    """Medians alone, to be read at a glance. The chart shows the spread."""
    columns = headline_columns(results)
    rows = []
    for contender in HEADLINE:
        medians = [results.median(contender, metric) for metric in columns]
        if any(median is not None for median in medians):
            title = contender.title if contender.is_durable else f"*{contender.title}*"
            rows.append([title, *("–" if median is None else number(median) for median in medians)])
    return table(["", *columns.values()], rows)


def target_verdicts(results: Results) -> str:
    return verdicts(results, targets(results.plan))


def details(results: Results) -> str:
    # Duelhall's own rows come first.
    ordered = sorted(CONTENDERS.values(), key=lambda each: each.protocol != DUELHALL.protocol)
    sections = {
        "Other matches and servers, saturated": _by_contender(
            results,
            [each for each in ordered if each not in HEADLINE],
            {
                "saturated.cpu_us": "CPU µs per move",
                "saturated.redis_us": "Redis's part of it",
                "saturated.bytes": "Bytes per move",
            },
        ),
        "Redis, and opening a match": _by_contender(
            results,
            HEADLINE,
            {
                "saturated.redis_us": "Redis's µs per move, saturated",
                "paced.redis_us": f"Redis's µs per move at {results.plan.moves_per_second} moves/s",
                "saturated.turnover_us": "CPU µs to open and close a match",
                "saturated.rate": "Moves per second, saturated",
            },
        ),
        "Duelhall alone": _duelhall_alone(results),
        "The load generator": generator_warning(results, CONTENDERS.values()),
    }
    return document(results, sections)


def _by_contender(results: Results, contenders: Iterable[Contender], columns: dict[str, str]) -> str:
    rows = [
        [contender.title, *(with_spread(results.runs(contender, metric)) for metric in columns)]
        for contender in contenders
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
            f"{size}.kib_per_match": f"{matches:,} matches: KiB per match",
        }
    titles |= {
        "restart.seats_missing": f"Seats still away {plan.restart_patience_seconds:g} seconds after a kill",
        "early.cpu_us": f"CPU µs per move, from a match's move {plan.early_move}",
        "late.cpu_us": f"CPU µs per move, from its move {plan.late_move}",
        "finished.mib_at_10": f"Server MiB after {plan.finished_matches // 10:,} finished matches (one run)",
        "finished.mib_at_100": f"Server MiB after {plan.finished_matches:,}",
        "finished.redis_kib": "Redis KiB per finished one-move match, until it expires",
        "help.ms": "ms until `duelhall --help` answers",
        "join.ms": "ms until `duelhall join` shows the opponent",
    }
    measured = {
        f"{game.game_title}: compressed bytes per move, with pledges (one run)": results.runs(
            game.compressed(), "pledged.bytes"
        )
        for game in GAMES
    }
    measured |= {title: results.runs(DUELHALL, metric) for metric, title in titles.items()}
    return table(["", ""], [[title, with_spread(runs)] for title, runs in measured.items() if runs])
