"""Says which frames are compressed, and masks in them whatever a player chose. Other frames go as they are.

Text is never found by searching a frame, since a name that equals a card would then be found in the hand.
The frame is encoded a second time instead, with something else in the text's place.
"""

import secrets
from collections.abc import Sequence
from typing import Any

from duelhall_protocol.codecs import CODECS, Codec
from duelhall_protocol.frames import Event, Seated, State
from duelhall_protocol.requests import Ref
from duelhall_server.live.sending.deflate import FILLER, MaskedMessage

# Each name in an event costs the compressor two flushes, which a whole history would make dear.
_MOST_EVENTS = 32
# It is random and never sent, so that no name or view can be mistaken for it.
_MARKER: Any = secrets.token_hex(16)
_MARKERS = {codec.name: codec.encode(_MARKER) for codec in CODECS.values()}


def may_compress(state: State) -> bool:
    # A rematch's terms have numbers that a player chose freely, and its code follows from them.
    if "terms" in state["offers"] or state["rematch"]:
        return False
    # Filler in a `ref` would cost as much as a name does, up to 64 times over.
    return len(state["events"]) <= _MOST_EVENTS and FILLER not in str(state.get("ref"))


def fillers_for(names: Sequence[Any], codec: Codec) -> list[str]:
    """For each name, filler that is as long once it is encoded."""
    if codec.is_text:
        return [FILLER * (len(codec.encode(name)) - len('""')) for name in names]
    return [FILLER * len(name.encode()) for name in names]


def mask_state(state: State, masked_events: list[Event], codec: Codec) -> MaskedMessage:
    """`masked_events` are the state's, with filler for the names.

    All else that a player chose is moved to the end, where the compressor stops. First comes what changes:
    the posts and the time left. Then comes the tail: the clock's settings, the names and the pledges.
    """
    frame: dict[str, Any] = dict(state)
    masks: dict[str, Any] = {"events": masked_events, "clock": _MARKER}
    if seal := frame.pop("seal", None):
        frame["seal"] = seal = dict(seal)
        seal["posts"] = seal.pop("posts")
        masks["seal"] = seal | {"posts": _MARKER}
    if clock := frame.pop("clock"):
        clock = {"running": None, "remaining": None} | clock
        masks["clock"] = clock | {"remaining": _MARKER}
    frame.update(clock=clock, players=frame.pop("players"), pledges=frame.pop("pledges"))
    masked, *_, tail = codec.encode(frame | masks).split(_MARKERS[codec.name])
    return MaskedMessage(codec.encode(frame), masked, tail)


def mask_seated(seated: Seated, ref: Ref, codec: Codec) -> MaskedMessage:
    """What differs between rooms is moved to the end, so that a game's catalogue is compressed only once."""
    frame: dict[str, Any] = dict(seated)
    frame.update(room=frame.pop("room"), seat=frame.pop("seat"))
    if ref is not None:
        frame["ref"] = ref
    masked, _ = codec.encode(frame | {"room": _MARKER}).split(_MARKERS[codec.name])
    return MaskedMessage(codec.encode(frame), masked, is_common=True)
