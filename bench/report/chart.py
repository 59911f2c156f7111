"""The side-by-side results as an SVG."""

import math
import statistics
from html import escape

from bench.contenders import HEADLINE, Contender
from bench.report.figures import number
from bench.results import Results

# Mid-tones on no background: a page's theme need not match the system's, which is all that an image can see.
_INK, _OURS, _THEIRS = "#7a7f87", "#2f81f7", "#b9852b"
_LABEL_WIDTH, _BAR_WIDTH, _PANEL_WIDTH = 180, 190, 440
_ROW_HEIGHT, _HEADING_HEIGHT, _GAP = 22, 30, 18
_COLUMNS = 2


def svg(results: Results) -> str | None:
    paced = f"at {results.plan.moves_per_second} moves a second"
    titles = {
        "saturated.cpu_us": "CPU per move, saturated (µs)",
        "paced.cpu_us": f"CPU per move {paced} (µs)",
        "paced.p99_ms": f"Latency {paced}, p99 (ms)",
        "saturated.bytes": "Bytes per move",
    }
    panels = {
        title: bars
        for metric, title in titles.items()
        if (bars := {each: runs for each in HEADLINE if (runs := results.runs(each, metric))})
    }
    if not panels:
        return None
    panel_height = _HEADING_HEIGHT + _ROW_HEIGHT * max(map(len, panels.values())) + _GAP
    width, height = _COLUMNS * _PANEL_WIDTH, math.ceil(len(panels) / _COLUMNS) * panel_height + _GAP
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
        f' viewBox="0 0 {width} {height}" font-size="13" fill="{_INK}"'
        ' font-family="Helvetica, Arial, DejaVu Sans, sans-serif">',
        "<title>Duelhall beside its peers. Shorter bars are better.</title>",
    ]
    for index, (title, bars) in enumerate(panels.items()):
        row, column = divmod(index, _COLUMNS)
        lines.append(f'<g transform="translate({column * _PANEL_WIDTH} {row * panel_height})">')
        lines += [*_panel(title, bars), "</g>"]
    key = "Shorter is better. A bar is the median, and its line spans the runs. Hollow: in memory only."
    return "\n".join([*lines, f'<text x="8" y="{height - 8}">{key}</text>', "</svg>\n"])


def _panel(title: str, bars: dict[Contender, list[float]]) -> list[str]:
    largest = max(max(runs) for runs in bars.values())

    def length(value: float) -> float:
        return value / largest * _BAR_WIDTH if value > 0 else 0

    lines = [f'<text x="8" y="20" font-size="14" font-weight="bold">{escape(title)}</text>']
    for row, (contender, runs) in enumerate(bars.items()):
        median, low, high = statistics.median(runs), length(min(runs)), length(max(runs))
        colour = _OURS if contender.protocol == "duelhall" else _THEIRS
        fill = colour if contender.is_durable else "none"
        lines += [
            f'<g transform="translate({_LABEL_WIDTH} {_HEADING_HEIGHT + row * _ROW_HEIGHT})">'
            f'<text x="-8" y="12" text-anchor="end">{escape(contender.title)}</text>'
            f'<rect width="{length(median):.1f}" height="12" fill="{fill}" stroke="{colour}"/>'
            f'<path d="M{low:.1f} 15H{high:.1f}" stroke="{_INK}" stroke-width="2"/>'
            f'<text x="{high + 6:.1f}" y="12">{number(median)}</text></g>'
        ]
    return lines
