"""Sends the two frames that are worth compressing, to each connection in the form that it takes."""

from collections.abc import Iterable, Sequence

from duelhall_protocol.codecs import Codec
from duelhall_protocol.frames import Seated, State
from duelhall_protocol.requests import Ref
from duelhall_protocol.seats import Viewer
from duelhall_server.live.sending.deflate import MaskedMessage
from duelhall_server.live.sending.masking import fillers_for, mask_seated, mask_state, may_compress
from duelhall_server.live.sending.peer import Peer, send_to_all
from duelhall_server.rooms.entries import Entry
from duelhall_server.rooms.frames import StateFrames, events_in


def send_seated(peer: Peer, seated: Seated, ref: Ref) -> None:
    if peer.socket.compresses:
        peer.socket.send_masked(mask_seated(seated, ref, peer.codec), peer.codec.is_text)
    else:
        peer.send(seated, ref)


def send_state(peer: Peer, frames: StateFrames, viewer: Viewer, entries: Iterable[Entry], ref: Ref) -> None:
    codec, socket = peer.codec, peer.socket
    compresses = socket.compresses and frames.game.is_compressible
    if compresses:
        # They are read twice, for the state and for its masked copy.
        entries = list(entries)
    state = frames.for_viewer(viewer, entries, codec)
    if ref is not None:
        state["ref"] = ref
    if compresses and may_compress(state):
        socket.send_masked(_masked(state, frames, viewer, entries, codec), codec.is_text)
    else:
        socket.send(codec.encode(state), codec.is_text)


def send_state_to_spectators(peers: Iterable[Peer], frames: StateFrames, entries: Sequence[Entry]) -> None:
    """The state is built once, and encoded once for each form, however many there are to send it to."""
    state = frames.for_viewer(None, entries)
    is_compressed = frames.game.is_compressible and may_compress(state)
    masked: dict[str, MaskedMessage] = {}
    plain = []
    for peer in peers:
        if is_compressed and peer.socket.compresses:
            codec = peer.codec
            if codec.name not in masked:
                masked[codec.name] = _masked(state, frames, None, entries, codec)
            peer.socket.send_masked(masked[codec.name], codec.is_text)
        else:
            plain.append(peer)
    send_to_all(plain, state)


def _masked(
    state: State, frames: StateFrames, viewer: Viewer, entries: Iterable[Entry], codec: Codec
) -> MaskedMessage:
    return mask_state(state, events_in(entries, viewer, fillers_for(frames.names, codec)), codec)
