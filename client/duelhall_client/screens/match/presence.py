"""The right end of the status bar: who is here, and how much time they have."""

from typing import Any

from rich.text import Text

from duelhall_client.boards import inks
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.scene import Scene
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import deadlines
from duelhall_client.presentation.clocks import is_short, spell_duration, spell_time
from duelhall_protocol.seats import SEATS, Seat

_NAME_CELLS_BESIDE_A_CLOCK = 8


def presence_text(room: RoomClient, scene: Scene[Any, Any], *, unread: int, can_reinvite: bool) -> Text:
    if room.trouble:
        return Text("✗ Host unreachable", inks.BAD)
    spectators = room.presence["spectators"] if room.presence else 0
    parts = [
        Text(f"✉ {unread}" if unread else "", inks.FOCUS),
        Text(f"{spectators} watching" if spectators else "", inks.FAINT),
        *(_player(room, scene, seat, can_reinvite) for seat in (scene.near, scene.far)),
    ]
    return Text("  ").join(filter(None, parts))


def _player(room: RoomClient, scene: Scene[Any, Any], seat: Seat, can_reinvite: bool) -> Text:
    has_deadlines = deadlines.has_deadlines(room.state)
    time = _deadline(room, seat) if has_deadlines else _time(room, seat)
    name = fit(scene.label(seat), _NAME_CELLS_BESIDE_A_CLOCK) if time else scene.label(seat)
    if not room.state["players"][seat]:
        return Text()
    if seat == scene.viewer or room.presence is None:
        return Text.assemble(name, time) if time else time
    # There is room for the longer words only if there is no clock and just the opponent is named.
    is_roomy = not (time or has_deadlines) and scene.viewer is not None
    if room.presence["connected"][seat]:
        return Text.assemble((f"● {name}{' connected' * is_roomy}", inks.GOOD), time)
    reinvite = " (i: invite)" * (is_roomy and can_reinvite and not scene.outcome)
    # Over days, being away is the usual state.
    return Text.assemble((f"○ {name} away{reinvite}", inks.FAINT if has_deadlines else inks.BAD), time)


def _deadline(room: RoomClient, seat: Seat) -> Text:
    """Only a seat that has a move to make has one."""
    left = deadlines.time_for_the_move(room, seat)
    if left is None:
        return Text()
    has_room = None in (deadlines.time_for_the_move(room, each) for each in SEATS)
    if left:
        return Text(f" ▸{spell_duration(left, is_brief=True)}{' left' * has_room}", inks.FOCUS)
    return Text.assemble(": ", ("past the deadline" if has_room else "late", inks.FOCUS))


def _time(room: RoomClient, seat: Seat) -> Text:
    clock, left = room.state["clock"], room.seconds_left(seat)
    if clock is None or left is None:
        return Text()
    if seat not in clock["running"]:
        return Text(f"  {spell_time(left)}")
    if is_short(clock, left):
        return Text.assemble(" ", (f"!{spell_time(left)}", inks.BAD + inks.MARKED))
    return Text(f" ▸{spell_time(left)}", inks.FOCUS)
