"""Splendor Duel's events. Cards, royals, cells and kinds of token are named as in the catalogue."""

from typing import Literal, NotRequired, TypeAlias

from duelhall_protocol.events.common import BaseEvent, EndEvent, MoveEvent, move_kinds
from duelhall_protocol.events.practice import PracticeEvent
from duelhall_protocol.events.takebacks import TakebackEvent
from duelhall_protocol.fields import SeatNumber
from duelhall_protocol.views.splendor_duel import Tokens


class DealEvent(BaseEvent):
    """The match begins."""

    kind: Literal["deal"]
    seat: SeatNumber
    """The first player."""


class GainPrivilegeEvent(BaseEvent):
    """A player gains a privilege."""

    kind: Literal["gain-privilege"]
    seat: SeatNumber
    """The player who gains it, who need not be the one who moved."""
    source: Literal["supply", "opponent"]
    """Where it comes from: that player's opponent, if the supply is empty."""


class PrivilegeEvent(MoveEvent):
    """A player spends a privilege to take one token from the board."""

    kind: Literal["privilege"]
    seat: SeatNumber
    cells: list[str]
    """The one cell that is emptied."""
    tokens: list[str]
    """The one token that was on it."""


class ReplenishEvent(MoveEvent):
    """A player empties the bag onto the board."""

    kind: Literal["replenish"]
    seat: SeatNumber
    cells: list[str]
    """The cells that are filled, in the order of the spiral. The view shows their tokens."""


class TakeEvent(MoveEvent):
    """A player takes a line of one to three tokens from the board."""

    kind: Literal["take"]
    seat: SeatNumber
    cells: list[str]
    """The cells that are emptied."""
    tokens: list[str]
    """The token that was on each of `cells`, in the same order."""


class ReserveEvent(MoveEvent):
    """A player reserves a card, and takes a gold from the board."""

    kind: Literal["reserve"]
    seat: SeatNumber
    cells: list[str]
    """The one cell that is emptied."""
    tokens: list[str]
    """The gold that was on it."""
    level: int
    """The card's level, which everyone knows."""
    blind: bool
    """Whether the card came from a deck and not from the pyramid."""
    card: str | None
    """Null for a blind reserve, unless the viewer made it."""


class TurnUpEvent(BaseEvent):
    """A card from a deck fills the slot in the pyramid that was just emptied."""

    kind: Literal["turn-up"]
    card: str


class BuyEvent(MoveEvent):
    """A player buys a card."""

    kind: Literal["buy"]
    seat: SeatNumber
    card: str
    paid: Tokens
    """How many tokens of each kind go back to the bag, gold included. It is empty for a free card."""
    from_reserve: bool
    """Whether the card came from the player's reserve and not from the pyramid."""
    was_blind: NotRequired[bool]
    """Whether only the buyer had seen the card until now."""


class ColourEvent(MoveEvent):
    """A player chooses the colour of the joker that they have just bought."""

    kind: Literal["colour"]
    seat: SeatNumber
    card: str
    """The joker."""
    colour: str


class MatchEvent(MoveEvent):
    """Through a card's ability, a player takes a token of that card's colour from the board."""

    kind: Literal["match"]
    seat: SeatNumber
    cells: list[str]
    """The one cell that is emptied."""
    tokens: list[str]
    """The one token that was on it."""


class StealEvent(MoveEvent):
    """Through an ability, a player takes a token from the opponent."""

    kind: Literal["steal"]
    seat: SeatNumber
    """The player who takes it."""
    tokens: list[str]
    """The one token that is taken."""


class SkipEvent(BaseEvent):
    """An ability does nothing, because there is no token for it to take."""

    kind: Literal["skip"]
    seat: SeatNumber
    decision: Literal["match", "steal"]
    """The decision that the player would have been asked to make."""


class RoyalEvent(MoveEvent):
    """A player who has gained enough crowns takes a royal."""

    kind: Literal["royal"]
    seat: SeatNumber
    card: str
    """One of the catalogue's `royals`."""


class DiscardEvent(MoveEvent):
    """A player who is over the token limit returns one token to the bag."""

    kind: Literal["discard"]
    seat: SeatNumber
    tokens: list[str]
    """The one token that is returned."""


class ExtraTurnEvent(BaseEvent):
    """The player who has just moved plays again."""

    kind: Literal["extra-turn"]
    seat: SeatNumber


Event: TypeAlias = (
    DealEvent
    | GainPrivilegeEvent
    | PrivilegeEvent
    | ReplenishEvent
    | TakeEvent
    | ReserveEvent
    | TurnUpEvent
    | BuyEvent
    | ColourEvent
    | MatchEvent
    | StealEvent
    | SkipEvent
    | RoyalEvent
    | DiscardEvent
    | ExtraTurnEvent
    | TakebackEvent
    | PracticeEvent
    | EndEvent
)
MOVE_KINDS = move_kinds(Event)
