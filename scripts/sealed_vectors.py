"""Writes `docs/sealed-vectors.json`, which any implementation of sealed matches can be tested against."""

import hashlib
import json
from pathlib import Path
from random import Random
from typing import Any

from duelhall_protocol.sealed import decks, transcript
from duelhall_protocol.sealed.encoding import split
from duelhall_protocol.sealed.group import ORDER, Point, hash_to_scalar, plus
from duelhall_protocol.sealed.positions import X
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.seats import SEATS
from duelhall_server.games.registry import find_game
from duelhall_server.kit.sealed_matches import SealedTable, play_on

PATH = Path(__file__).parent.parent / "docs" / "sealed-vectors.json"
SECRETS = [bytes(range(32)), bytes(range(32, 64))]
MATCH = bytes(range(64, 96))

_FIELD = 2**255 - 19
_ORDER_EIGHT = "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"


def _little(number: int) -> str:
    return number.to_bytes(32, "little").hex()


def _seat(secret: Secret) -> dict[str, Any]:
    return {
        "derived_from_sign": secret.derive("sign").hex(),
        "public_key": secret.public_key.hex(),
        "links": [secret.link(number).hex() for number in range(2)],
        "salts": [secret.salt(number).hex() for number in range(2)],
        "playing_order": secret.in_playing_order(f"deck#{place}" for place in range(4)),
    }


def _deck(holder: Secret, picker: Secret) -> dict[str, Any]:
    size, slot = 4, 1
    held, picked = (secret.deck(MATCH, "deck", size) for secret in (holder, picker))
    point = Point(split(picked.pick(), size)[slot])
    unused = [position for position in range(size) if position != picked.order[0]]
    return {
        "match": MATCH.hex(),
        "pile": "deck",
        "size": size,
        "context": decks.context_of(MATCH, "deck").hex(),
        "holders_order": held.order,
        "pickers_order": picked.order,
        "fan": held.fan().hex(),
        "pick": picked.pick().hex(),
        "vouch_for_card_2": held.vouch(2).hex(),
        "slot": slot,
        "unused": unused,
        "ring": picked.ring(slot, unused).hex(),
        "pickers_share": picked.blind(slot).hex(),
        "holders_share": held.holders_share(point).hex(),
        "card": held.order.index(picked.order[slot]),
    }


def _match() -> dict[str, Any]:
    """The pass draft uses every kind of post that a match needs."""
    table = SealedTable(find_game("seven-wonders-duel"), {"draft": "pass"}, SECRETS)
    referee = table.referee
    steps: list[dict[str, Any]] = []
    for seat, action, step in play_on(table, Random(0)):
        post = table.posts[-1]
        steps.append({"seat": seat, "action": action, "text": post.text, "signature": post.signature})
        if step.moves and step.moves[0][1].startswith(("build", "discard")):
            break
    return {
        "game": referee.game.id,
        "rules": referee.rules,
        "options": referee.options,
        "first_head": referee.ledger.head.hex(),
        "match": (table.referee.ledger.match or b"").hex(),
        "code": table.referee.code,
        "decks": table.referee.seal(0)["decks"],
        "cards": [table.faces(seat) for seat in SEATS],
        "last_head": table.referee.ledger.head.hex(),
        "posts": steps,
    }


def _signed_with(commitment: str, secret: Secret) -> str:
    """A signature that holds only if both sides are multiplied by 8. `commitment` is of small order."""
    digest = int.from_bytes(hashlib.sha512(secret.derive("sign")[:32]).digest()[:32], "little")
    key = digest & (2**254 - 8) | 2**254
    challenge = hash_to_scalar(bytes.fromhex(commitment), secret.public_key, MATCH)
    return commitment + _little(int.from_bytes(challenge, "little") * key % ORDER)


def _refused(secret: Secret) -> dict[str, Any]:
    point, key, link = X[0].hex(), secret.public_key.hex(), secret.link(0).hex()
    signature = secret.sign(MATCH)
    unreduced = _little(int.from_bytes(bytes.fromhex(signature[64:]), "little") + ORDER)
    return {
        "points": {
            "the identity": _little(1),
            "the identity, with a sign": _little(1 + 2**255),
            "the identity, not reduced": _little(1 + _FIELD),
            "of order 2": _little(_FIELD - 1),
            "of order 4": _little(0),
            "of order 8": _ORDER_EIGHT,
            "a valid point plus one of order 2": plus(X[0], Point(bytes.fromhex(_little(_FIELD - 1)))).hex(),
            "a valid point plus one of order 8": plus(X[0], Point(bytes.fromhex(_ORDER_EIGHT))).hex(),
            "not on the curve": _little(2),
            "not reduced": _little(3 + _FIELD),
            "too short": point[:-2],
            "too long": point + "00",
        },
        "scalars": {
            "zero": _little(0),
            "the order": _little(ORDER),
            "one more than the order": _little(ORDER + 1),
            "all ones": "ff" * 32,
            "too short": "01" * 31,
            "too long": "01" + "00" * 32,
        },
        "signatures": {
            "key": key,
            "head": MATCH.hex(),
            "accepted": signature,
            "refused": {
                "not reduced": signature[:64] + unreduced,
                "of another head": secret.sign(bytes(32)),
                "committing to the identity": _signed_with(_little(1), secret),
                "committing to a point of order 8": _signed_with(_ORDER_EIGHT, secret),
                "in upper case": signature.upper(),
                "too short": signature[:-2],
            },
        },
        "texts": {
            "empty": "",
            "upper-case hex": f"lock {link.upper()}",
            "an odd number of digits": f"fan deck {point}0",
            "a short hash": f"lock {link[:-2]}",
            "a long link": f"link {link}00 {link}",
            "a short salt": f"open {link[:-2]} call age",
            "a key of small order": f"hello {_ORDER_EIGHT} {link}",
            "a leading zero": f"vouch deck 01 {link}",
            "a leading zero in a handle": f"share deck#01 {link}",
            "a capital in a pile's name": f"pick Deck {point}",
            "two spaces": "move call  age",
            "a space at the end": "resign ",
            "a newline at the end": "resign\n",
            "a carriage return": f"share deck#1 {link}\r\nmove call age",
            "not ASCII": "move call \u00e2ge",
            "no action": "move",
            "a capital": "Resign",
            "two lines": "resign\nabort",
            "a share before a lock": f"share deck#1 {link}\nlock {link}",
            "a share after a move": f"move call age\nshare deck#1 {link}",
        },
    }


def vectors() -> dict[str, Any]:
    first, second = map(Secret, SECRETS)
    return {
        "positions": [point.hex() for point in X],
        "hash_of_abc": hash_to_scalar(b"abc").hex(),
        "secrets": [secret.hex() for secret in SECRETS],
        "seats": [_seat(first), _seat(second)],
        "lock": {
            "match": MATCH.hex(),
            "seat": 1,
            "salt": second.salt(0).hex(),
            "action": "lock palace spark",
            "hash": transcript.lock_hash(MATCH, 1, second.salt(0), "lock palace spark").hex(),
        },
        "deck": _deck(first, second),
        "match": _match(),
        "refused": _refused(first),
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(vectors(), indent=1) + "\n", encoding="utf-8")
