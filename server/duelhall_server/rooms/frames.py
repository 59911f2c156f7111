"""Builds every frame that tells of a room, each for one viewer. No other code decides who sees what."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self, cast

from duelhall_protocol.codecs import Codec
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import (
    Chat,
    Clock,
    Event,
    Listing,
    Offers,
    Peeked,
    PlayerName,
    Pledges,
    RecordFrame,
    ReplayPage,
    ReplayStep,
    Seated,
    Series,
    State,
    Terms,
)
from duelhall_protocol.requests import GetReplay
from duelhall_protocol.seats import Seat, Viewer, other
from duelhall_server.games.contract import seated_at
from duelhall_server.games.events import events_for
from duelhall_server.referee import Referee
from duelhall_server.rooms import clock as clocks
from duelhall_server.rooms.entries import Entry, announcements_of, posts_in
from duelhall_server.rooms.record import record_of
from duelhall_server.rooms.rematch import series_after
from duelhall_server.rooms.replay import Replay, Step
from duelhall_server.rooms.room import ChatLine, Player, Proposal, Room
from duelhall_server.rooms.summary import RoomSummary


def seated_frame(room: Room, viewer: Viewer) -> Seated:
    return seated_at(room.game, room.options, room.code, viewer)


class Roster(NamedTuple):
    """The parts of a `state` that no longer change once both seats are taken."""

    names: tuple[str, str]
    players: list[PlayerName | None]
    pledges: Pledges

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(room.names, _players(room.seats), room.pledges)


class StateFrames:
    """A room's `state` for any number of viewers. What they may all know is worked out once."""

    __slots__ = ("_public", "_room", "game", "names")

    def __init__(self, room: Room, roster: Roster) -> None:
        self._room = room
        self.game = room.game
        self.names = roster.names
        self._public: State = {
            "type": "state",
            "version": room.version,
            "status": room.status,
            "players": roster.players,
            "view": None,
            "prompt": None,
            "answered": 0,
            "waiting_for": room.waiting_for,
            "events": [],
            "outcome": room.outcome,
            "pledges": roster.pledges,
            "unrevealed": room.unrevealed,
            "clock": clock_fields(room.clock, room.running) if room.clock else None,
            "offers": _offers(room),
            "rematch": room.rematch,
            "series": _series(room),
        }
        if room.has_rival:
            self._public["has_rival"] = True
            if room.rival_seat == 0:
                self._public["rival_seat"] = 0
            if room.is_practice:
                self._public["is_practice"] = True

    def for_viewer(self, viewer: Viewer, entries: Iterable[Entry], codec: Codec | None = None) -> State:
        """With a `codec`, the frame is only for encoding with it, since its view may be bytes already."""
        room, frame = self._room, self._public.copy()
        if room.referee:
            return self._sealed(frame, room.referee, viewer, list(entries))
        if position := room.position:
            view: Any = position.view_to_send(viewer, codec) if codec else position.view(viewer)
            frame["view"] = view
        if viewer is not None:
            prompt_id = room.players[viewer].prompt_id
            frame["answered"] = prompt_id - 1
            if actions := room.actions(viewer):
                frame["prompt"] = {"id": prompt_id, "actions": actions}
        frame["events"] = events_in(entries, viewer, self.names)
        return frame

    def _sealed(self, frame: State, referee: Referee, viewer: Viewer, entries: list[Entry]) -> State:
        room = self._room
        frame["is_sealed"], frame["view"] = True, referee.view(viewer)
        frame["events"] = events_in(entries, viewer, self.names)
        if viewer is not None:
            frame["answered"] = room.players[viewer].prompt_id - 1
            frame["seal"] = seal = referee.seal(viewer, posts_in(entries))
            seal["opponent_knows_takebacks"] = room.players[other(viewer)].knows_takebacks
            if room.outcome:
                seal["duties"], seal["owing"] = [], []
            else:
                frame["prompt"] = referee.prompt(viewer)
        return frame


def events_in(entries: Iterable[Entry], viewer: Viewer, names: Sequence[str]) -> list[Event]:
    events: list[Event] = []
    for entry in entries:
        events += events_for(viewer, announcements_of(entry), names)
    return events


def state_frame(room: Room, viewer: Viewer, entries: Iterable[Entry]) -> State:
    return StateFrames(room, Roster.of(room)).for_viewer(viewer, entries)


def clock_fields(clock: clocks.Clock, running: list[Seat]) -> Clock:
    fields: Clock = {
        "seconds": clock.allowance / 1000,
        "increment": clock.increment / 1000,
        "remaining": [max(left, 0) / 1000 for left in clock.remaining],
        "running": running,
    }
    return fields | {"days": clock.days} if clock.is_days else fields


def chat_frame(line: ChatLine) -> Chat:
    return {"type": "chat", "seat": line.seat, "text": line.text, "number": line.number}


def listing(summary: RoomSummary) -> Listing:
    fields: Listing = {
        "room": summary.code,
        "game": summary.game.id,
        "title": summary.game.title,
        "status": summary.status,
        "players": _players(summary.seats),
        "is_open": summary.is_open,
        "options": summary.options,
        "clock": clock_fields(summary.clock, summary.running) if summary.clock else None,
    }
    return fields | {"is_sealed": True} if summary.is_sealed else fields


def peeked_frame(summary: RoomSummary, token: str | None) -> Peeked:
    seat = None if token is None else summary.seat_of(token)
    more = {
        "waiting_for": summary.waiting_for,
        "unrevealed": summary.unrevealed,
        "outcome": summary.outcome,
        "seat": seat,
        "rematch": summary.rematch,
        "rematch_offers": summary.rematch_offers,
        **({"is_practice": True} if summary.is_practice else {}),
    }
    return cast(Peeked, {"type": "peeked", **listing(summary), **more})


def record_frame(room: Room, log: Iterable[Entry], newest_format: int = 1) -> RecordFrame:
    """`newest_format` is the newest that the client can read."""
    if room.outcome is None:
        raise Refusal(
            ErrorCode.NOT_OVER, "The record holds every secret, so it waits until the match is over."
        )
    return {"type": "record", "record": record_of(room, log, newest_format)}


def replay_step(replay: Replay, step: Step, viewer: Viewer, *, is_last: bool) -> ReplayStep:
    """Either seat's view may go to anyone, as the record gives both away."""
    room, position = replay.room, step.position
    if hindsight := replay.hindsight:
        return {
            "view": position.view(hindsight.shown_as(position, viewer)) if position else None,
            "waiting_for": hindsight.waiting_for(position) if position and not is_last else [],
            "events": hindsight.events(announcements_of(step.entry), viewer, room.names),
            "outcome": room.outcome if is_last else None,
        }
    return {
        "view": position.view(viewer) if position else None,
        "waiting_for": position.waiting_for if position and not is_last else [],
        "events": events_for(viewer, announcements_of(step.entry), room.names),
        "outcome": room.outcome if is_last else None,
    }


def replay_page(replay: Replay, request: GetReplay, steps: list[ReplayStep]) -> ReplayPage:
    return {
        "type": "replay",
        "viewer": request.viewer,
        "start": request.start,
        "steps": steps,
        "moves": replay.moves,
        "length": replay.length if replay.is_ready else None,
    }


def _players(seats: list[Player | None]) -> list[PlayerName | None]:
    return [{"name": player.name} if player else None for player in seats]


def _offers(room: Room) -> Offers:
    draw = room.draw_offer
    offers: Offers = {"draw": [draw.seat] if draw else [], "rematch": [], "takeback": []}
    if room.outcome:
        offers["rematch"] = room.rematch_offers
        if any(terms := [_terms(proposal) for proposal in room.proposals]):
            offers["terms"] = terms
    elif request := room.takebacks.standing_request:
        offers["takeback"], offers["takeback_moves"] = [request[0]], request[1]
    return offers


def _terms(proposal: Proposal | None) -> Terms | None:
    if not (proposal and proposal.terms):
        return None
    game, options, clock, is_sealed = proposal.terms
    control = clock.control.as_fields() if clock else None
    return {"game": game, "options": dict(options), "clock": control, "sealed": is_sealed}


def _series(room: Room) -> Series | None:
    if room.series is None:
        return None
    series = series_after(room) if room.outcome and room.is_full else room.series
    return {"wins": list(series.wins), "draws": series.draws}
