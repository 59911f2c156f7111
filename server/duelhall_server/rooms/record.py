"""Writes a finished room down as a record, in the oldest format that can hold it."""

from collections.abc import Iterable
from typing import Any

import msgpack

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Outcome
from duelhall_protocol.records import (
    PRACTICE_FORMAT,
    SEALED_FORMAT,
    TAKEBACK_FORMAT,
    Takeback,
    checksum_of,
    oldest_format_for,
)
from duelhall_protocol.sealed_records import write_down
from duelhall_server.referee import Referee
from duelhall_server.rooms.entries import Entry, Moved, Started, TookBack, posts_in
from duelhall_server.rooms.room import Room


def record_of(room: Room, log: Iterable[Entry], newest_format: int) -> dict[str, Any]:
    """Raises `Refusal` if it needs a newer format than the reader's newest."""
    assert room.outcome
    if (needed := _record_format(room, room.outcome)) > newest_format:
        raise Refusal(
            ErrorCode.BAD_MESSAGE, f"This match's record has format {needed}. Upgrade Duelhall to fetch it."
        )
    return _sealed_record(room, room.referee, log) if room.referee else _ordinary_record(room, log, needed)


def _record_format(room: Room, outcome: Outcome) -> int:
    """It is known without the log, so that a refusal costs little."""
    takebacks = room.takebacks
    if room.practice or (room.is_practice and room.rival_seat == 0):
        return PRACTICE_FORMAT
    if takebacks.count or (room.referee and any(takebacks.requests)):
        return TAKEBACK_FORMAT
    return SEALED_FORMAT if room.referee else oldest_format_for(outcome)


def _ordinary_record(room: Room, log: Iterable[Entry], record_format: int) -> dict[str, Any]:
    moves: list[list[object]] = []
    takebacks: list[Takeback] = []
    practice: dict[str, object] = {}
    for entry in log:
        if isinstance(entry, Moved):
            moves.append([entry.seat, entry.action])
        elif isinstance(entry, TookBack):
            takebacks.append({"after": len(moves), "seat": entry.seat})
        elif isinstance(entry, Started):
            practice["start"] = _start_position(entry)
    if record_format == PRACTICE_FORMAT:
        has_hint = room.practice is not None and room.practice.has_hint
        practice = {"is_practice": True, "has_hint": has_hint, "rival_seat": room.rival_seat, **practice}
    return {
        "format": record_format,
        "game": room.game.id,
        "rules": room.rules_version,
        "options": dict(room.options),
        "players": [player.name if player else None for player in room.seats],
        "entropy": {"server": room.entropy, "seats": [player and player.entropy for player in room.seats]},
        "pledges": room.pledges,
        **practice,
        "moves": moves,
        **({"takebacks": takebacks, "is_practice": room.is_practice} if takebacks else {}),
        "outcome": room.outcome,
    }


def _start_position(entry: Started) -> dict[str, object]:
    state = msgpack.unpackb(entry.state)
    history = [
        [[each if each is None else int(each) for each in told], event] for told, event in entry.announcements
    ]
    return {"state": state, "history": history, "checksum": checksum_of(state, history)}


def _sealed_record(room: Room, referee: Referee, log: Iterable[Entry]) -> dict[str, Any]:
    return write_down(
        game=room.game.id,
        rules=room.rules_version,
        options=room.options,
        players=[player.name if player else None for player in room.seats],
        posts=posts_in(log),
        ruling=referee.ruling,
        claim=room.outcome,
    )
