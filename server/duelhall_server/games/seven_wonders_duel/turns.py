"""A move, from taking a card to passing the turn."""

from collections.abc import Callable, Mapping

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.seven_wonders_duel import Move, Price
from duelhall_server.games import Announcement, Shuffle
from duelhall_server.games.seven_wonders_duel import decisions, draft, layout, narration
from duelhall_server.games.seven_wonders_duel.cities import (
    amount_of,
    discard_coins,
    effects_in,
    wonders_are_closed,
)
from duelhall_server.games.seven_wonders_duel.components import LAST_AGE
from duelhall_server.games.seven_wonders_duel.effects import gain_coins, resolve
from duelhall_server.games.seven_wonders_duel.military import lead
from duelhall_server.games.seven_wonders_duel.prices import Market, trade_cost
from duelhall_server.games.seven_wonders_duel.scoring import outcome
from duelhall_server.games.seven_wonders_duel.state import Decision, State


def apply(state: State, seat: Seat, action: str, shuffle: Shuffle) -> list[Announcement]:
    verb, *items = action.split()
    if drafting := state["draft"]:
        if drafting["method"] == "rulebook":
            _remember(state, {"seat": seat, "action": action, "slot": None})
        told = draft.pick(state, drafting, seat, items[0], shuffle)
        return told if state["draft"] else told + begin_first_age(state, shuffle)

    slot = None if state["decision"] else layout.take(state, items[-1])
    state["decision"] = None
    _remember(state, {"seat": seat, "action": action, "slot": slot})
    if verb == "start":
        state["turn"] = seat if items == ["me"] else other(seat)
        return [narration.starter_chosen(seat, state["turn"], state["age"])]

    told = _MOVES[verb](state, seat, *items)
    if decision := state["decision"]:
        if decision["kind"] == "library":
            shuffle.give(seat, decisions.drawn_from_box(state, decision))
        told.append(narration.asked(seat, decision))
    elif not state["victory"]:
        told += _end_turn(state, seat, shuffle)
    if result := outcome(state):
        told.append(narration.ended(result))
    return told


def turn_in_play(state: State) -> tuple[int, int]:
    """The age, and how far it has come. A card's turn lasts until the decision that it raised is made."""
    if state["draft"]:
        return 0, state["draft"]["round"]
    is_unfinished = state["decision"] is not None and state["decision"]["cause"] is not None
    return state["age"], state["layout"].count(None) - is_unfinished


def begin_first_age(state: State, shuffle: Shuffle) -> list[Announcement]:
    state["turn"], state["last_moves"] = state["first_player"], []
    layout.deal_next_age(state, shuffle)
    return [narration.age_dealt(state["age"])]


def _remember(state: State, move: Move) -> None:
    state["last_moves"] = [*(each for each in state["last_moves"] if each["seat"] == move["seat"]), move]


def _build(state: State, seat: Seat, card: str) -> list[Announcement]:
    city, price = state["cities"][seat], Market(state, seat).price(card)
    told = [narration.built(seat, card, price), *_pay(state, seat, price)]
    city["cards"].append(card)
    if price["chain"]:
        told += gain_coins(state, seat, amount_of(city, "coins_on_chain"), "urbanism")
    return told + resolve(state, seat, card)


def _discard(state: State, seat: Seat, card: str) -> list[Announcement]:
    city = state["cities"][seat]
    coins = discard_coins(city)
    city["coins"] += coins
    state["discard"].append(card)
    return [narration.discarded(seat, card, coins)]


def _build_wonder(state: State, seat: Seat, wonder: str, card: str) -> list[Announcement]:
    city, price = state["cities"][seat], Market(state, seat).price(wonder)
    told = [narration.wonder_built(seat, wonder, card, price), *_pay(state, seat, price)]
    city["built"][wonder] = card
    if wonders_are_closed(state):
        told += [
            narration.wonder_lost(owner, each)
            for owner, its_city in enumerate(state["cities"])
            for each in its_city["wonders"]
            if each not in its_city["built"]
        ]
    # Settled now, so that a Theology gained through this very wonder does not count.
    state["extra_turn"] = bool(effects_in(city, "wonders_give_extra_turn"))
    return told + resolve(state, seat, wonder)


def _pay(state: State, seat: Seat, price: Price) -> list[Announcement]:
    state["cities"][seat]["coins"] -= price["total"]
    if effects_in(state["cities"][other(seat)], "collect_opponent_trade"):
        return gain_coins(state, other(seat), trade_cost(price), "economy")
    return []


def _take_progress(state: State, seat: Seat, token: str) -> list[Announcement]:
    from_box = token in state["box"]
    (state["box"] if from_box else state["progress_tokens"]).remove(token)
    state["cities"][seat]["progress_tokens"].append(token)
    return [narration.progressed(seat, token, from_box=from_box), *resolve(state, seat, token)]


def _destroy(state: State, seat: Seat, card: str) -> list[Announcement]:
    state["cities"][other(seat)]["cards"].remove(card)
    state["discard"].append(card)
    return [narration.destroyed(seat, card)]


def _revive(state: State, seat: Seat, card: str) -> list[Announcement]:
    state["discard"].remove(card)
    state["cities"][seat]["cards"].append(card)
    return [narration.revived(seat, card), *resolve(state, seat, card)]


_MOVES: Mapping[str, Callable[..., list[Announcement]]] = {
    "build": _build,
    "discard": _discard,
    "wonder": _build_wonder,
    "progress": _take_progress,
    "destroy": _destroy,
    "revive": _revive,
}


def _end_turn(state: State, seat: Seat, shuffle: Shuffle) -> list[Announcement]:
    plays_again, state["extra_turn"] = state["extra_turn"], False
    if not any(state["layout"]):
        return _end_age(state, seat, shuffle)
    flipped = layout.flip_uncovered(state, shuffle)
    told = [narration.flipped(flipped)] if flipped else []
    if plays_again:
        return [*told, narration.plays_again(seat)]
    state["turn"] = other(seat)
    return told


def _end_age(state: State, last_player: Seat, shuffle: Shuffle) -> list[Announcement]:
    if state["age"] == LAST_AGE:
        state["victory"] = "civilian"
        return []
    layout.deal_next_age(state, shuffle)
    state["turn"] = other(last_player) if lead(state, last_player) > 0 else last_player
    state["decision"] = decision = Decision(kind="start", cause=None)
    return [narration.age_dealt(state["age"]), narration.asked(state["turn"], decision)]
