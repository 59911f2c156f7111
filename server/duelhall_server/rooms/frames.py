"""The one exit: everything that a connection learns of a room is built here, for one viewer."""

from collections.abc import Iterable
from typing import Any

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import (
    Chat,
    Clock,
    Listing,
    PlayerName,
    Pledges,
    RecordFrame,
    Seated,
    Series,
    State,
)
from duelhall_protocol.records import RECORD_FORMAT
from duelhall_protocol.seats import Viewer
from duelhall_server.games.events import events_for
from duelhall_server.rooms.offers import series_after
from duelhall_server.rooms.room import ChatLine, Entry, Player, Room


def seated_frame(room: Room, viewer: Viewer) -> Seated:
    return {
        "type": "seated",
        "room": room.code,
        "seat": viewer,
        "game": room.game.id,
        "options": room.options,
        "title": room.game.title,
        "guide": room.game.guide,
        "catalogue": room.game.catalogue,
    }


class StateFrames:
    """A room's `state` for any number of viewers. What they may all know is worked out once."""

    __slots__ = ("_names", "_public", "_room")

    def __init__(self, room: Room) -> None:
        seats = room.seats
        self._room = room
        self._names = room.names
        self._public: State = {
            "type": "state",
            "version": room.version,
            "status": room.status,
            "players": _players(seats),
            "view": None,
            "prompt": None,
            "answered": 0,
            "waiting_for": room.waiting_for,
            "events": [],
            "outcome": room.outcome,
            "pledges": _pledges(room, seats),
            "unrevealed": room.unrevealed,
            "clock": clock_fields(room),
            "offers": {"draw": list(room.draw_offers), "rematch": list(room.rematch_offers)},
            "rematch": room.rematch,
            "series": _series(room),
        }

    def for_viewer(self, viewer: Viewer, news: Iterable[Entry]) -> State:
        room, frame = self._room, self._public.copy()
        if room.position:
            frame["view"] = room.position.view(viewer)
        if viewer is not None:
            frame["answered"] = answered = room.players[viewer].answered
            if actions := room.actions(viewer):
                frame["prompt"] = {"id": answered + 1, "actions": actions}
        frame["events"] = events = []
        for entry in news:
            events += events_for(viewer, entry.announcements, self._names)
        return frame


def state_frame(room: Room, viewer: Viewer, news: Iterable[Entry]) -> State:
    return StateFrames(room).for_viewer(viewer, news)


def clock_fields(room: Room) -> Clock | None:
    if (clock := room.clock) is None:
        return None
    return {
        "seconds": clock.allowance / 1000,
        "increment": clock.increment / 1000,
        "remaining": [max(left, 0) / 1000 for left in clock.remaining],
        "running": room.waiting_for,
    }


def chat_frame(line: ChatLine) -> Chat:
    return {"type": "chat", "seat": line.seat, "text": line.text, "number": line.number}


def listing(room: Room) -> Listing:
    return {
        "room": room.code,
        "game": room.game.id,
        "title": room.game.title,
        "status": room.status,
        "players": _players(room.seats),
        "is_open": len(room.players) == 1,
        "options": room.options,
        "clock": clock_fields(room),
    }


def record_frame(room: Room, log: Iterable[Entry]) -> RecordFrame:
    if room.outcome is None:
        raise Refusal(
            ErrorCode.NOT_OVER, "The record holds every secret, so it waits until the match is over."
        )
    record: dict[str, Any] = {
        "format": RECORD_FORMAT,
        "game": room.game.id,
        "rules": room.game.rules_version,
        "options": dict(room.options),
        "players": [player.name if player else None for player in room.seats],
        "entropy": {"server": room.entropy, "seats": [player and player.entropy for player in room.seats]},
        "pledges": _pledges(room, room.seats),
        "moves": [list(entry.move) for entry in log if entry.move],
        "outcome": room.outcome,
    }
    return {"type": "record", "record": record}


def _players(seats: list[Player | None]) -> list[PlayerName | None]:
    return [{"name": player.name} if player else None for player in seats]


def _series(room: Room) -> Series | None:
    if room.series is None:
        return None
    series = series_after(room) if room.outcome and room.is_full else room.series
    return {"wins": list(series.wins), "draws": series.draws}


def _pledges(room: Room, seats: list[Player | None]) -> Pledges:
    return {
        "server": pledge_of(room.entropy),
        "seats": [player.pledge if player else None for player in seats],
    }
