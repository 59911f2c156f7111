"""The first `state` of a long match, encoded a part at a time as its reader takes it.

The parts are made from the room's log, which the process holds anyway. So a slow reader costs little memory,
and other connections never wait for a whole history to be encoded.
"""

import secrets
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from duelhall_protocol.codecs import Codec
from duelhall_protocol.errors import DuelhallError, ErrorCode
from duelhall_protocol.frames import Error, Event, State
from duelhall_protocol.seats import Viewer
from duelhall_server.faults import FAULT_MESSAGE, log_fault
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.sending.peer import Dismissal, Peer, error_frame
from duelhall_server.rooms.entries import Entry, posts_in
from duelhall_server.rooms.frames import Roster, StateFrames

LONG_HISTORY = 400
"""A history of up to this many entries, which is more than a usual match has, is encoded at once."""

_ENTRIES_IN_A_PART = 50
_MSGPACK_ARRAY_32 = b"\xdd"


class _LongList(NamedTuple):
    length: int
    batches: Iterator[Sequence[object]]


def send_long_state(peer: Peer, snapshot: Snapshot, viewer: Viewer, start: int) -> None:
    """Send the state, with the events and posts of the entries from `start` on."""
    peer.socket.send_in_parts(_parts(peer, snapshot, viewer, start), peer.codec.is_text)


def _parts(peer: Peer, snapshot: Snapshot, viewer: Viewer, start: int) -> Iterator[bytes]:
    frames = StateFrames(snapshot.room, Roster.of(snapshot.room))

    def batches() -> Iterator[list[Entry]]:
        entries = iter(snapshot.entries(start))
        for _ in range(start, snapshot.log_length, _ENTRIES_IN_A_PART):
            yield list(islice(entries, _ENTRIES_IN_A_PART))

    def events_in(batch: list[Entry]) -> list[Event]:
        return frames.for_viewer(viewer, batch)["events"]

    # msgpack gives a list's length first. Counting also finds any fault before anything is sent.
    events = posts = 0
    try:
        for batch in batches():
            events, posts = events + len(events_in(batch)), posts + len(posts_in(batch))
            yield b""
    except Exception as error:
        peer.dismiss(Dismissal.ROOM_FAILED)
        yield peer.codec.encode(_error_for(error))
        return
    state = frames.for_viewer(viewer, ())
    if "seal" in state:
        state["seal"]["after"] -= posts
    long_lists = [_LongList(posts, map(posts_in, batches()))] if "seal" in state else []
    yield from _encoded(peer.codec, state, [*long_lists, _LongList(events, map(events_in, batches()))])


def _error_for(error: Exception) -> Error:
    if isinstance(error, DuelhallError):
        return error_frame(ErrorCode.UNAVAILABLE, str(error))
    log_fault(error)
    return error_frame(ErrorCode.INTERNAL, FAULT_MESSAGE)


def _encoded(codec: Codec, state: State, long_lists: list[_LongList]) -> Iterator[bytes]:
    """The frame is encoded with a marker in the place of each long list, which is then written there."""
    # The marker is random, so that no name or view can be mistaken for it.
    marker = secrets.token_hex(16)
    frame = {name: value for name, value in state.items() if name not in ("seal", "events")}
    if "seal" in state:
        frame["seal"] = {**state["seal"], "posts": marker}
    encode = codec.encode
    *openings, closing = encode(frame | {"events": marker}).split(encode(marker))
    comma = b"," if codec.is_text else b""
    for opening, (length, batches) in zip(openings, long_lists, strict=True):
        yield opening + (b"[" if codec.is_text else _MSGPACK_ARRAY_32 + length.to_bytes(4))
        for number, items in enumerate(filter(None, batches)):
            yield (comma if number else b"") + comma.join(map(encode, items))
        if codec.is_text:
            yield b"]"
    yield closing
