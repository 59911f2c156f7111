"""The invite reader, with the readers of codes and addresses that share its code."""

import random
import re
import stringprep
import unicodedata
from urllib.parse import unquote

from duelhall_protocol.invites import Address, BadInvite, Invite, parse_room
from duelhall_protocol.text import printable
from tests.protocol.messages import INVITES, MESSAGES

LONGEST_INPUT = 1024
_PIECES = [
    *" \n/:.-_@%?#=[]()'\\\0\x1b…„“。，：／–—\u2011\u200b\u200e\u00ad\u0301ßİıéж字Ａ٣②👍\udc80",
    *("ws://", "https://", "::", ":8765", "duelhall join ", "--from ", "=http%3A%2F%2F", "xn--", "K7QF-2M9"),
    *INVITES,
]


def seeds():
    sent = [message.format(INVITES[number % len(INVITES)]) for number, message in enumerate(MESSAGES)]
    return [text.encode() for text in [*INVITES, *sent, "K7QF-2M9X", "room k7qf 2m9x.", "(example.org:8765)"]]


def mutate(data, seed):
    """The fuzzer's own changes of bytes seldom make a character outside ASCII."""
    chance, text = random.Random(seed), data.decode(errors="surrogateescape")
    if chance.random() < 0.5:
        return None
    at, piece = chance.randint(0, len(text)), chance.choice(_PIECES) * chance.choice([1] * 200 + [2, 3, 320])
    return (text[:at] + piece + text[at + chance.randrange(3) :]).encode(errors="surrogateescape")


def read(data):
    # This is how Python decodes a command line.
    text = data.decode(errors="surrogateescape")
    for parse in (Invite.parse, Address.parse, parse_room):
        try:
            found = parse(text)
        except BadInvite as error:
            shown = str(error)
        else:
            shown = str(found)
            if not isinstance(found, str):
                assert type(found).parse(shown) == found
                _check_address(found.address if isinstance(found, Invite) else found, text)
        assert printable(shown) == shown


def _check_address(address, text):
    assert Address.parse(address.url) == address, "A seat file would lead somewhere else"
    if ":" not in address.host and "xn--" not in address.host:
        assert any(_letters(address.host) in _letters(each) for each in (text, unquote(text))), "Never named"


def _letters(text):
    folded = "".join(map(stringprep.map_table_b2, text))
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", folded).lower())
