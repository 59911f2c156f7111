"""How the board's room is shared out. From the top: a city, the track, a page, the details and a city."""

from dataclasses import dataclass, replace
from typing import Self

COMPACT_WIDTH = 80
# This is what a terminal of 158 columns leaves beside the history.
_LEAST_WIDE, _MOST_WIDE = 118, 168
_LEAST_PAGE_ROWS = 11
_MOST_COMPACT_PAGE_ROWS, _MOST_WIDE_PAGE_ROWS = 22, 29
_ROOMY_HEIGHT, _AIRY_HEIGHT = 24, 30
# What a wide board gains as it gets taller, the most useful first. Four rows of page are one for each card.
_GAINS = (
    {"detail_rows": 2},
    {"page_rows": 15},
    {"wonder_rows": 3},
    {"page_rows": 19},
    {"holding_rows": 2},
    {"track_rows": 2},
    {"detail_rows": 3},
    {"gap": 1},
    {"page_rows": 23},
    {"wonder_rows": 4},
    {"holding_rows": 3},
)


@dataclass(frozen=True)
class Frame:
    width: int
    page_rows: int = _LEAST_PAGE_ROWS
    detail_rows: int = 0
    track_rows: int = 1
    holding_rows: int = 0
    """In each city, for its cards and progress tokens."""
    wonder_rows: int = 1
    gap: int = 0

    @classmethod
    def of(cls, width: int, height: int) -> Self:
        if width < _LEAST_WIDE:
            gap, detail_rows = int(height >= _AIRY_HEIGHT), 4 if height >= _ROOMY_HEIGHT else 2
            frame = cls(COMPACT_WIDTH, detail_rows=detail_rows, track_rows=1 + gap, gap=gap)
            return frame._filling(height, _MOST_COMPACT_PAGE_ROWS)
        frame = cls(min(width, _MOST_WIDE), holding_rows=1)
        for gain in _GAINS:
            if (taller := replace(frame, **gain)).height > height:
                break
            frame = taller
        return frame._filling(height, _MOST_WIDE_PAGE_ROWS)

    def _filling(self, height: int, most_page_rows: int) -> Self:
        return replace(self, page_rows=min(self.page_rows + max(height - self.height, 0), most_page_rows))

    @property
    def is_wide(self) -> bool:
        """Whether there is room for whole words in place of symbols."""
        return self.width > COMPACT_WIDTH

    @property
    def city_rows(self) -> int:
        return 2 + self.holding_rows + self.wonder_rows

    @property
    def track_top(self) -> int:
        return self.city_rows + self.gap

    @property
    def page_top(self) -> int:
        return self.track_top + self.track_rows + (self.gap if self.is_wide else 0)

    @property
    def details_top(self) -> int:
        return self.page_top + self.page_rows + (0 if self.is_wide else self.gap)

    @property
    def near_city_top(self) -> int:
        # A wide city begins with a rule, which sets it apart without a gap.
        return self.details_top + self.detail_rows + (0 if self.is_wide else self.gap)

    @property
    def height(self) -> int:
        return self.near_city_top + self.city_rows
