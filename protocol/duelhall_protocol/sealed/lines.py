"""The grammar of a post. Whether a line is due, and whether its proof holds, is for the referee."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from duelhall_protocol.fields import MAX_ACTION_LENGTH, MAX_POST_LENGTH
from duelhall_protocol.sealed.encoding import SIZE, BadPost, read_hex, read_number
from duelhall_protocol.sealed.group import Point, read_point
from duelhall_protocol.sealed.handles import HANDLE, PILE

_PRINTABLE_ASCII = re.compile("[ -~\n]+")


@dataclass(frozen=True)
class Hello:
    key: Point
    link_hash: bytes


@dataclass(frozen=True)
class Link:
    link: bytes
    next_hash: bytes


@dataclass(frozen=True)
class Fan:
    pile: str
    data: bytes


@dataclass(frozen=True)
class Pick:
    pile: str
    data: bytes


@dataclass(frozen=True)
class Vouch:
    pile: str
    card: int
    ring: bytes


@dataclass(frozen=True)
class Ring:
    handle: str
    ring: bytes


@dataclass(frozen=True)
class Share:
    handle: str
    data: bytes


@dataclass(frozen=True)
class Move:
    action: str


@dataclass(frozen=True)
class Lock:
    hash: bytes


@dataclass(frozen=True)
class Open:
    salt: bytes
    action: str


@dataclass(frozen=True)
class Offer:
    what: Literal["draw", "takeback"]


@dataclass(frozen=True)
class Withdraw:
    pass


@dataclass(frozen=True)
class Decline:
    pass


@dataclass(frozen=True)
class Resign:
    pass


@dataclass(frozen=True)
class Abort:
    pass


Line: TypeAlias = (
    Hello
    | Link
    | Fan
    | Pick
    | Vouch
    | Ring
    | Move
    | Lock
    | Open
    | Offer
    | Withdraw
    | Decline
    | Resign
    | Abort
)
"""Any line but a share."""


def parse_post(text: str) -> tuple[list[Share], Line | None]:
    """A post's shares, and the line after them if there is one."""
    if len(text) > MAX_POST_LENGTH or not _PRINTABLE_ASCII.fullmatch(text):
        raise BadPost(f"A post is printable ASCII, of up to {MAX_POST_LENGTH} characters.")
    *earlier, last = map(_parse_line, text.split("\n"))
    shares = [line for line in earlier if isinstance(line, Share)]
    if len(shares) < len(earlier) or (shares and not isinstance(last, Share | Move | Open)):
        raise BadPost("A post is one line, or shares, or shares and then a `move` or an `open`.")
    return ([*shares, last], None) if isinstance(last, Share) else (shares, last)


def last_line(text: str) -> tuple[str, str]:
    """Its first word, which is the post's kind, and the rest. It checks nothing."""
    kind, _, rest = text.rpartition("\n")[2].partition(" ")
    return kind, rest


def is_choice(text: str) -> bool:
    """Whether the post is a `move` or a `lock`."""
    kind, rest = last_line(text)
    return kind in ("move", "lock") and bool(rest)


def is_about_an_offer(text: str) -> bool:
    return last_line(text)[0] in ("offer", "withdraw", "decline")


def _parse_line(line: str) -> Line | Share:
    match line.split(" "):
        case ["hello", key, link_hash]:
            return Hello(read_point(read_hex(key, SIZE)), read_hex(link_hash, SIZE))
        case ["link", link, next_hash]:
            return Link(read_hex(link, SIZE), read_hex(next_hash, SIZE))
        case ["fan", pile, data] if PILE.fullmatch(pile):
            return Fan(pile, read_hex(data))
        case ["pick", pile, data] if PILE.fullmatch(pile):
            return Pick(pile, read_hex(data))
        case ["vouch", pile, card, ring] if PILE.fullmatch(pile):
            return Vouch(pile, read_number(card), read_hex(ring))
        case ["ring", handle, ring] if HANDLE.fullmatch(handle):
            return Ring(handle, read_hex(ring))
        case ["share", handle, data] if HANDLE.fullmatch(handle):
            return Share(handle, read_hex(data))
        case ["move", *words]:
            return Move(_action(words))
        case ["lock", digest]:
            return Lock(read_hex(digest, SIZE))
        case ["open", salt, *words]:
            return Open(read_hex(salt, SIZE), _action(words))
        case ["offer", "draw"]:
            return Offer("draw")
        case ["offer", "takeback"]:
            return Offer("takeback")
        case ["withdraw"]:
            return Withdraw()
        case ["decline"]:
            return Decline()
        case ["resign"]:
            return Resign()
        case ["abort"]:
            return Abort()
    raise BadPost("A line of that post has no known form.")


def _action(words: list[str]) -> str:
    action = " ".join(words)
    if not (words and all(words)) or len(action) > MAX_ACTION_LENGTH:
        raise BadPost(f"An action is words with single spaces, of up to {MAX_ACTION_LENGTH} characters.")
    return action
