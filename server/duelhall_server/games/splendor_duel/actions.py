"""What the mover may do."""

from collections.abc import Callable

from duelhall_protocol.seats import Seat
from duelhall_server.games.splendor_duel.board import CELL_NAMES, CELLS, cells_with, takeable_cells, takes
from duelhall_server.games.splendor_duel.components import (
    COLOURS,
    DECK_LEVELS,
    GOLD,
    JEWELS,
    PEARL,
    RESERVE_LIMIT,
    TOKENS,
)
from duelhall_server.games.splendor_duel.prices import prices_on_offer, ways_to_keep
from duelhall_server.games.splendor_duel.state import (
    Player,
    State,
    face_up,
    mover,
    opponent,
    tier_of,
)

_SPENDS = [f"privilege {name}" for name in CELL_NAMES]
_RESERVES = [
    {source: f"reserve {name} {source}" for source in (*JEWELS, *DECK_LEVELS)} for name in CELL_NAMES
]
_TOKEN_ORDER = {kind: place for place, kind in enumerate(TOKENS)}
_TAKEABLE = (*COLOURS, PEARL)


def legal_actions(state: State, seat: Seat) -> list[str]:
    phase = state["phase"]
    if seat != state["mover"] or phase == "over":
        return []
    if phase != "action":
        return [f"{phase} {option}" for option in OPTIONS[phase](state)]
    return [
        *_spends(state),
        *(["replenish"] if any(state["bag"].values()) else []),
        *takes(state["board"]),
        *_reserves(state),
        *_purchases(state, mover(state)),
    ]


def _spends(state: State) -> list[str]:
    if not mover(state)["privileges"] or state["has_replenished"]:
        return []
    cells = takeable_cells(state["board"])
    if len(cells) == 1 and not _can_act_after_spending(state, cells[0]):
        return []
    return [_SPENDS[cell] for cell in cells]


def _can_act_after_spending(state: State, last_cell: int) -> bool:
    """Nobody may pass, so the board's last gem or pearl goes to a privilege only if an action remains."""
    player, bag = mover(state), state["bag"]
    if any(bag[kind] for kind in _TAKEABLE):
        return True
    if len(player["reserve"]) < RESERVE_LIMIT and (bag[GOLD] or GOLD in state["board"]):
        return True
    richer = player.copy()
    richer["tokens"] = {
        kind: count + (kind == state["board"][last_cell]) for kind, count in player["tokens"].items()
    }
    return bool(_purchases(state, richer))


def _reserves(state: State) -> list[str]:
    if len(mover(state)["reserve"]) >= RESERVE_LIMIT or GOLD not in state["board"]:
        return []
    sources = face_up(state) + [name for name, level in DECK_LEVELS.items() if tier_of(state, level)["deck"]]
    return [_RESERVES[cell][source] for cell in cells_with(state["board"], GOLD) for source in sources]


def _purchases(state: State, player: Player) -> list[str]:
    purchases = []
    for card, price in prices_on_offer(state, player).items():
        if price["buyable"]:
            purchases.append(f"buy {card}")
            purchases += [f"buy {card} gold {' '.join(kept)}" for kept in ways_to_keep(player, price)]
    return purchases


def _matching_cells(state: State) -> list[str]:
    colour = JEWELS[mover(state)["cards"][-1]]["bonus"]
    return [CELL_NAMES[cell] for cell in cells_with(state["board"], colour)]


OPTIONS: dict[str, Callable[[State], list[str]]] = {
    "colour": lambda state: [colour for colour in COLOURS if mover(state)["bonuses"][colour]],
    "match": _matching_cells,
    "steal": lambda state: [kind for kind in _TAKEABLE if opponent(state)["tokens"][kind]],
    "royal": lambda state: state["royals"],
    "discard": lambda state: [kind for kind in TOKENS if mover(state)["tokens"][kind]],
}
"""What there is to choose from in each decision."""


def canonical(action: str) -> str:
    match action.split():
        case ["take", *cells] if all(cell in CELLS for cell in cells):
            return " ".join(["take", *sorted(cells, key=CELLS.__getitem__)])
        case ["buy", card, "gold", *kept] if all(kind in TOKENS for kind in kept):
            return " ".join(["buy", card, "gold", *sorted(kept, key=_TOKEN_ORDER.__getitem__)])
    return action
