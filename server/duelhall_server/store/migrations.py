"""Brings what an earlier format stored up to the current one, in memory, a format at a time.

A step works on plain msgpack values and never on the types of `format.py`, so that it stays right when
those change. A room's hash is stored in the new form at its next commit. Its log is never rewritten, so
an old item goes through its steps each time that it is read.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import msgpack

Fields: TypeAlias = Mapping[bytes, bytes]
"""A room's hash, as Redis holds it."""


class Migration(NamedTuple):
    fields: Callable[[Fields, int], Fields]
    """It is also given the length of the log."""
    log_item: Callable[[list[Any]], list[Any]]


def _fields_1_to_2(fields: Fields, log_length: int) -> Fields:
    """Format 1 had everything in one value, which was always up to date."""
    room = msgpack.unpackb(fields[b"room"])
    players, clock, series, outcome = room["players"], room["clock"], room["series"], room["outcome"]
    kept = "game rules options entropy version state is_public draw_offers rematch_offers rematch"
    holders = [
        {"connection": each["connection"], "client": each["client"]} if each["connection"] else None
        for each in players
    ]
    values = {
        b"room": {
            **{name: room[name] for name in kept.split()},
            "format": 2,
            "log_length": log_length,
            "players": [_player_1_to_2(each) for each in players],
            "state_rules": room["rules"],
            "outcome": outcome and _outcome_1_to_2(outcome),
            "moves_made": sum(each["answered"] for each in players),
            "series": series and dict(zip(("previous", "wins", "draws"), series, strict=True)),
        },
        b"head": {
            "log_length": log_length,
            "checkpoint_length": log_length,
            "waiting_for": None,
            "clock": clock,
            "seats_to_charge": [],
        },
        b"time": clock["stamped_at"] if clock else 0,
        b"holders": [*holders, None, None][:2],
    }
    for number, seat, text, ref in room["chat"]:
        values[b"chat:%d" % (number % 50)] = {"number": number, "seat": seat, "text": text, "ref": ref}
    return {**fields, **{name: msgpack.packb(value) for name, value in values.items()}}


def _player_1_to_2(player: Mapping[str, Any]) -> dict[str, Any]:
    answered, action = player["answered"], player["last_action"]
    return {
        **{
            name: player[name] for name in ("name", "token_hash", "rival", "pledge", "entropy", "is_expected")
        },
        "prompt_id": answered + 1,
        "receipt": None if action is None else {"prompt_id": answered, "action": action},
    }


def _outcome_1_to_2(outcome: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 kept it as the game gave it, perhaps with more keys, or with 1.0 or True for a score."""
    scores = [int(score) for score in outcome["scores"]]
    return {"winner": outcome["winner"], "reason": outcome["reason"], "scores": scores}


def _log_item_1_to_2(item: list[Any]) -> list[Any]:
    revision, move, announcements = item
    entry = {"type": "announcement", "announcements": announcements}
    if move is not None:
        seat, action = move
        entry |= {"type": "move", "seat": seat, "action": action}
    return [2, revision, entry, None]


def _fields_2_to_3(fields: Fields, log_length: int) -> Fields:
    """Format 3 has draw offers that outlast a move, and notes the version of the last move."""
    room = msgpack.unpackb(fields[b"room"])
    offers = room.pop("draw_offers")
    # Between two moves of format 2, nothing but one draw offer could raise the version.
    is_in_play = room["moves_made"] and not room["outcome"]
    room |= {
        "format": 3,
        "last_move_version": room["version"] - len(offers) if is_in_play else 0,
        "draw_offer": {"seat": offers[0], "survives_own_move": False} if offers else None,
    }
    return {**fields, b"room": msgpack.packb(room)}


def _log_item_2_to_3(item: list[Any]) -> list[Any]:
    _, revision, entry, time = item
    return [3, revision, entry | {"survives_own_move": False} if entry["type"] == "offer" else entry, time]


def _fields_3_to_4(fields: Fields, log_length: int) -> Fields:
    """Format 4 has sealed rooms, and notes whether each player asked for one."""
    room = msgpack.unpackb(fields[b"room"])
    room |= {"format": 4, "ledger": None, "players": list(map(_player_3_to_4, room["players"]))}
    return {**fields, b"room": msgpack.packb(room)}


def _log_item_3_to_4(item: list[Any]) -> list[Any]:
    _, revision, entry, time = item
    if entry["type"] == "opened":
        entry = entry | {"players": list(map(_player_3_to_4, entry["players"]))}
    elif entry["type"] == "seat":
        entry = entry | {"player": _player_3_to_4(entry["player"])}
    return [4, revision, entry, time]


def _player_3_to_4(player: dict[str, Any]) -> dict[str, Any]:
    return player | {"sealed": None}


def _fields_4_to_5(fields: Fields, log_length: int) -> Fields:
    """Format 5 has takebacks, clocks of days, and rematches on other terms."""
    room, head = msgpack.unpackb(fields[b"room"]), msgpack.unpackb(fields[b"head"])
    offers = room.pop("rematch_offers")
    room |= {
        "format": 5,
        "players": list(map(_player_4_to_5, room["players"])),
        "takebacks": None,
        "proposals": [{"terms": None, "number": 1} if seat in offers else None for seat in (0, 1)],
    }
    head["clock"] = _clock_4_to_5(head["clock"])
    return {**fields, b"room": msgpack.packb(room), b"head": msgpack.packb(head)}


def _log_item_4_to_5(item: list[Any]) -> list[Any]:
    _, revision, entry, time = item
    if entry["type"] == "opened":
        players = list(map(_player_4_to_5, entry["players"]))
        entry = entry | {"players": players, "clock": _clock_4_to_5(entry["clock"])}
    elif entry["type"] == "seat":
        entry = entry | {"player": _player_4_to_5(entry["player"])}
    elif entry["type"] == "offer":
        entry = entry | {"terms": None}
    return [5, revision, entry, time]


def _player_4_to_5(player: dict[str, Any]) -> dict[str, Any]:
    return player | {"knows_takebacks": False}


def _clock_4_to_5(clock: dict[str, Any] | None) -> dict[str, Any] | None:
    return clock and clock | {"is_days": False}


MIGRATIONS: Mapping[int, Migration] = {
    1: Migration(_fields_1_to_2, _log_item_1_to_2),
    2: Migration(_fields_2_to_3, _log_item_2_to_3),
    3: Migration(_fields_3_to_4, _log_item_3_to_4),
    4: Migration(_fields_4_to_5, _log_item_4_to_5),
}
"""From each earlier format to the next."""
