"""The Markdown that every report has."""

from collections.abc import Iterable, Mapping, Sequence

from bench.contenders import Contender
from bench.report.figures import number
from bench.report.targets import Target
from bench.results import Results

# Above this, the generator had too little slack to be sure that the server set the pace.
_GENERATOR_LIMIT_PERCENT = 85


def document(results: Results, sections: Mapping[str, str]) -> str:
    """The sections that are not empty, followed by the failures and the hardware."""
    sections = {
        **sections,
        "Failures": "\n".join(f"- {failure.splitlines()[0]}" for failure in results.failures),
        "Hardware and versions": table(["", ""], list(results.machine.items())),
    }
    runs = results.plan.runs
    lead = (
        f"Medians of {runs} runs, with the lowest and highest in brackets." if runs > 1 else "One run only."
    )
    return "\n\n".join([lead, *(f"### {title}\n\n{body}" for title, body in sections.items() if body)]) + "\n"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def verdicts(results: Results, targets: Iterable[Target]) -> str:
    rows = [
        [target.title, *_verdict(target, measured)]
        for target in targets
        if (measured := target.measured(results)) is not None
    ]
    return table(["", "Measured", "Target", ""], rows)


def _verdict(target: Target, measured: float) -> tuple[str, str, str]:
    """The figure, its limit, and whether it is met."""
    return (
        f"{measured:.2f}" if target.against else number(measured),
        f"{'<' if target.is_strict else '≤'} {target.limit:g}",
        "met" if target.is_met(measured) else "**missed**",
    )


def generator_warning(results: Results, contenders: Iterable[Contender]) -> str:
    limited = [
        contender.title
        for contender in contenders
        if (results.median(contender, "saturated.generator_busy_percent") or 0) > _GENERATOR_LIMIT_PERCENT
    ]
    if not limited:
        return ""
    return (
        f"The generator was over {_GENERATOR_LIMIT_PERCENT}% busy, and may have set the saturated"
        f" rate, for: {'; '.join(limited)}."
    )
