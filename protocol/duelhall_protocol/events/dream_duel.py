"""Dream Duel's events. A card is the id of its place in the catalogue."""

from typing import Literal, TypeAlias

from duelhall_protocol.events.common import BaseEvent, EndEvent, MoveEvent, move_kinds
from duelhall_protocol.events.practice import PracticeEvent
from duelhall_protocol.events.takebacks import TakebackEvent
from duelhall_protocol.fields import SeatNumber
from duelhall_protocol.views.dream_duel import Clash


class DealEvent(BaseEvent):
    """The match begins."""

    kind: Literal["deal"]
    seat: SeatNumber
    """The first caller."""


class DrawEvent(BaseEvent):
    """The viewer draws back up to a full hand. Nobody else is told."""

    kind: Literal["draw"]
    cards: list[str]
    """Only the new cards, in the order drawn."""


class CallEvent(MoveEvent):
    """A player calls the rating of the next clash."""

    kind: Literal["call"]
    seat: SeatNumber
    rating: str
    """One of the catalogue's `ratings`."""


class LockEvent(MoveEvent):
    """A player locks a card in secret. Only that player's own event names the card, and only in words."""

    kind: Literal["lock"]
    seat: SeatNumber


class ClashEvent(BaseEvent):
    """Both locks are revealed, and the clash is resolved."""

    kind: Literal["clash"]
    clash: Clash
    """The same value as the view's `last_clash` then has."""


Event: TypeAlias = (
    DealEvent | DrawEvent | CallEvent | LockEvent | ClashEvent | TakebackEvent | PracticeEvent | EndEvent
)
MOVE_KINDS = move_kinds(Event)
