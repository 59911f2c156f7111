"""Who is measured."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from bench.releases import RELEASE_0_1, Release


@dataclass(frozen=True)
class Contender:
    id: str
    title: str
    protocol: Literal["duelhall", "boardgame-io", "colyseus", "relay"]
    game: str = "dream-duel"
    processes: int = 1
    has_clock: bool = False
    release: Release | None = None
    """None for this checkout."""

    @property
    def runs_on_node(self) -> bool:
        return self.protocol in ("boardgame-io", "colyseus")

    def as_of(self, release: Release) -> Self:
        """The same matches on an earlier release's server."""
        return replace(self, id=f"{self.id}@{release.name}", release=release)


DUELHALL = Contender("duelhall", "Duelhall", "duelhall")
BOARDGAME_IO = Contender("boardgame.io", "boardgame.io", "boardgame-io")
COLYSEUS = Contender("colyseus", "Colyseus", "colyseus")
RELAY = Contender("relay", "Bare relay", "relay")
SPLIT = Contender("two-processes", "Duelhall, two processes", "duelhall", processes=2)
SEVEN_WONDERS = Contender("seven-wonders-duel", "Duelhall, 7 Wonders Duel", "duelhall", "seven-wonders-duel")
SPLENDOR = Contender("splendor-duel", "Duelhall, Splendor Duel", "duelhall", "splendor-duel")

CONTENDERS = {
    each.id: each for each in (DUELHALL, BOARDGAME_IO, COLYSEUS, RELAY, SPLIT, SEVEN_WONDERS, SPLENDOR)
}

BASELINE = RELEASE_0_1
# Each of these is measured twice, on this checkout and on the baseline.
BESIDE_BASELINE = (
    DUELHALL,
    SEVEN_WONDERS,
    SPLENDOR,
    Contender("clock", "Duelhall, with a clock", "duelhall", has_clock=True),
    SPLIT,
    *(
        replace(each, id=f"{each.id}-two-processes", title=f"{each.title}, two processes", processes=2)
        for each in (SEVEN_WONDERS, SPLENDOR)
    ),
)
