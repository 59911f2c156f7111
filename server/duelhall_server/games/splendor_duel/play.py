"""Setting up, and what each action does."""

from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games import Announcement, Options, Shuffle
from duelhall_server.games.splendor_duel import narration, turn
from duelhall_server.games.splendor_duel.board import CELL_NAMES, CELLS, concedes_privilege
from duelhall_server.games.splendor_duel.components import (
    DECK_LEVELS,
    FACE_UP,
    JEWELS,
    JOKER,
    LEVEL_CARDS,
    PRIVILEGES,
    ROYAL_AT_CROWNS,
    ROYALS,
    SPIRAL,
    TOKENS,
    pile_name,
    spread,
)
from duelhall_server.games.splendor_duel.prices import payment, price_of
from duelhall_server.games.splendor_duel.privileges import gain_privilege
from duelhall_server.games.splendor_duel.state import (
    State,
    Tier,
    add_jewel,
    add_royal,
    colour_joker,
    mover,
    new_player,
    opponent,
    tier_of,
)


def setup(options: Options, shuffle: Shuffle) -> tuple[State, list[Announcement]]:
    first, second = shuffle("first-player", SEATS)
    state: State = {
        "players": [new_player() for _ in SEATS],
        "board": [None] * len(SPIRAL),
        "bag": dict(TOKENS),
        "pyramid": [_deal_tier(level, shuffle) for level in FACE_UP],
        "royals": list(ROYALS),
        "supply": PRIVILEGES,
        "replenishes": 0,
        "turn": 1,
        "last_purchase_turn": 0,
        "mover": first,
        "phase": "action",
        "has_replenished": False,
        "resolving": None,
        "royal_due": False,
        "extra_turn": False,
        "outcome": None,
    }
    _empty_bag_onto_board(state, "board", shuffle)
    return state, [narration.dealt(first), *gain_privilege(state, second)]


def _deal_tier(level: int, shuffle: Shuffle) -> Tier:
    deck = shuffle.hide(pile_name(level), LEVEL_CARDS[level])
    return {"deck": deck[FACE_UP[level] :], "cards": [*shuffle.show(deck[: FACE_UP[level]])]}


def _empty_bag_onto_board(state: State, label: str, shuffle: Shuffle) -> list[str]:
    """Return the cells that were filled."""
    drawn = shuffle(label, spread(state["bag"]))
    filled = [cell for cell in SPIRAL if state["board"][cell] is None][: len(drawn)]
    for cell, token in zip(filled, drawn, strict=True):
        state["board"][cell] = token
    state["bag"] = dict.fromkeys(TOKENS, 0)
    return [CELL_NAMES[cell] for cell in filled]


def apply(state: State, seat: Seat, action: str, shuffle: Shuffle) -> list[Announcement]:
    verb, *words = action.split()
    match verb:
        case "privilege":
            return _spend_privilege(state, seat, words[0])
        case "replenish":
            return _replenish(state, seat, shuffle)
        case "take":
            return _take(state, seat, words)
        case "reserve":
            return _reserve(state, seat, words[0], words[1], shuffle)
        case "buy":
            return _buy(state, seat, words[0], shuffle, kept=words[2:])
    return _DECISIONS[verb](state, seat, words[0])


def _pick_up(state: State, cell: str) -> str:
    token = state["board"][CELLS[cell]]
    assert token
    state["board"][CELLS[cell]] = None
    mover(state)["tokens"][token] += 1
    return token


def _return_to_bag(state: State, kind: str, count: int) -> None:
    mover(state)["tokens"][kind] -= count
    state["bag"][kind] += count


def _take_from_pyramid(state: State, card: str, shuffle: Shuffle) -> list[Announcement]:
    tier = tier_of(state, JEWELS[card]["level"])
    successor = shuffle.show([tier["deck"].pop(0)])[0] if tier["deck"] else None
    tier["cards"][tier["cards"].index(card)] = successor
    return [narration.turned_up(successor)] if successor else []


def _spend_privilege(state: State, seat: Seat, cell: str) -> list[Announcement]:
    mover(state)["privileges"] -= 1
    state["supply"] += 1
    return [narration.spent_privilege(seat, cell, _pick_up(state, cell))]


def _replenish(state: State, seat: Seat, shuffle: Shuffle) -> list[Announcement]:
    state["replenishes"] += 1
    state["has_replenished"] = True
    filled = _empty_bag_onto_board(state, f"replenish-{state['replenishes']}", shuffle)
    return [narration.replenished(seat, filled), *gain_privilege(state, other(seat))]


def _take(state: State, seat: Seat, cells: list[str]) -> list[Announcement]:
    tokens = [_pick_up(state, cell) for cell in cells]
    told = [narration.took(seat, cells, tokens)]
    if concedes_privilege(tokens):
        told += gain_privilege(state, other(seat))
    return told + turn.wind_up(state)


def _reserve(state: State, seat: Seat, gold_cell: str, source: str, shuffle: Shuffle) -> list[Announcement]:
    _pick_up(state, gold_cell)
    if is_blind := source in DECK_LEVELS:
        card = tier_of(state, DECK_LEVELS[source])["deck"].pop(0)
        shuffle.give(seat, [card])
        told = narration.reserved_blind(seat, gold_cell, card)
    else:
        card = source
        told = [narration.reserved(seat, gold_cell, card), *_take_from_pyramid(state, card, shuffle)]
    mover(state)["reserve"].append({"card": card, "blind": is_blind})
    return told + turn.wind_up(state)


def _buy(state: State, seat: Seat, card: str, shuffle: Shuffle, *, kept: list[str]) -> list[Announcement]:
    player = mover(state)
    paid = payment(price_of(player, card), kept)
    for kind, count in paid.items():
        _return_to_bag(state, kind, count)

    reserved = next((each for each in player["reserve"] if each["card"] == card), None)
    was_blind = reserved is not None and reserved["blind"]
    told = [narration.bought(seat, card, paid, from_reserve=reserved is not None, was_blind=was_blind)]
    if reserved:
        player["reserve"].remove(reserved)
    else:
        told += _take_from_pyramid(state, card, shuffle)

    crowns_before = player["crowns"]
    add_jewel(player, card)
    state["royal_due"] = any(crowns_before < crowns <= player["crowns"] for crowns in ROYAL_AT_CROWNS)
    state["last_purchase_turn"] = state["turn"]
    state["resolving"] = card
    if JEWELS[card]["bonus"] == JOKER:
        state["phase"] = "colour"
        return told
    return told + turn.use_ability(state, JEWELS[card]["ability"])


def _name_colour(state: State, seat: Seat, colour: str) -> list[Announcement]:
    joker = mover(state)["cards"][-1]
    colour_joker(mover(state), joker, colour)
    return [narration.coloured(seat, joker, colour), *turn.use_ability(state, JEWELS[joker]["ability"])]


def _match(state: State, seat: Seat, cell: str) -> list[Announcement]:
    return [narration.matched(seat, cell, _pick_up(state, cell)), *turn.wind_up(state)]


def _steal(state: State, seat: Seat, kind: str) -> list[Announcement]:
    opponent(state)["tokens"][kind] -= 1
    mover(state)["tokens"][kind] += 1
    return [narration.stole(seat, kind), *turn.wind_up(state)]


def _choose_royal(state: State, seat: Seat, royal: str) -> list[Announcement]:
    state["royals"].remove(royal)
    add_royal(mover(state), royal)
    state["royal_due"] = False
    state["resolving"] = royal
    return [narration.chose_royal(seat, royal), *turn.use_ability(state, ROYALS[royal]["ability"])]


def _discard(state: State, seat: Seat, kind: str) -> list[Announcement]:
    _return_to_bag(state, kind, 1)
    return [narration.discarded(seat, kind), *turn.wind_up(state)]


_DECISIONS = {
    "colour": _name_colour,
    "match": _match,
    "steal": _steal,
    "royal": _choose_royal,
    "discard": _discard,
}
