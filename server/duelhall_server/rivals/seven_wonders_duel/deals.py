"""Makes up a whole state that fits all that a seat has seen."""

from collections.abc import Iterable
from random import Random

from duelhall_protocol.seats import other
from duelhall_protocol.views import seven_wonders_duel as views
from duelhall_server.games.seven_wonders_duel.components import (
    AGE_CARDS,
    BATCH_SIZE,
    CARDS_LEFT_OUT,
    GUILDS,
    GUILDS_IN_PLAY,
    LAST_AGE,
    PROGRESS_TOKENS,
    WONDERS,
)
from duelhall_server.games.seven_wonders_duel.state import City, Decision, Draft, State
from duelhall_server.rivals import Turn


def sample_deal(turn: Turn) -> State:
    view: views.View = turn.view
    cities = [_city(city) for city in view["cities"]]
    layout, decks, left_out = _cards(view, cities, turn.rng)
    draft, unused_wonders = _wonders(turn, cities)
    return {
        "first_player": view["first_player"],
        "turn": view["first_player"] if view["turn"] is None else view["turn"],
        "draft": draft,
        "unused_wonders": unused_wonders,
        "age": view["age"],
        "decks": decks,
        "left_out": left_out,
        "layout": layout,
        "face_down": [index for index, slot in enumerate(view["layout"]) if slot and not slot["card"]],
        "progress_tokens": list(view["progress_tokens"]),
        "box": _box(view, turn.rng),
        "discard": list(view["discard"]),
        "cities": cities,
        "pawn": view["cities"][0]["lead"],
        "decision": _decision(view),
        "extra_turn": view["extra_turn"],
        "last_moves": [move.copy() for move in view["last_moves"]],
        "victory": None,
    }


def _unseen(items: Iterable[str], seen: Iterable[str | None], rng: Random) -> list[str]:
    known = set(seen)
    rest = [item for item in items if item not in known]
    rng.shuffle(rest)
    return rest


def _city(city: views.City) -> City:
    return {
        "coins": city["coins"],
        "cards": list(city["cards"]),
        "wonders": [each["wonder"] for each in city["wonders"]],
        "built": {each["wonder"]: each["card"] for each in city["wonders"] if each["card"]},
        "progress_tokens": list(city["progress_tokens"]),
        "looting_tokens": list(city["looting_tokens"]),
    }


def _cards(
    view: views.View, cities: list[City], rng: Random
) -> tuple[list[str | None], list[list[str]], list[str]]:
    """The layout, the decks still to come, and the cards that are in none."""
    seen = [slot["card"] for slot in view["layout"] if slot] + view["discard"]
    for city in cities:
        seen += [*city["cards"], *city["built"].values()]
    piles = {age: _unseen(cards, seen, rng) for age, cards in AGE_CARDS.items()}
    guilds = _unseen(GUILDS, seen, rng)

    layout = [
        slot["card"] or (guilds if slot["back"] == "guild" else piles[view["age"]]).pop() if slot else None
        for slot in view["layout"]
    ]
    decks = []
    for age in range(view["age"] + 1, LAST_AGE + 1):
        deck, piles[age] = piles[age][CARDS_LEFT_OUT:], piles[age][:CARDS_LEFT_OUT]
        if age == LAST_AGE:
            deck += [guilds.pop() for _ in range(GUILDS_IN_PLAY)]
            rng.shuffle(deck)
        decks.append(deck)
    return layout, decks, [card for pile in (*piles.values(), guilds) for card in pile]


def _wonders(turn: Turn, cities: list[City]) -> tuple[Draft | None, list[str]]:
    """The draft, and the wonders that are not used."""
    shown: views.Draft | None = turn.view["draft"]
    drafted = [wonder for city in cities for wonder in city["wonders"]]
    if shown is None:
        return None, _unseen(WONDERS, drafted, turn.rng)

    offer, seen = list(shown["offer"]), drafted + shown["offer"] + shown["kept"]
    if shown["round"] == 1:
        other_batch = _unseen(WONDERS, seen, turn.rng)[:BATCH_SIZE]
    elif shown["method"] == "pass":
        other_batch = _passed_hand(turn, seen)
    else:
        other_batch = []
    unused = _unseen(WONDERS, seen + other_batch, turn.rng)

    kept: list[list[str]] = [[], []]
    if shown["method"] == "pass":
        opponent = other(turn.seat)
        kept[turn.seat] = list(shown["kept"])
        kept[opponent] = [other_batch.pop() for _ in range(shown["round"] - shown["picks_left"][opponent])]
    offer_is_first = turn.seat == 0 if shown["method"] == "pass" else shown["round"] == 1
    batches = [offer, other_batch] if offer_is_first else [other_batch, offer]
    return {"method": shown["method"], "round": shown["round"], "batches": batches, "kept": kept}, unused


def _passed_hand(turn: Turn, seen: list[str]) -> list[str]:
    """What is left of our first hand. A match that starts from a position may never have shown it."""
    offers = [event.get("wonders") or [] for event in turn.events if event.get("kind") == "offer"]
    held = [wonder for wonder in WONDERS if any(wonder in offer for offer in offers)]
    return (_unseen(held, seen, turn.rng) or _unseen(WONDERS, seen, turn.rng))[: BATCH_SIZE - 1]


def _box(view: views.View, rng: Random) -> list[str]:
    decision = view["decision"]
    drawn = (decision["options"] or []) if decision and decision["kind"] == "library" else []
    taken = [token for city in view["cities"] for token in city["progress_tokens"]]
    return drawn + _unseen(PROGRESS_TOKENS, drawn + taken + view["progress_tokens"], rng)


def _decision(view: views.View) -> Decision | None:
    if view["decision"] is None:
        return None
    kind = view["decision"]["kind"]
    return {"kind": kind, "cause": None if kind == "start" else view["last_moves"][-1]["action"].split()[1]}
