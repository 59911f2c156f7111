"""The quick reading of an `act` accepts nothing that the schema refuses, and reads the same from it."""

import itertools
import json

import msgpack
import pytest

from duelhall_protocol.codecs import JSON, MSGPACK
from duelhall_protocol.errors import Refusal
from duelhall_protocol.requests import Act, parse_ref, parse_request
from duelhall_server.gateway.usual_act import read_usual_act

MISSING = object()
VALUES = {
    "type": ["act", "Act", "resign", None, MISSING],
    "prompt": [0, 7, -1, 2**63, 1.0, True, "1", MISSING],
    "action": ["lock gate", " LOCK\ufeff  Gate\n", "", "é" * 200, "é" * 201, 3, ["lock"], MISSING],
    "ref": [MISSING, None, 0, -(2**63), 2**63 - 1, 2**63, "é" * 128, "é" * 129, True, 1.0, []],
}
ENCODINGS = pytest.mark.parametrize(("codec", "encode"), [(JSON, json.dumps), (MSGPACK, msgpack.packb)])


def by_the_schema(frame, codec):
    try:
        message = codec.decode(frame)
        request, ref = parse_request(message), parse_ref(message)
    except Refusal:
        return None
    return (request.prompt, request.action, ref) if isinstance(request, Act) else None


def quickly(frame, codec):
    act = read_usual_act(frame, codec)
    return act and (act.prompt, act.action, act.ref)


@ENCODINGS
def test_both_readings_agree_at_each_fields_limits(codec, encode):
    accepted = 0
    for values in itertools.product(*VALUES.values()):
        frame = encode({name: each for name, each in zip(VALUES, values, strict=True) if each is not MISSING})
        assert quickly(frame, codec) == by_the_schema(frame, codec), frame
        accepted += quickly(frame, codec) is not None
    assert accepted == 3 * 4 * 6


@ENCODINGS
def test_an_unusual_frame_is_left_to_the_schema(codec, encode):
    act = {"type": "act", "prompt": 1, "action": "lock gate"}
    frame, other_kind = encode(act), (msgpack.packb if codec is JSON else json.dumps)(act)
    same_content = frame.encode() if codec is JSON else frame.decode("latin-1")
    for unusual in encode(act | {"extra": [[]]}), frame[:-1], frame + frame, other_kind, same_content:
        assert read_usual_act(unusual, codec) is None


def test_text_that_is_not_unicode_is_left_to_the_schema():
    act = {"type": "act", "prompt": 1, "action": "gate"}
    assert read_usual_act(msgpack.packb(act).replace(b"gate", b"\xff" * 4), MSGPACK) is None
    assert read_usual_act(json.dumps(act | {"action": "\ud800"}), JSON) is None
