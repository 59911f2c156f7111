"""Dream Duel as a viewer sees it. A card is the id of its place, since copies are identical."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class Place(TypedDict):
    name: str
    copies: int
    terrain: str
    power: str | None
    ratings: dict[str, int]


class Power(TypedDict):
    brief: str
    text: str


class Terrain(TypedDict):
    symbol: str
    beats: str


class Catalogue(TypedDict):
    ratings: list[str]
    terrains: dict[str, Terrain]
    powers: dict[str, Power]
    places: dict[str, Place]
    sparks: int
    claims_to_win: int
    max_clashes: int
    edition: NotRequired[str]
    """This and the next are left out of the first edition."""
    hand_size: NotRequired[int]
    """Five, if it is left out."""


class Side(TypedDict):
    """What everyone knows of a player, as of the last resolved clash."""

    hand_size: int
    deck_size: int
    sparks: int
    claims: list[str]
    discard: list[str]
    retired: list[str]
    locked: bool


class Lock(TypedDict):
    card: str
    spark: bool
    rating: str | None
    """The rating that a Distorted card uses in place of the called one."""
    from_discard: bool
    """True for a Lost card that is played from the discard."""


class Showing(TypedDict):
    """One card in a resolved clash: `total` is `base + power_bonus + terrain_bonus`."""

    card: str
    spark: bool
    """Whether a Spark was spent on its power."""
    base: int
    """The rating that counted, after Impostor or Distorted."""
    power_bonus: int
    terrain_bonus: int
    total: int
    power_note: str | None
    """What the power did, in a few words. Null without a Spark."""


class Clash(TypedDict):
    number: int
    """Counts a match's clashes from 1."""
    called: str
    """The rating that was called."""
    cards: list[Showing]
    """In seat order."""
    winner: int | None
    """The seat that claims its card, or null for a draw."""
    veiled: bool
    """Whether Veiled turned a loss into this draw."""


class View(TypedDict):
    phase: Literal["call", "lock", "over"]
    clash: int
    caller: int
    called: str | None
    barred: str | None
    """The last clash's rating, which cannot be called for this one."""
    sides: list[Side]
    last_clash: Clash | None
    hand: list[str] | None
    """The viewer's own. Null for a spectator."""
    lock: Lock | None
    """The viewer's own, until the clash is resolved."""
