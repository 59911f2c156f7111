"""The course of a match: deal, call, lock, resolve, draw."""

from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_protocol.views.dream_duel import Lock
from duelhall_server.games import Announcement, Options, Shuffle
from duelhall_server.games.dream_duel import narration
from duelhall_server.games.dream_duel.actions import parse_lock
from duelhall_server.games.dream_duel.cards import DECK, SPARKS
from duelhall_server.games.dream_duel.clash import resolve_clash
from duelhall_server.games.dream_duel.editions import FIRST, edition_name
from duelhall_server.games.dream_duel.state import (
    Player,
    State,
    activated_power,
    clashes_played,
    edition_of,
    has_five_claims,
    is_over,
)

_UNKNOWN_LOCK: Lock = {"card": "", "spark": False, "rating": None, "from_discard": False}


def setup(options: Options, shuffle: Shuffle) -> tuple[State, list[Announcement]]:
    state: State = {
        "players": [_new_player(shuffle.hide(f"deck-{seat}", DECK)) for seat in SEATS],
        "caller": shuffle("first-player", SEATS)[0],
        "called": None,
        "last_clash": None,
    }
    if (edition := edition_name(options)) != FIRST:
        state["edition"] = edition
    return state, [narration.dealt(state["caller"]), *_draw_up(state, shuffle)]


def _new_player(deck: list[str]) -> Player:
    return {
        "deck": deck,
        "hand": [],
        "sparks": SPARKS,
        "claims": [],
        "discard": [],
        "retired": [],
        "lock": None,
    }


def apply(state: State, seat: Seat, action: str, shuffle: Shuffle) -> list[Announcement]:
    called = state["called"]
    if called is None:
        state["called"] = rating = action.removeprefix("call ")
        return [narration.called(seat, clashes_played(state) + 1, rating)]

    announcements = note_lock(state, seat, action)
    locks = [player["lock"] for player in state["players"] if player["lock"]]
    if len(locks) == len(SEATS):
        announcements += _reveal(state, called, locks, shuffle)
    return announcements


def note_lock(state: State, seat: Seat, action: str | None) -> list[Announcement]:
    # Nothing is paid until the reveal: paying now would give away a Spark, a Twin or a Lost.
    lock = parse_lock(action) if action else None
    state["players"][seat]["lock"] = lock or _UNKNOWN_LOCK
    return narration.locked(seat, lock)


def _reveal(state: State, called: str, locks: list[Lock], shuffle: Shuffle) -> list[Announcement]:
    clash = resolve_clash(edition_of(state).places, clashes_played(state) + 1, called, locks)
    for seat, player in enumerate(state["players"]):
        _pay(player, locks[seat])
        _move_card(player, locks[seat], won=clash["winner"] == seat)
        player["lock"] = None
    state["last_clash"] = clash
    state["called"] = None
    if ending := outcome(state):
        return [narration.resolved(clash), narration.ended(ending)]
    state["caller"] = other(state["caller"])
    return [narration.resolved(clash), *_draw_up(state, shuffle)]


def _pay(player: Player, lock: Lock) -> None:
    if lock["spark"]:
        player["sparks"] -= 1
    if activated_power(lock) == "twin":
        player["hand"].remove(lock["card"])
        player["discard"].append(lock["card"])


def _move_card(player: Player, lock: Lock, *, won: bool) -> None:
    source = player["discard"] if lock["from_discard"] else player["hand"]
    source.remove(lock["card"])
    if won:
        player["claims"].append(lock["card"])
    elif lock["from_discard"]:
        player["retired"].append(lock["card"])
    else:
        player["discard"].append(lock["card"])


def _draw_up(state: State, shuffle: Shuffle) -> list[Announcement]:
    announcements, hand_size = [], edition_of(state).hand_size
    for seat, player in enumerate(state["players"]):
        if drawn := [player["deck"].pop(0) for _ in range(hand_size - len(player["hand"]))]:
            shuffle.give(seat, drawn)
            player["hand"] += drawn
            announcements.append(narration.drew(seat, drawn))
    return announcements


def scores(state: State) -> list[int]:
    return [len(player["claims"]) for player in state["players"]]


def outcome(state: State) -> Outcome | None:
    if not is_over(state):
        return None
    claims = scores(state)
    return {
        "winner": None if claims[0] == claims[1] else claims.index(max(claims)),
        "reason": "five-claims" if has_five_claims(state) else "twelve-clashes",
        "scores": claims,
    }
