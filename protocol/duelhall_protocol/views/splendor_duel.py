"""Splendor Duel as a viewer sees it. A card is an id, whose face is in the catalogue."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

Tokens: TypeAlias = dict[str, int]
"""A count for each kind of token, in the catalogue's order. A kind that is left out counts 0."""

Phase: TypeAlias = Literal["action", "colour", "match", "steal", "royal", "discard", "over"]
"""`action` lasts until the mover takes, reserves or buys. In a decision, the phase is its actions' verb."""


class Jewel(TypedDict):
    level: int
    bonus: str | None
    """A gem colour, `joker`, or null on a card that has only points."""
    bonus_count: int
    points: int
    crowns: int
    ability: str | None
    cost: Tokens


class Royal(TypedDict):
    points: int
    ability: str | None


class Ability(TypedDict):
    brief: str
    text: str


class Progress(TypedDict):
    """One number for each way to win. Each field is named after the `reason` of that outcome."""

    points: int
    crowns: int
    colour: int
    """The most points in any one colour."""


class Catalogue(TypedDict):
    colours: list[str]
    tokens: Tokens
    cells: list[list[str]]
    """The names of the board's cells, row by row."""
    spiral: list[str]
    """The cells in the order in which they are filled."""
    jewels: dict[str, Jewel]
    royals: dict[str, Royal]
    abilities: dict[str, Ability]
    token_limit: int
    reserve_limit: int
    royal_at_crowns: list[int]
    victory: Progress
    stalled_after_turns: int


class Reserved(TypedDict):
    level: int
    blind: bool
    """Whether it came from a deck and not from the pyramid."""
    card: str | None
    """Null for a blind reserve, unless the viewer owns it."""


class Side(TypedDict):
    tokens: Tokens
    privileges: int
    cards: list[str]
    joker_colours: dict[str, str]
    royals: list[str]
    reserve: list[Reserved]
    bonuses: dict[str, int]
    colour_points: dict[str, int]
    progress: Progress


class Tier(TypedDict):
    level: int
    deck_size: int
    cards: list[str | None]
    """A slot is null once the deck cannot refill it."""


class Price(TypedDict):
    """What a card costs the viewer now."""

    cost: Tokens
    """The printed cost less bonuses."""
    lacking: Tokens
    """The part of `cost` that the viewer does not hold, and that gold would have to cover."""
    shortfall: int
    """How many tokens are still missing once gold is counted."""
    buyable: bool
    """There is no shortfall and, for a joker, the viewer has a bonus to copy."""


class Concession(TypedDict):
    """The mover's actions that would give the opponent a privilege, and where it would come from."""

    actions: list[str]
    source: Literal["supply", "mover"]


class View(TypedDict):
    phase: Phase
    turn: int
    mover: int
    resolving: str | None
    """The card or royal that the pending decision comes from."""
    extra_turn: bool
    """Whether the mover will play again after this turn."""
    turns_without_purchase: int
    board: list[str | None]
    """The token on each cell, row by row."""
    bag: Tokens
    supply: int
    """The privileges that neither player holds."""
    pyramid: list[Tier]
    royals: list[str]
    sides: list[Side]
    prices: dict[str, Price]
    """For the pyramid and the viewer's own reserve. A spectator has none."""
    concession: Concession | None
    """Only for the mover, in the `action` phase, while the opponent can gain a privilege."""
