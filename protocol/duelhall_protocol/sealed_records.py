"""Writes a sealed match down. The server and a checked client both do, each from its own transcript."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from duelhall_protocol.frames import Outcome
from duelhall_protocol.records import SEALED_FORMAT, TAKEBACK_FORMAT, Takeback
from duelhall_protocol.sealed.lines import last_line
from duelhall_protocol.sealed.transcript import Post, coin_seed, next_head
from duelhall_protocol.seats import SEATS, Seat

CLAIMED = "The outcome is only the server's claim: no post bears it out."
UNPAID = "A record cannot tell a refusal to pay a duty from a post that the server dropped."
_TAKEBACK = "offer takeback"


class Script:
    """The moves, takebacks and coin seeds in a transcript whose posts a referee has accepted."""

    def __init__(self, posts: Iterable[Post] = ()) -> None:
        self.choices: list[tuple[Seat, str | None]] = []
        """Each move and lock, in the order of posting. A lock has no action until it is opened."""
        self.seeds: dict[int, bytes] = {}
        """By the number of choices that came before the links. So the deal's is at 0."""
        self.takebacks: list[Takeback] = []
        self._asker: Seat | None = None
        self._links: dict[Seat, bytes] = {}
        self._unopened: list[deque[int]] = [deque() for _ in SEATS]
        for post in posts:
            self.add(post)

    def add(self, post: Post) -> None:
        kind, rest = last_line(post.text)
        # Whatever is posted after a request for a takeback answers it.
        asker, self._asker = self._asker, None
        if post.text == _TAKEBACK and asker is not None:
            self.takebacks.append({"after": len(self.choices), "seat": asker})
        elif post.text == _TAKEBACK:
            self._asker = post.seat
        elif kind == "move":
            self.choices.append((post.seat, rest))
        elif kind == "lock":
            self._unopened[post.seat].append(len(self.choices))
            self.choices.append((post.seat, None))
        elif kind == "open":
            self.choices[self._unopened[post.seat].popleft()] = post.seat, rest.partition(" ")[2]
        elif kind == "link":
            self._links[post.seat] = bytes.fromhex(rest.partition(" ")[0])
            if len(self._links) == len(SEATS):
                self.seeds[len(self.choices)] = coin_seed(self._links.pop(0), self._links.pop(1))

    @property
    def moves(self) -> list[tuple[Seat, str]]:
        """What a record lists. The match may have ended before the last few could be applied."""
        return [(seat, action) for seat, action in self.choices if action is not None]


class Ruling(NamedTuple):
    """What a referee finds after all of a match's posts."""

    outcome: Outcome | None
    duties: Sequence[Sequence[str]]
    """For each seat."""

    @property
    def unpaid(self) -> list[tuple[Seat, str]]:
        return [(seat, duty) for seat in SEATS for duty in self.duties[seat]]


def format_for(posts: Iterable[Post]) -> int:
    """A client that reads only format 3 would call even a request for a takeback a forgery."""
    return TAKEBACK_FORMAT if any(post.text == _TAKEBACK for post in posts) else SEALED_FORMAT


def write_down(
    *,
    game: str,
    rules: int,
    options: Mapping[str, str],
    players: Sequence[str | None],
    posts: Sequence[Post],
    ruling: Ruling,
    claim: Outcome | None,
) -> dict[str, Any]:
    """`claim` is the outcome that the server gives. It counts only if the posts give none."""
    is_claimed, unpaid = bool(claim and not ruling.outcome), ruling.unpaid
    script = Script(posts)
    return {
        "format": format_for(posts),
        "game": game,
        "rules": rules,
        "options": dict(options),
        "players": list(players),
        "moves": [list(move) for move in script.moves],
        **({"takebacks": script.takebacks} if script.takebacks else {}),
        "outcome": ruling.outcome or claim,
        "is_claimed": is_claimed,
        "unpaid": [list(duty) for duty in unpaid],
        "remarks": [CLAIMED] * is_claimed + [UNPAID] * bool(unpaid),
        "posts": [list(post) for post in posts],
    }


def head_after(first_head: bytes, posts: Iterable[Post]) -> bytes:
    head = first_head
    for post in posts:
        head = next_head(head, post.seat, post.text)
    return head
