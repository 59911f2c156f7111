"""Works out what is new in an update. Each front end decides only how to show a notice, if at all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.terms import terms_offered
from duelhall_client.presentation import deadlines, rematch, takebacks, wording
from duelhall_client.presentation.pacing import PacedUpdate
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Event, Presence, State
from duelhall_protocol.requests import Offering
from duelhall_protocol.seats import Seat, Viewer, other


@dataclass(frozen=True)
class NewEvents:
    events: list[Event]


@dataclass(frozen=True)
class NewPosition:
    """The whole position is worth reading: it is the first, or asks for a move, or a spectator's changed."""


@dataclass(frozen=True)
class MatchAdvanced:
    """The match has changed, and the player has no move to make in it."""


@dataclass(frozen=True)
class AttentionNeeded:
    """A player who looked away should look back: for their turn, the deal, the end or an offer."""


@dataclass(frozen=True)
class OfferMade:
    text: str
    what: Offering
    can_accept: bool


@dataclass(frozen=True)
class DrawOfferLapsed:
    text: str


@dataclass(frozen=True)
class TermsProposed:
    """An offer of another match than the one just played."""

    text: str
    can_accept: bool


@dataclass(frozen=True)
class TakebackAsked:
    text: str
    can_answer: bool


@dataclass(frozen=True)
class TakebackLapsed:
    text: str
    is_own_doing: bool


@dataclass(frozen=True)
class TakenBack:
    """Its text is among the new events too."""

    text: str


@dataclass(frozen=True)
class DeadlinePassed:
    text: str
    can_claim: bool


@dataclass(frozen=True)
class AbortAllowed:
    """The opponent has stayed away from a dealt match for so long that it can be called off."""

    text: str


@dataclass(frozen=True)
class MatchEnded:
    """The match is over, and no rematch has been agreed."""


@dataclass(frozen=True)
class RematchAgreed:
    """Play goes on in another room, which the state's `rematch` names."""


@dataclass(frozen=True)
class RematchStarted:
    text: str


@dataclass(frozen=True)
class ChatReceived:
    text: str
    is_own: bool
    is_backlog: bool
    """The line was said before this client entered the room."""


@dataclass(frozen=True)
class PresenceChanged:
    text: str


@dataclass(frozen=True)
class ConnectionChanged:
    text: str


@dataclass(frozen=True)
class MovesLost:
    text: str


@dataclass(frozen=True)
class NotesUnsaved:
    text: str


@dataclass(frozen=True)
class FellBack:
    """The match is less than sealed. It is not dealt until the front end has warned, and accepted that."""

    text: str


@dataclass(frozen=True)
class SealedDeal:
    """The cards of a sealed room are dealt."""

    is_fresh: bool
    """They were dealt just now, and not before this client came."""


@dataclass(frozen=True)
class CardAwaited:
    """The match waits for a link or a share that should have come by now."""


@dataclass(frozen=True)
class SeatHalted:
    """A sealed seat can do no more than watch and resign."""


Notice: TypeAlias = (
    NewEvents
    | NewPosition
    | MatchAdvanced
    | AttentionNeeded
    | OfferMade
    | DrawOfferLapsed
    | TermsProposed
    | TakebackAsked
    | TakebackLapsed
    | TakenBack
    | DeadlinePassed
    | AbortAllowed
    | MatchEnded
    | RematchAgreed
    | RematchStarted
    | ChatReceived
    | PresenceChanged
    | ConnectionChanged
    | MovesLost
    | NotesUnsaved
    | FellBack
    | SealedDeal
    | CardAwaited
    | SeatHalted
)


@dataclass(frozen=True)
class Seen:
    """What a viewer knows from the updates so far."""

    viewer: Viewer
    is_shared: bool = False
    """Both players are at this terminal, so neither needs telling what the other does."""
    room: RoomClient | None = None
    """For what no update carries: the games' titles, the whole history and a sealed match's posts."""
    state: State | None = None
    is_rewound: bool = False
    """The server has lost `state`, so the next one is described in full."""
    connected: tuple[bool | None, ...] = (None, None)
    """By seat, with None for the viewer's own and for an empty one."""
    spectators: int = 0
    has_presence: bool = False
    may_abort: bool = False
    late: tuple[Seat, ...] = ()
    """The seats that are past the deadline of a days clock."""

    def after(self, update: PacedUpdate) -> "Seen":
        if update["type"] == "state":
            return replace(self, state=update, is_rewound=False, late=deadlines.late_seats(update["clock"]))
        if update["type"] == "clock":
            return replace(self, late=deadlines.late_seats(update["clock"]))
        if update["type"] == "rewound":
            return replace(self, is_rewound=True)
        if update["type"] == "presence":
            connected = tuple(
                is_connected if seat != self.viewer and self.state and self.state["players"][seat] else None
                for seat, is_connected in enumerate(update["connected"])
            )
            chances = update.get("may_abort")
            return replace(
                self,
                connected=connected,
                spectators=update["spectators"],
                has_presence=True,
                may_abort=bool(chances and self.viewer is not None and chances[self.viewer] == "now"),
            )
        return self


def notices_for(seen: Seen, update: PacedUpdate) -> list[Notice]:
    """What the update adds to what was seen, in the order to tell it. Go on with `seen.after(update)`."""
    if update["type"] == "state":
        lateness = _describe_lateness(seen, update, seen.after(update).late)
        return [*_describe_state(seen, update), *lateness, *_turning_points(seen, update)]
    if update["type"] == "clock" and seen.state:
        return [*_describe_lateness(seen, seen.state, seen.after(update).late)]
    if update["type"] == "link":
        trouble = update["trouble"]
        return [ConnectionChanged(wording.trouble_notice(trouble) if trouble else "Reconnected.")]
    if update["type"] == "rewound":
        return [MovesLost(wording.REWOUND_NOTICE)]
    if update["type"] == "unsaved":
        return [NotesUnsaved(f"You can play on, but this match cannot be verified. {update['reason']}")]
    if update["type"] == "fallback":
        return [FellBack(update["reason"])]
    if update["type"] == "stalled":
        return [CardAwaited()]
    if update["type"] == "halted":
        return [SeatHalted()]
    if update["type"] == "presence" and seen.state:
        return [*_describe_presence(seen, seen.state, update)]
    if update["type"] == "chat" and seen.state:
        text, is_own = wording.chat_line(seen.state, update), update["seat"] == seen.viewer
        # The server sends a room's earlier lines before its first `presence`.
        return [ChatReceived(text, is_own=is_own, is_backlog=not seen.has_presence)]
    return []


def _describe_state(seen: Seen, state: State) -> Iterator[Notice]:
    before = None if seen.is_rewound else seen.state
    if state["series"] and state["status"] == "playing" and (not before or before["status"] == "waiting"):
        yield RematchStarted(wording.running_score(state))
    if state.get("is_sealed") and state["view"] is not None and not (before and before["view"] is not None):
        yield SealedDeal(is_fresh=seen.state is not None)
    if state["events"]:
        yield NewEvents(state["events"])
    # Each reconnection brings the current state again.
    if before and before["version"] == state["version"]:
        return
    if before is None or (state["prompt"] and state["prompt"] != before["prompt"]):
        yield NewPosition()
    elif _has_advanced(before, state) and not state["prompt"]:
        yield NewPosition() if seen.viewer is None else MatchAdvanced()
    if seen.is_shared or state["rematch"]:
        return
    if (
        seen.state
        and not state["outcome"]
        and set(seen.state["offers"]["draw"]) - set(state["offers"]["draw"])
    ):
        yield DrawOfferLapsed("The draw offer has lapsed.")
    yield from _describe_takebacks(seen, state)
    for what, seat in _new_offers(before, state):
        yield _describe_offer(seen, state, what, seat)


def standing_offers(seen: Seen, state: State) -> list[Notice]:
    """For a viewer who asks to be told again."""
    if seen.is_shared or state["rematch"]:
        return []
    return [_describe_offer(seen, state, what, seat) for what, seat in _new_offers(None, state)]


def _describe_offer(seen: Seen, state: State, what: Offering, seat: Seat) -> Notice:
    room, is_to_viewer = seen.room, seen.viewer not in (None, seat)
    who = wording.names_of(state)[seat]
    if what == "takeback":
        # The room may be ahead of this state, and its history is then of no use.
        is_current = room and room.state["version"] == state["version"]
        undone = takebacks.what_is_undone(state, room.history if room and is_current else [])
        waiting = f" Waiting for {wording.names_of(state)[other(seat)]}'s answer." * (seen.viewer == seat)
        return TakebackAsked(f"{who} asks for a takeback. {undone}{waiting}", can_answer=is_to_viewer)
    if what == "rematch" and room:
        text = rematch.describe_offer(room, state, seat)
        return (
            TermsProposed(text, is_to_viewer)
            if terms_offered(state, seat)
            else OfferMade(text, what, is_to_viewer)
        )
    return OfferMade(f"{who} offers a {what}.", what, can_accept=is_to_viewer)


def _describe_takebacks(seen: Seen, state: State) -> Iterator[Notice]:
    # A first state has the whole history, and so does one after a rewind.
    if seen.state is None or seen.is_rewound or state["outcome"]:
        return
    if taken_back := [event for event in state["events"] if is_takeback(event)]:
        yield TakenBack(taken_back[-1]["text"])
    elif lapse := takebacks.lapse_between(seen.state, state, seen.room):
        yield TakebackLapsed(lapse.text, is_own_doing=lapse.ender is not None and lapse.ender == seen.viewer)


def _describe_lateness(seen: Seen, state: State, late: tuple[Seat, ...]) -> Iterator[Notice]:
    for seat in late:
        if seat not in seen.late and not state["outcome"]:
            text = deadlines.late_notice(state, seat, seen.viewer)
            yield DeadlinePassed(text, can_claim=seen.viewer == other(seat))


def _turning_points(seen: Seen, state: State) -> Iterator[Notice]:
    """These compare with the last state even after a rewind, since the player acted on that one."""
    before = seen.state
    # A rival takes a move back at once, so its player is looking.
    is_own_undo = state.get("is_practice") and any(map(is_takeback, state["events"]))
    has_turn_come = before and state["prompt"] and not before["prompt"] and not is_own_undo
    has_status_changed = before and state["status"] != before["status"]
    is_offered = any(seat != seen.viewer for _, seat in _new_offers(before, state))
    is_answered = (
        before
        and takebacks.asker_in(before) == seen.viewer
        and any(
            not (isinstance(each, TakebackLapsed) and each.is_own_doing)
            for each in _describe_takebacks(seen, state)
        )
    )
    is_due = has_turn_come or has_status_changed or is_offered or is_answered
    if seen.viewer is not None and not seen.is_shared and is_due:
        yield AttentionNeeded()
    if state["rematch"]:
        yield RematchAgreed()
    elif state["outcome"] and not (before and before["outcome"]):
        yield MatchEnded()


def _has_advanced(before: State, state: State) -> bool:
    return any(
        dict(before)[part] != dict(state)[part] for part in ("players", "view", "unrevealed", "outcome")
    )


def _new_offers(before: State | None, state: State) -> Iterator[tuple[Offering, Seat]]:
    for what in ("draw", "rematch"):
        for seat in state["offers"][what]:
            is_known = before and seat in before["offers"][what]
            if not (before and is_known and terms_offered(before, seat) == terms_offered(state, seat)):
                yield what, seat
    if (asker := takebacks.asker_in(state)) is not None and not (
        before and takebacks.is_same_request(before, state)
    ):
        yield "takeback", asker


def _describe_presence(seen: Seen, state: State, presence: Presence) -> Iterator[Notice]:
    now = seen.after(presence)
    for name, was, is_connected in zip(wording.names_of(state), seen.connected, now.connected, strict=False):
        if is_connected not in (None, was):
            yield PresenceChanged(f"{name} is {'' if is_connected else 'not '}connected.")
    if seen.viewer is not None and now.may_abort and not seen.may_abort and not state["outcome"]:
        how = (
            "made no move by the deadline" if deadlines.has_deadlines(state) else "left without making a move"
        )
        yield AbortAllowed(f"{wording.names_of(state)[other(seen.viewer)]} has {how}.")
    if seen.viewer is not None and now.spectators != seen.spectators:
        yield PresenceChanged(f"{now.spectators or 'Nobody is'} watching.")
