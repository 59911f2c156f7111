"""Writes results out: into a folder, and into their own section of the manual."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.processes import BenchError
from bench.report import chart, length, sealed, tables
from bench.results import Against, Results

DOCS = Path(__file__).parents[2] / "docs"


@dataclass(frozen=True)
class Report:
    name: str
    """Names its files in the output folder."""
    name_in_docs: str
    sections: dict[str, Callable[[Results], str]]
    """Markdown, by the name of its markers in the manual. Any chart goes above the first."""
    svg: Callable[[Results], str | None] = lambda _: None


REPORTS: dict[Against, Report] = {
    "peers": Report(
        "results",
        "performance",
        {"results": tables.headline, "targets": tables.target_verdicts, "details": tables.details},
        chart.svg,
    ),
    "length": Report("length", "performance-length", {"length": length.markdown}),
    "ordinary": Report("sealed", "performance-sealed", {"sealed": sealed.markdown}),
}


def markdown(results: Results) -> str:
    sections = (section(results) for section in REPORTS[results.against].sections.values())
    return "\n\n".join(filter(None, sections))


def write(results: Results, folder: Path) -> str:
    """Save the tables and any chart, and return the tables."""
    report = REPORTS[results.against]
    text, image = markdown(results), folder / f"{report.name}.svg"
    (folder / f"{report.name}.md").write_text(text, encoding="utf-8")
    image.unlink(missing_ok=True)
    if svg := report.svg(results):
        image.write_text(svg, encoding="utf-8")
    return text


def publish(results: Results, docs: Path = DOCS) -> None:
    report, page = REPORTS[results.against], docs / "performance.md"
    image, svg = f"images/{report.name_in_docs}.svg", report.svg(results)
    text = page.read_text(encoding="utf-8")
    for place, (name, section) in enumerate(report.sections.items()):
        start, end = f"<!-- {name}: start -->", f"<!-- {name}: end -->"
        before, _, rest = text.partition(start)
        _, has_end, after = rest.partition(end)
        if not has_end:
            raise BenchError(f"{page} needs the lines {start} and {end}.")
        figure = f"![Duelhall beside its peers]({image})\n\n" if svg and place == 0 else ""
        text = f"{before}{start}\n\n{figure}{section(results).strip()}\n\n{end}{after}"
    if svg:
        (docs / image).write_text(svg, encoding="utf-8")
    page.write_text(text, encoding="utf-8")
    results.save(docs / f"{report.name_in_docs}.json")
