"""Who is measured."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from bench.releases import RELEASE_0_1, Release
from duelhall_server.games.registry import find_game


@dataclass(frozen=True)
class Contender:
    id: str
    title: str
    protocol: Literal["duelhall", "boardgame-io", "colyseus", "relay"] = "duelhall"
    game: str = "dream-duel"
    processes: int = 1
    is_durable: bool = True
    """Whether Redis syncs each move before anyone is told of it."""
    has_clock: bool = False
    is_sealed: bool = False
    is_compressed: bool = False
    has_pledges: bool = False
    has_delta_state: bool = False
    """boardgame.io's option to send patches in place of whole states."""
    release: Release | None = None
    """None for this checkout."""

    @property
    def runs_on_node(self) -> bool:
        return self.protocol in ("boardgame-io", "colyseus")

    @property
    def game_title(self) -> str:
        return find_game(self.game).title

    def as_of(self, release: Release) -> Self:
        """The same matches on an earlier release's server."""
        title = f"{self.title}, release {release.name}"
        return replace(self, id=f"{self.id}@{release.name}", title=title, release=release)

    def compressed(self) -> Self:
        return replace(
            self, id=f"{self.id}-compressed", title=f"{self.title}, compressed", is_compressed=True
        )


DUELHALL = Contender("duelhall", "Duelhall")
SEVEN_WONDERS = Contender("seven-wonders-duel", "7 Wonders Duel", game="seven-wonders-duel")
SPLENDOR = Contender("splendor-duel", "Splendor Duel", game="splendor-duel")
SPLIT = Contender("two-processes", "Duelhall, two processes", processes=2)
CLOCK = Contender("clock", "Duelhall, with a clock", has_clock=True)
SEALED = Contender("sealed", "Duelhall, sealed", is_sealed=True)

DURABLE_BOARDGAME_IO = Contender("boardgame.io-durable", "boardgame.io, durable", "boardgame-io")
DURABLE_COLYSEUS = Contender("colyseus-durable", "Colyseus, durable", "colyseus")
BOARDGAME_IO = Contender("boardgame.io", "boardgame.io, in memory", "boardgame-io", is_durable=False)
COLYSEUS = Contender("colyseus", "Colyseus, in memory", "colyseus", is_durable=False)
DELTA_STATE = replace(
    BOARDGAME_IO, id="boardgame.io-delta", title=f"{BOARDGAME_IO.title}, `deltaState`", has_delta_state=True
)
RELAY = Contender("relay", "Bare relay", "relay", is_durable=False)

BASELINE = RELEASE_0_1
BESIDE_BASELINE = (DUELHALL, SPLIT, SEVEN_WONDERS, SPLENDOR)
GAMES = (DUELHALL, SEVEN_WONDERS, SPLENDOR)
# These have every figure, and make the first table and the chart.
HEADLINE = (DUELHALL, DUELHALL.compressed(), DURABLE_BOARDGAME_IO, DURABLE_COLYSEUS, BOARDGAME_IO, COLYSEUS)
# No target needs these, so they are measured only when they are named.
ON_REQUEST = (RELAY, DELTA_STATE)

# They take turns in this order, so those that a target compares are close together.
CONTENDERS = {
    each.id: each
    for each in (
        RELAY,
        DELTA_STATE,
        DURABLE_BOARDGAME_IO,
        DURABLE_COLYSEUS,
        BOARDGAME_IO,
        COLYSEUS,
        CLOCK,
        DUELHALL,
        DUELHALL.as_of(BASELINE),
        DUELHALL.compressed(),
        SEALED,
        SPLIT,
        SPLIT.as_of(BASELINE),
        *(side for game in GAMES[1:] for side in (game, game.as_of(BASELINE), game.compressed())),
    )
}
