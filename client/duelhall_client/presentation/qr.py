"""A link as a QR code in block characters. A cell holds two modules, one above the other."""

import re
import sys
from typing import NamedTuple

from duelhall_client.presentation.lookalikes import is_unicode

NEEDS_UNICODE = "A QR code needs a terminal whose locale is UTF-8."
# The standard asks for four light modules all round. Scanners manage with two.
_MARGINS = (4, 3, 2)

_BLOCKS = "█▀▄ "
_OPPOSITES = str.maketrans(_BLOCKS, _BLOCKS[::-1])
# A run of these characters takes a third less room in a segment of its own.
_COMPACT_RUN = re.compile(r"([0-9A-Z./:-]{16,})")


def can_draw_qr() -> bool:
    return sys.__stdout__ is None or is_unicode(sys.__stdout__)


class Drawing(NamedTuple):
    lines: list[str]
    """The blocks are the light modules, so these are for white on black.

    Many fonts draw a block a little short of its cell. A light seam through a corner's dark square would stop
    a scanner, and a dark seam does not. With colours, a full block is best drawn as a white background.
    """

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def inverted(self) -> list[str]:
        """For dark text on a light background."""
        return [line.translate(_OPPOSITES) for line in self.lines]


def draw_qr(link: str, width: int, height: int) -> Drawing:
    """With the widest margin that fits. If none does, the result is larger than was asked for."""
    import segno

    segments = [part for part in _COMPACT_RUN.split(link) if part]
    code = segno.make_qr(segments, error="L")  # type: ignore[arg-type]
    side = len(code.matrix)
    margin = next((each for each in _MARGINS if side + 2 * each <= min(width, 2 * height)), _MARGINS[-1])
    rows = [list(row) for row in code.matrix_iter(border=margin)]
    # A code's side is odd, so the last line has only an upper half.
    rows.append([0] * len(rows))
    return Drawing(
        [
            "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip(*rows[at : at + 2], strict=True))
            for at in range(0, len(rows), 2)
        ]
    )
