"""The message decoders: both codecs, and then what a server and a client each make of the result."""

import json
from pathlib import Path

import msgpack
from pydantic import ValidationError

from duelhall_protocol.codecs import JSON, MSGPACK
from duelhall_protocol.errors import Refusal, first_fault
from duelhall_protocol.frames import parse_frame
from duelhall_protocol.requests import parse_ref, parse_request
from duelhall_protocol.text import printable
from duelhall_server.gateway.usual_act import read_usual_act
from tests.fuzz.documents import mutate_json

LONGEST_INPUT = 1 << 16
_CONVERSATION = Path(__file__).parents[1] / "stored" / "release-0.1" / "conversation.jsonl"
# Neither is stored, or sent back as a number, so they may be too large for msgpack.
_ONLY_COMPARED = {"prompt", "format"}
_CLOCK = {"seconds": 600, "increment": 5}
_NOT_IN_THE_CONVERSATION = [
    {"type": "create", "game": "dream-duel", "name": "Zoë", "token": "t" * 32, "clock": _CLOCK, "ref": "a"},
    {"type": "peek", "room": "K7QF-2M9X", "token": "t" * 32, "ref": 1},
    {"type": "post", "after": 12, "text": "move call age", "signature": "5c" * 64, "ref": 2},
    {"type": "ping"},
    {"type": "pong"},
    {"type": "hello", "protocol": 1, "games": ["dream-duel"], "features": ["ping"]},
    {"type": "presence", "connected": [True, False], "spectators": 0},
    {"type": "clock", "clock": _CLOCK | {"remaining": [600, 12.5], "running": [1]}},
]


def seeds():
    lines = map(json.loads, _CONVERSATION.read_text(encoding="utf-8").splitlines())
    stored = [part for line in lines for part in line.values() if isinstance(part, dict)]
    real = [codec.encode(each) for each in stored + _NOT_IN_THE_CONVERSATION for codec in (JSON, MSGPACK)]
    return [*real, b"[" * 3000, b"\x91" * 3000 + b"\0", b"\xdc\x0b\xb8" * 1000]


def mutate(data, seed):
    try:
        changed = mutate_json(json.dumps(msgpack.unpackb(data)), seed)
        return changed and msgpack.packb(json.loads(changed))
    except (ValueError, TypeError, OverflowError, RecursionError, MemoryError):
        return mutate_json(data, seed)


def read(data):
    # WebSocket itself refuses a text frame that is not UTF-8.
    for codec, frame in ((MSGPACK, data), (JSON, data.decode(errors="replace"))):
        if act := read_usual_act(frame, codec):
            message = codec.decode(frame)
            request = parse_request(message)
            assert (act.prompt, act.action, act.ref) == (request.prompt, request.action, parse_ref(message))
        try:
            message = codec.decode(frame)
        except Refusal as refusal:
            _check_refusal(refusal)
        else:
            _read_as_a_server(message)
            _read_as_a_client(message)


def _read_as_a_server(message):
    for parse in (parse_ref, lambda message: parse_request(message).model_dump(exclude=_ONLY_COMPARED)):
        try:
            accepted = parse(message)
        except Refusal as refusal:
            _check_refusal(refusal)
        else:
            # What was accepted may be echoed or stored, in either encoding.
            assert all(codec.encode({"accepted": accepted}) for codec in (JSON, MSGPACK))


def _read_as_a_client(message):
    try:
        frame = parse_frame(message)
    except ValidationError as error:
        _check_words(first_fault(error))
    else:
        assert frame is None or frame["type"] == message["type"]


def _check_refusal(refusal):
    assert refusal.code == "bad_message"
    _check_words(str(refusal))


def _check_words(words):
    assert printable(words) == words
