"""The record reader: from the bytes of a file to `replay` and `verify`."""

import json
import tempfile
from pathlib import Path

from duelhall_client.library.files import read_json
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_protocol.seats import VIEWERS
from duelhall_protocol.text import printable
from duelhall_server.records import replay, verify
from tests.fuzz.documents import mutate_json
from tests.records.sealed_tables import mark_of, play, record_of, timeout

LONGEST_INPUT = 1 << 16
_STORED = Path(__file__).parents[1] / "stored"
_SHUFFLES = {
    "dream-duel": {"first-player": [1], "deck-0": ["gate"], "deck-1": ["lighthouse"]},
    "seven-wonders-duel": {"first-player": [1], "wonders": ["pyramids"]},
    "splendor-duel": {"first-player": [1], "bag-0": ["gold", "pearl"]},
}

mutate = mutate_json


def seeds():
    found = []
    for path in sorted(_STORED.glob("**/record*.json")):
        record = read_json(path)
        witness = record.get("witness")
        # What a player saw is nine tenths of a record, and a short one is read many times faster.
        whole = record | {"witness": witness and witness | {"seen": witness["seen"][::25]}}
        opening = record | {"moves": record["moves"][:6], "outcome": None}
        opening["witness"] = witness and witness | {"seen": witness["seen"][:4], "sent": witness["sent"][:4]}
        resigned = opening | {"outcome": {"winner": 0, "reason": "resigned", "scores": [0, 0]}}
        at_a_table = {"format": 1, "game": record["game"], "shuffles": _SHUFFLES[record["game"]], "moves": []}
        variants = [
            whole,
            record | {"witness": None},
            opening,
            resigned,
            resigned | {"moves": []},
            at_a_table,
        ]
        found += [json.dumps(each).encode() for each in variants]
        found.append(json.dumps(at_a_table).encode("utf-16"))
    return found + [json.dumps(record).encode() for record in _sealed_records()]


def _sealed_records():
    """They are short, since every proof in them is checked at each reading."""
    for game in _SHUFFLES:
        table = play(game, until=lambda table: len(table.chosen) == 3)
        yield record_of(table) | mark_of(table, 3, mode="trusting")
        yield record_of(table, timeout(table)) | mark_of(table, is_halted=True)
        table.post(1, "resign")
        yield record_of(table) | mark_of(table)


def read(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        try:
            fields = read_json(Path(file.name))
        except ValueError as error:
            _check_words(str(error))
            return
    for use in (_replay, _verify):
        try:
            use(parse_record(fields))
        except BadRecord as fault:
            _check_words(str(fault))


def _replay(record):
    played = replay(record)
    for viewer in VIEWERS:
        assert json.dumps([played.seated(viewer), played.state(len(played.steps) - 1, viewer)])


def _verify(record):
    for finding in verify(record):
        _check_words(finding)


def _check_words(words):
    assert printable(words) == words
