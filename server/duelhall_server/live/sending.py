"""Sends the two frames that are worth compressing, to each connection in the form that it takes."""

from collections.abc import Iterable

from duelhall_protocol.frames import Seated
from duelhall_protocol.requests import Ref
from duelhall_protocol.seats import Viewer
from duelhall_server.live.deflate import MaskedMessage
from duelhall_server.live.masking import fillers_for, mask_seated, mask_state, may_compress
from duelhall_server.live.peer import Peer
from duelhall_server.rooms.entries import Entry
from duelhall_server.rooms.frames import StateFrames, events_in


def send_seated(peer: Peer, seated: Seated, ref: Ref) -> None:
    if peer.socket.compresses:
        peer.socket.send_masked(mask_seated(seated, ref, peer.codec), peer.codec.is_text)
    else:
        peer.send(seated, ref)


def send_state(
    peers: Iterable[Peer], frames: StateFrames, viewer: Viewer, entries: Iterable[Entry], ref: Ref = None
) -> None:
    """The state is built once, and encoded once for each form, however many there are to send it to."""
    entries = list(entries)
    state = frames.for_viewer(viewer, entries)
    if ref is not None:
        state["ref"] = ref
    plain: dict[str, bytes] = {}
    masked: dict[str, MaskedMessage] = {}
    for peer in peers:
        codec, socket = peer.codec, peer.socket
        if socket.compresses and may_compress(state):
            if codec.name not in masked:
                events = events_in(entries, viewer, fillers_for(frames.names, codec))
                masked[codec.name] = mask_state(state, events, codec)
            socket.send_masked(masked[codec.name], codec.is_text)
        else:
            if codec.name not in plain:
                plain[codec.name] = codec.encode(state)
            socket.send(plain[codec.name], codec.is_text)
