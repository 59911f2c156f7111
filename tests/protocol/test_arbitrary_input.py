"""Whatever comes in is read, or refused with our own error: never anything else."""

import json

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from duelhall_client.library.files import read_json
from duelhall_protocol.codecs import JSON, MSGPACK
from duelhall_protocol.errors import Refusal
from duelhall_protocol.invites import BadInvite, Invite
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_protocol.requests import parse_ref, parse_request
from duelhall_protocol.text import printable
from duelhall_server.kit import random_match
from duelhall_server.records import verify
from duelhall_server.rooms.frames import record_frame, state_frame
from tests.support.games import GAMES
from tests.support.mutations import mutated
from tests.support.staging import shuffle_of

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
SEAT = {"name": "Ana", "token": "t" * 32, "pledge": "ab" * 32, "client": "c", "reconnect": False, "ref": 1}
REQUESTS = [
    {"type": "create", "game": "dream-duel", "options": {"a": "b"}, "clock": {"seconds": 60}, "public": True}
    | SEAT,
    {"type": "join", "room": "K7QF-2M9X"} | SEAT,
    {"type": "act", "prompt": 1, "action": "call age"},
    {"type": "chat", "text": "hello", "ref": "a"},
    {"type": "offer", "what": "draw"},
    {"type": "list", "after": 3},
    {"type": "peek", "room": "K7QF-2M9X", "token": "t" * 32},
    {"type": "record", "format": 2},
    {"type": "reveal", "entropy": "ab" * 32},
]
*_, END = random_match(GAMES["dream-duel"], 0, shuffle=shuffle_of(0))


def record():
    fields = record_frame(END.room, END.log)["record"]
    seen = [state_frame(END.room, 0, [])]
    sent = [{"prompt": 1, "action": "call age"}]
    witness = {"seat": 0, "pledges": fields["pledges"], "seen": seen, "sent": sent, "asked": ["draw"]}
    return json.loads(json.dumps(fields | {"moves": fields["moves"][:4], "witness": witness}))


def read_request(codec, frame):
    refusal = None
    try:
        message = codec.decode(frame)
        ref = parse_ref(message)
        request = parse_request(message)
    except Refusal as error:
        refusal = error
    if refusal:
        assert (refusal.code, printable(str(refusal))) == ("bad_message", str(refusal))
        assert SEAT["token"] not in str(refusal)
    else:
        # What was accepted may be echoed or stored, in either encoding.
        for each in (JSON, MSGPACK):
            assert each.encode({"ref": ref, **request.model_dump()})


def spliced(valid, junk):
    """A valid text or byte string with a piece cut out, put in or replaced."""
    places = st.integers(0, len(valid))
    return st.builds(
        lambda at, cut, new: valid[:at] + new + valid[at + cut :], places, st.integers(0, 3), junk
    )


@seeded
@given(st.binary(max_size=200) | spliced(msgpack.packb(REQUESTS[0]), st.binary(max_size=4)))
def test_bytes_as_msgpack(frame):
    read_request(MSGPACK, frame)


@pytest.mark.long
@seeded
@given(st.text(max_size=200) | spliced(json.dumps(REQUESTS[0]), st.text('{}[]",:\\ud8e9-.NaN', max_size=6)))
def test_text_as_json(frame):
    read_request(JSON, frame)


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])
@seeded
@given(st.sampled_from(REQUESTS).flatmap(mutated))
def test_nearly_valid_requests(codec, message):
    read_request(codec, json.dumps(message) if codec.is_text else msgpack.packb(message))


@seeded
@given(
    st.text(max_size=60)
    | st.sampled_from(
        ["wss://a.test:8443/x/K7QF-2M9X", "[fe80::1]:8765/k7qf2m9x", "duelhall join 10.0.0.1/K7QF-2M9X"]
    ).flatmap(lambda valid: spliced(valid, st.text(max_size=3) | st.text("[]:/@%#?.\\ ", max_size=3)))
)
def test_an_invite_is_refused_in_plain_text_or_read_as_one_that_reads_the_same_again(typed):
    try:
        invite = Invite.parse(typed)
    except BadInvite as error:
        shown = str(error)
    else:
        shown = str(invite)
        assert Invite.parse(shown) == invite
    assert printable(shown) == shown


@seeded
@given(mutated(record()))
def test_a_nearly_valid_record_is_refused_in_plain_text(fields):
    with pytest.raises(BadRecord) as refusal:
        verify(parse_record(fields))
    assert printable(str(refusal.value)) == str(refusal.value)


@seeded
@given(st.binary(max_size=100) | spliced(json.dumps(record()).encode("utf-16"), st.binary(max_size=3)))
def test_bytes_as_a_record_file(tmp_path, content):
    path = tmp_path / "record.json"
    path.write_bytes(content)
    with pytest.raises((ValueError, BadRecord)) as refusal:
        verify(parse_record(read_json(path)))
    assert refusal.type in (ValueError, BadRecord)
