"""Reads the events that release 0.1 wrote, straight from the samples in tests/stored."""

import base64
import json

import msgpack

from tests.support.samples import STORED

RELEASE = STORED / "release-0.1"


def stored_events(game):
    """Every viewer's events in each stored room of a game, with placeholders for the players' names."""
    for path in sorted([*RELEASE.glob("*/room.json"), *RELEASE.glob("rooms/*.json")]):
        sample = json.loads(path.read_text(encoding="utf-8"))
        if _unpacked(sample["room"]["room"])["game"] == game:
            for entry in sample["log"]:
                _, _, announcements = _unpacked(entry)
                yield from (event for _, event in announcements)


def stored_state(game):
    """The first `state` that seat 0 was sent on resuming a game's stored room, with its whole history."""
    return json.loads((RELEASE / game / "room.json").read_text(encoding="utf-8"))["state"]


def conversation_events():
    """The events in the answers of the stored conversation, which is a match of Dream Duel."""
    for line in (RELEASE / "conversation.jsonl").read_text(encoding="utf-8").splitlines():
        yield from json.loads(line)["answer"].get("events", ())


def _unpacked(text):
    return msgpack.unpackb(base64.b64decode(text))
