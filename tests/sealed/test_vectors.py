"""The published vectors, which the browser client's tests read too."""

import hashlib
import itertools
import json

import pytest

from duelhall_protocol.sealed import transcript
from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.group import is_point, read_point, read_scalar
from duelhall_protocol.sealed.lines import parse_post
from duelhall_protocol.sealed.positions import X
from duelhall_server.referee import referee_for
from scripts.sealed_vectors import PATH, vectors

VECTORS = json.loads(PATH.read_text(encoding="utf-8"))
REFUSED = VECTORS["refused"]


def test_the_code_still_makes_the_published_vectors():
    assert json.loads(json.dumps(vectors())) == VECTORS


def test_the_positions_are_the_first_valid_points_among_the_hashes():
    hashes = (hashlib.sha256(f"duelhall point {number}".encode()).digest() for number in itertools.count())
    assert list(itertools.islice(filter(is_point, hashes), 48)) == X


def test_the_referee_accepts_the_published_match():
    match = VECTORS["match"]
    referee = referee_for(match["game"], match["options"], match["rules"])
    for post in match["posts"]:
        referee = referee.accept(transcript.Post(post["seat"], post["text"], post["signature"])).referee
    assert (referee.ledger.head.hex(), referee.code) == (match["last_head"], match["code"])


@pytest.mark.parametrize(("kind", "read"), [("points", read_point), ("scalars", read_scalar)])
def test_each_bad_encoding_is_refused(kind, read):
    for encoding in REFUSED[kind].values():
        with pytest.raises(BadPost):
            read(bytes.fromhex(encoding))


@pytest.mark.parametrize("fault", REFUSED["texts"])
def test_each_other_spelling_of_a_post_is_refused(fault):
    with pytest.raises(BadPost):
        parse_post(REFUSED["texts"][fault])


def test_each_bad_signature_is_refused():
    vector = REFUSED["signatures"]
    key, head = bytes.fromhex(vector["key"]), bytes.fromhex(vector["head"])
    assert transcript.is_signed(key, head, vector["accepted"])
    assert [fault for fault, bad in vector["refused"].items() if transcript.is_signed(key, head, bad)] == []
