"""Writes results out: into a folder, and into their own section of the manual."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.processes import BenchError
from bench.report import baseline, chart, length, sealed, tables
from bench.results import Against, Results

DOCS = Path(__file__).parents[2] / "docs"


@dataclass(frozen=True)
class Report:
    name: str
    """Names its files in the output folder, and its markers in the manual."""
    name_in_docs: str
    markdown: Callable[[Results], str]
    svg: Callable[[Results], str | None] = lambda _: None


REPORTS: dict[Against, Report] = {
    "peers": Report("results", "performance", tables.markdown, chart.svg),
    "release": Report("release", "performance-release", baseline.markdown),
    "length": Report("length", "performance-length", length.markdown),
    "ordinary": Report("sealed", "performance-sealed", sealed.markdown),
}


def write(results: Results, folder: Path) -> str:
    """Save the tables and any chart, and return the tables."""
    report = REPORTS[results.against]
    text, image = report.markdown(results), folder / f"{report.name}.svg"
    (folder / f"{report.name}.md").write_text(text, encoding="utf-8")
    image.unlink(missing_ok=True)
    if svg := report.svg(results):
        image.write_text(svg, encoding="utf-8")
    return text


def publish(results: Results, docs: Path = DOCS) -> None:
    report, page = REPORTS[results.against], docs / "performance.md"
    start, end = f"<!-- {report.name}: start -->", f"<!-- {report.name}: end -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(start)
    _, has_end, after = rest.partition(end)
    if not has_end:
        raise BenchError(f"{page} needs the lines {start} and {end}.")
    body = report.markdown(results)
    if svg := report.svg(results):
        image = f"images/{report.name_in_docs}.svg"
        (docs / image).write_text(svg, encoding="utf-8")
        body = f"![Duelhall beside its peers]({image})\n\n{body}"
    page.write_text(f"{before}{start}\n\n{body}\n{end}{after}", encoding="utf-8")
    results.save(docs / f"{report.name_in_docs}.json")
