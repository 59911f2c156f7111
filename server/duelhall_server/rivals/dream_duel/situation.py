"""The public facts of a match as a clash begins, and how a pair of locks changes them."""

from collections.abc import Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_protocol.views.dream_duel import View
from duelhall_server.games.dream_duel.actions import parse_lock
from duelhall_server.games.dream_duel.cards import DECK, MAX_CLASHES, PLACES, RATINGS, SPARKS
from duelhall_server.games.dream_duel.clash import resolve_clash
from duelhall_server.games.dream_duel.editions import Edition
from duelhall_server.rivals.dream_duel.ranges import (
    CARDS,
    Counts,
    Range,
    after_drawing,
    changed,
    counts_of,
    normalized,
)

_FULL_DECK = counts_of(DECK)
LOST = next(card for card, place in PLACES.items() if place["power"] == "lost")


class Play(NamedTuple):
    """A lock, but for the rating that Distorted uses, since its highest is never worse than another."""

    card: int
    spark: bool
    spent: int
    """How many copies it takes from the hand."""

    @classmethod
    def of(cls, card: str, *, spark: bool) -> "Play":
        spent = {"twin": 2, "lost": 0}.get(PLACES[card]["power"] or "", 1) if spark else 1
        return cls(CARDS.index(card), spark, spent)

    @staticmethod
    @cache
    def of_action(action: str) -> "Play":
        lock = parse_lock(action)
        return Play.of(lock["card"], spark=lock["spark"])


PLAYS = [
    Play.of(card, spark=spark)
    for card in CARDS
    for spark in (False, True)
    if not spark or PLACES[card]["power"]
]


class Side(NamedTuple):
    claims: int = 0
    sparks: int = SPARKS
    lost: int = 0
    """How many Lost cards are in the discard."""
    unseen: Counts = _FULL_DECK
    """The hand and the deck together."""

    @property
    def plays(self) -> list[Play]:
        """Those that it can make, given the cards."""
        return [play for play in PLAYS if (self.sparks or not play.spark) and (self.lost or play.spent)]

    def lost_after(self, play: Play, *, won: bool) -> int:
        return self.lost + ((-1 if play.spark else not won) if CARDS[play.card] == LOST else 0)

    def after(self, play: Play, *, won: bool) -> "Side":
        lost = self.lost_after(play, won=won)
        return Side(
            self.claims + won, self.sparks - play.spark, lost, changed(self.unseen, play.card, -play.spent)
        )


class Situation(NamedTuple):
    caller: Seat
    left: int = MAX_CLASHES
    """The most clashes that are still to come, with this one."""
    barred: str | None = None
    sides: tuple[Side, ...] = (Side(), Side())

    @classmethod
    def of(cls, view: View) -> "Situation":
        sides = []
        for side in view["sides"]:
            unseen = tuple(
                map(sub, _FULL_DECK, counts_of(side["claims"] + side["discard"] + side["retired"]))
            )
            sides.append(Side(len(side["claims"]), side["sparks"], side["discard"].count(LOST), unseen))
        return cls(view["caller"], MAX_CLASHES + 1 - view["clash"], view["barred"], tuple(sides))

    @property
    def calls(self) -> list[str]:
        return [rating for rating in RATINGS if rating != self.barred]

    def after(self, called: str, plays: Sequence[Play], winner: Seat | None) -> "Situation":
        sides = tuple(self.sides[seat].after(plays[seat], won=winner == seat) for seat in SEATS)
        return Situation(other(self.caller), self.left - 1, called, sides)


def range_after(hands: Range, play: Play, side: Side) -> Range:
    """The range of the hands that made this play, once they have drawn. `side` is as the play left it."""
    hands = normalized({changed(hand, play.card, -play.spent): chance for hand, chance in hands.items()})
    for _ in range(play.spent):
        hands = after_drawing(hands, side.unseen)
    return hands


@cache
def action_of(edition: Edition, called: str, play: Play) -> str:
    card = CARDS[play.card]
    place = edition.places[card]
    if play.spark and place["power"] == "distorted":
        highest = max((rating for rating in RATINGS if rating != called), key=place["ratings"].__getitem__)
        return f"lock {card} spark {highest}"
    return f"lock {card} spark" if play.spark else f"lock {card}"


@cache
def results_of(edition: Edition, called: str, action: str) -> dict[Play, int]:
    """Against each play: 1 if this lock wins the clash, -1 if it loses and 0 for a draw."""
    return {play: result(edition, called, action, action_of(edition, called, play)) for play in PLAYS}


def result(edition: Edition, called: str, mine: str, theirs: str) -> int:
    winner = resolve_clash(edition.places, 0, called, [parse_lock(mine), parse_lock(theirs)])["winner"]
    return 0 if winner is None else 1 - 2 * winner


def winner_of(seat: Seat, its_result: int) -> Seat | None:
    return None if its_result == 0 else seat if its_result > 0 else other(seat)
