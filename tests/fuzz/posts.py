"""`parse_post`, and the referee behind it. Each text is signed, as a dishonest seat would sign it."""

import json
import random
from functools import cache

from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.lines import parse_post
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import Post, next_head
from duelhall_protocol.sealed_records import Script
from duelhall_protocol.seats import SEATS
from duelhall_protocol.text import printable
from duelhall_server.referee import referee_for
from tests.records.sealed_tables import SECRETS, play

LONGEST_INPUT = 1 << 12
_UNASKED = ["offer draw", "offer takeback", "withdraw", "resign", "abort"]
_SECRETS = [Secret(secret) for secret in SECRETS]


@cache
def _moments():
    """For each kind of post in a few matches: the referee before it, the posts before it, and the post."""
    moments = {}
    for table in (
        play("dream-duel"),
        play("seven-wonders-duel", {"draft": "pass"}, until=lambda table: len(table.chosen) > 8),
        play("splendor-duel", until=lambda table: table.referee.seal(0)["yours"]),
    ):
        referee = referee_for(table.referee.game.id, table.referee.options)
        for number, post in enumerate(table.posts):
            kinds = frozenset(line.split()[0] for line in post.text.splitlines())
            key = referee.game.id, post.seat, kinds, referee.outcome is None
            moments.setdefault(key, (referee, table.posts[:number], post))
            referee = referee.accept(post).referee
    return list(moments.values())


def seeds():
    """The first byte picks the moment, the second the seat, and the rest is the text."""
    real = [bytes([number, post.seat]) + post.text.encode() for number, (*_, post) in enumerate(_moments())]
    return real + [bytes([number, 0]) + text.encode() for number in (3, 12) for text in _UNASKED]


def mutate(data, seed):
    """Changing bytes at random would seldom leave a point or a scalar where one is wanted."""
    chance, words = random.Random(seed), data[2:].split(b" ")
    other = chance.choice(chance.choice(_moments())[2].text.encode().split(b" "))
    place = chance.randrange(len(words))
    match chance.randrange(6):
        case 0:
            return chance.randbytes(2) + data[2:]
        case 1:
            words[place] = other
        case 2:
            start = 64 * chance.randrange(len(words[place]) // 64 + 1)
            part = chance.choice(
                [other[:64], words[place][:64], b"00" * 32, b"01" + b"00" * 31, b"ff" * 32, b""]
            )
            words[place] = words[place][:start] + part + words[place][start + 64 :]
        case 3:
            return data + b"\n" + chance.choice([data[2:], chance.choice(_moments())[2].text.encode()])
        case _:
            return None
    return data[:2] + b" ".join(words)


def read(data):
    moment, seat = data[:2].ljust(2, b"\0")
    (referee, earlier, _), seat = _moments()[moment % len(_moments())], seat % 2
    text = data[2:].decode(errors="replace")
    try:
        parse_post(text)
        post = Post(seat, text, _SECRETS[seat].sign(next_head(referee.ledger.head, seat, text)))
        after = referee.accept(post).referee
    except BadPost as fault:
        _check_words(str(fault))
    else:
        assert json.dumps([(after.seal(each), after.prompt(each), after.view(each)) for each in SEATS])
        assert len(Script([*earlier, post]).choices) == sum(party.choices for party in after.ledger.parties)


def _check_words(words):
    assert printable(words) == words
