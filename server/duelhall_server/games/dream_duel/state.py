"""The whole truth of a match."""

from typing import NotRequired, TypedDict

from duelhall_protocol.views.dream_duel import Clash, Lock
from duelhall_server.games.dream_duel.cards import CLAIMS_TO_WIN, MAX_CLASHES, PLACES
from duelhall_server.games.dream_duel.editions import EDITIONS, FIRST, Edition


class Player(TypedDict):
    deck: list[str]
    hand: list[str]
    sparks: int
    claims: list[str]
    discard: list[str]
    retired: list[str]
    lock: Lock | None


class State(TypedDict):
    players: list[Player]
    caller: int
    called: str | None
    last_clash: Clash | None
    edition: NotRequired[str]
    """Left out of the first edition, whose states are as release 0.1 stored them."""


def edition_of(state: State) -> Edition:
    return EDITIONS[state.get("edition", FIRST)]


def clashes_played(state: State) -> int:
    return state["last_clash"]["number"] if state["last_clash"] else 0


def barred_rating(state: State) -> str | None:
    return state["last_clash"]["called"] if state["last_clash"] else None


def has_five_claims(state: State) -> bool:
    first, second = state["players"]
    return len(first["claims"]) >= CLAIMS_TO_WIN or len(second["claims"]) >= CLAIMS_TO_WIN


def is_over(state: State) -> bool:
    return has_five_claims(state) or clashes_played(state) >= MAX_CLASHES


def activated_power(lock: Lock) -> str | None:
    return PLACES[lock["card"]]["power"] if lock["spark"] else None
