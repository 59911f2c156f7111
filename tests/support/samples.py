"""Puts the rooms of tests/stored back into Redis."""

import base64
import json
from pathlib import Path

from tests.support.stores import key_of

STORED = Path(__file__).parents[1] / "stored"
# Written for people, so a later release may word them better.
PROSE = ("text", "message", "guide")


def restore(redis, path, prefix="duelhall"):
    sample = json.loads(path.read_text(encoding="utf-8"))
    room, log = (key_of(sample["code"], part, prefix) for part in ("room", "log"))
    # A shared server may still hold an earlier test's copy, and must not find half a room.
    transaction = redis.client.pipeline()
    transaction.delete(room, log)
    transaction.hset(room, mapping={name: base64.b64decode(value) for name, value in sample["room"].items()})
    for entry in sample["log"]:
        transaction.rpush(log, base64.b64decode(entry))
    transaction.execute()
    return sample


def cut_to(then, now):
    """What is said now, without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {
            name: then[name] if name in PROSE else cut_to(then[name], now[name])
            for name in then
            if name in now
        }
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now
