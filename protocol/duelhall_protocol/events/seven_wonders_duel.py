"""7 Wonders Duel's events. Cards, wonders and progress tokens are ids in the catalogue."""

from typing import Literal, NotRequired, TypeAlias

from duelhall_protocol.events.common import BaseEvent, EndEvent, MoveEvent, move_kinds
from duelhall_protocol.events.practice import PracticeEvent
from duelhall_protocol.events.takebacks import TakebackEvent
from duelhall_protocol.fields import SeatNumber
from duelhall_protocol.views.seven_wonders_duel import DecisionKind


class DealEvent(BaseEvent):
    """The match begins."""

    kind: Literal["deal"]
    seat: SeatNumber
    """The first player."""


class OfferEvent(BaseEvent):
    """Wonders to draft from: a face-up batch or, in the pass draft, the viewer's private hand."""

    kind: Literal["offer"]
    wonders: list[str]


class KeepEvent(MoveEvent):
    """In the pass draft, a player keeps a wonder in secret. A `draft` event shows it after the round."""

    kind: Literal["keep"]
    seat: SeatNumber


class DraftEvent(MoveEvent):
    """Wonders join a player's city."""

    kind: Literal["draft"]
    seat: SeatNumber
    wonders: list[str]
    received: NotRequired[bool]
    """True if the player had no choice: the wonders are preset or left over. Then there is no `brief`."""


class AgeEvent(BaseEvent):
    """The cards of an age are laid out."""

    kind: Literal["age"]
    age: int
    """1, 2 or 3."""


class StartEvent(MoveEvent):
    """A player chooses who starts Age II or III."""

    kind: Literal["start"]
    seat: SeatNumber
    """The player who starts. The one who chose is `mover`."""


class BuildEvent(MoveEvent):
    """A player builds a card from the layout."""

    kind: Literal["build"]
    seat: SeatNumber
    card: str
    paid: int
    """The coins that it cost, trade included."""


class DiscardEvent(MoveEvent):
    """A player discards a card from the layout for coins."""

    kind: Literal["discard"]
    seat: SeatNumber
    card: str
    coins: int
    """The coins gained. No `coins` event repeats them."""


class WonderEvent(MoveEvent):
    """A player builds a wonder."""

    kind: Literal["wonder"]
    seat: SeatNumber
    wonder: str
    card: str
    """The card from the layout that is tucked under it."""
    paid: int
    """The coins that it cost in trade."""


class WonderLostEvent(BaseEvent):
    """Seven wonders have been built, so the eighth leaves the game."""

    kind: Literal["wonder_lost"]
    seat: SeatNumber
    """Its owner."""
    wonder: str


class CoinsEvent(BaseEvent):
    """A player gains coins through an effect."""

    kind: Literal["coins"]
    seat: SeatNumber
    coins: int
    source: str
    """The card, wonder or progress token that has the effect."""


class CoinsLostEvent(BaseEvent):
    """A player loses coins to the bank through the opponent's wonder."""

    kind: Literal["coins_lost"]
    seat: SeatNumber
    """The player who loses them."""
    coins: int
    """What was really lost, which is less than the printed amount if the player had less."""


class LootEvent(BaseEvent):
    """The conflict pawn reaches a looting token, and the player on that side loses coins."""

    kind: Literal["loot"]
    seat: SeatNumber
    """The player who loses them."""
    coins: int
    """What was really lost, which is less than the token's amount if the player had less."""


class ShieldsEvent(BaseEvent):
    """A player gains shields, and the conflict pawn moves."""

    kind: Literal["shields"]
    seat: SeatNumber
    shields: int
    lead: int
    """How many spaces this player now leads by. It is negative if they trail."""


class DecisionEvent(BaseEvent):
    """A player must make a decision before play goes on."""

    kind: Literal["decision"]
    seat: SeatNumber
    decision: DecisionKind
    """The `kind` of the view's `decision`, which has the options."""


class ProgressEvent(MoveEvent):
    """A player takes a progress token, from the board or through the Great Library."""

    kind: Literal["progress"]
    seat: SeatNumber
    token: str
    from_box: NotRequired[bool]
    """Whether it is one of the three that the Great Library drew."""


class DestroyEvent(MoveEvent):
    """A player sends one of the opponent's cards to the discard pile."""

    kind: Literal["destroy"]
    seat: SeatNumber
    """The player who destroys it, not its owner."""
    card: str


class ReviveEvent(MoveEvent):
    """A player builds a card from the discard pile, for nothing."""

    kind: Literal["revive"]
    seat: SeatNumber
    card: str


class FlipEvent(BaseEvent):
    """Face-down cards that are no longer covered are turned face up."""

    kind: Literal["flip"]
    cards: list[str]


class ExtraTurnEvent(BaseEvent):
    """The player who has just moved plays again."""

    kind: Literal["extra_turn"]
    seat: SeatNumber


Event: TypeAlias = (
    DealEvent
    | OfferEvent
    | KeepEvent
    | DraftEvent
    | AgeEvent
    | StartEvent
    | BuildEvent
    | DiscardEvent
    | WonderEvent
    | WonderLostEvent
    | CoinsEvent
    | CoinsLostEvent
    | LootEvent
    | ShieldsEvent
    | DecisionEvent
    | ProgressEvent
    | DestroyEvent
    | ReviveEvent
    | FlipEvent
    | ExtraTurnEvent
    | TakebackEvent
    | PracticeEvent
    | EndEvent
)
MOVE_KINDS = move_kinds(Event)
