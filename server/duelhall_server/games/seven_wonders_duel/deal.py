"""Setting up. Every shuffle of the match is made here."""

from duelhall_protocol.seats import SEATS
from duelhall_server.games import Announcement, Options, Shuffle
from duelhall_server.games.seven_wonders_duel import narration
from duelhall_server.games.seven_wonders_duel.components import (
    AGE_CARDS,
    BATCH_SIZE,
    CARDS_LEFT_OUT,
    GUILD_PILE,
    GUILDS,
    GUILDS_IN_PLAY,
    PRESET_WONDERS,
    PROGRESS_TOKENS,
    STARTING_COINS,
    TOKENS_ON_BOARD,
    WONDERS,
    ZONES,
)
from duelhall_server.games.seven_wonders_duel.state import City, State
from duelhall_server.games.seven_wonders_duel.turns import begin_first_age


def setup(options: Options, shuffle: Shuffle) -> tuple[State, list[Announcement]]:
    seats = shuffle("first-player", SEATS)
    tokens = shuffle.hide("progress", list(PROGRESS_TOKENS))
    decks, left_out = _decks(shuffle)
    state: State = {
        "first_player": seats[0],
        "turn": seats[0],
        "draft": None,
        "unused_wonders": [],
        "age": 0,
        "decks": decks,
        "left_out": left_out,
        "layout": [],
        "face_down": [],
        "progress_tokens": shuffle.show(tokens[:TOKENS_ON_BOARD]),
        "box": tokens[TOKENS_ON_BOARD:],
        "discard": [],
        "cities": [_new_city() for _ in SEATS],
        "pawn": 0,
        "decision": None,
        "extra_turn": False,
        "last_moves": [],
        "victory": None,
    }
    opening = narration.opened(seats[0], state["progress_tokens"])
    if options["draft"] == "preset":
        return state, [opening, *_give_preset_wonders(state, seats), *begin_first_age(state, shuffle)]
    return state, [opening, *_open_draft(state, options["draft"], shuffle)]


def _new_city() -> City:
    return {
        "coins": STARTING_COINS,
        "cards": [],
        "wonders": [],
        "built": {},
        "progress_tokens": [],
        "looting_tokens": [zone["loot_coins"] for zone in ZONES if zone["loot_coins"]],
    }


def _decks(shuffle: Shuffle) -> tuple[list[list[str]], list[str]]:
    """The three decks, and the cards that are in none."""
    labels = {1: "age-1", 2: "age-2", 3: "age-3-cards"}
    ages = [shuffle.hide(label, AGE_CARDS[age]) for age, label in labels.items()]
    guilds = shuffle.hide(GUILD_PILE, GUILDS)
    first, second, third = (cards[:-CARDS_LEFT_OUT] for cards in ages)
    left_out = [card for cards in ages for card in cards[-CARDS_LEFT_OUT:]] + guilds[GUILDS_IN_PLAY:]
    return [first, second, shuffle.hide("age-3", third + guilds[:GUILDS_IN_PLAY])], left_out


def _give_preset_wonders(state: State, seats: list[int]) -> list[Announcement]:
    for seat, wonders in zip(seats, PRESET_WONDERS, strict=True):
        state["cities"][seat]["wonders"] = list(wonders)
    state["unused_wonders"] = [each for each in WONDERS if not any(each in given for given in PRESET_WONDERS)]
    return [narration.drafted(seat, state["cities"][seat]["wonders"], is_leftover=True) for seat in seats]


def _open_draft(state: State, method: str, shuffle: Shuffle) -> list[Announcement]:
    wonders = shuffle.hide("wonders", list(WONDERS))
    first, second = wonders[:BATCH_SIZE], wonders[BATCH_SIZE : 2 * BATCH_SIZE]
    state["unused_wonders"] = wonders[2 * BATCH_SIZE :]
    if method == "rulebook":
        first = shuffle.show(first)
        state["draft"] = {"method": "rulebook", "round": 1, "batches": [first, second], "kept": [[], []]}
        return [narration.batch_shown(first)]
    hands = [first, second] if state["first_player"] == 0 else [second, first]
    for seat in SEATS:
        shuffle.give(seat, hands[seat])
    state["draft"] = {"method": "pass", "round": 1, "batches": hands, "kept": [[], []]}
    return [narration.handed(seat, hands[seat]) for seat in SEATS]
