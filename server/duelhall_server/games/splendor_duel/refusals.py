"""Why an action is not legal. Nothing here looks into a deck or the opponent's reserve."""

from duelhall_protocol.events.wording import jewel_noun, spelled
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import excerpt
from duelhall_server.games.splendor_duel.actions import OPTIONS, legal_actions
from duelhall_server.games.splendor_duel.board import CELLS, LONGEST_LINE
from duelhall_server.games.splendor_duel.components import (
    DECK_LEVELS,
    GOLD,
    JEWELS,
    RESERVE_LIMIT,
    TOKEN_LIMIT,
)
from duelhall_server.games.splendor_duel.prices import payment, price_of, spare_gold
from duelhall_server.games.splendor_duel.state import State, mover, on_offer

_OWED = {
    "colour": "First give your joker a colour in which you have a bonus.",
    "match": "First take a token of your new card's colour from the board.",
    "steal": "First steal a gem or a pearl that your opponent holds. Gold cannot be stolen.",
    "royal": "First choose one of the royals that are left.",
    "discard": f"You hold more than {TOKEN_LIMIT} tokens, so discard, one token at a time.",
}
_USE_THE_LIST = "Choose one of the listed actions."
_FORMS = {
    "privilege": 'Name one cell, as in "privilege c3".',
    "replenish": 'Say just "replenish".',
    "take": f'Name 1 to {LONGEST_LINE} cells in a line, as in "take a1 b2 c3".',
    "reserve": f"Reserving takes a gold from the board, and a card or a deck. {_USE_THE_LIST}",
    "buy": f"Buying takes a card from the pyramid or from your reserve. {_USE_THE_LIST}",
}


def why_not(state: State, seat: Seat, action: str) -> str:
    if state["phase"] in _OWED:
        # A royal's action holds its id, which means nothing to a player.
        choices = f"Choose from: {', '.join(legal_actions(state, seat))}."
        return f"{_OWED[state['phase']]} {_USE_THE_LIST if state['phase'] == 'royal' else choices}"
    match action.split():
        case ["privilege", cell]:
            return _why_not_spend(state, cell)
        case ["replenish"]:
            return "The bag is empty, so there is nothing to replenish the board with."
        case ["take", *cells] if 1 <= len(cells) <= LONGEST_LINE:
            return _why_not_take(state, cells)
        case ["reserve", cell, source]:
            return _why_not_reserve(state, cell, source)
        case ["buy", card]:
            return _why_not_buy(state, card, [])
        case ["buy", card, "gold", *kept] if kept:
            return _why_not_buy(state, card, kept)
        case [verb, *_] if verb in _FORMS:
            return _FORMS[verb]
        case [verb, *_] if verb in OPTIONS:
            return f'"{verb}" answers a decision, and none is pending. Take, reserve or buy.'
    return 'You must "take", "reserve" or "buy". Before that you may spend a "privilege" or "replenish".'


def _no_such_cell(cell: str) -> str:
    return f'There is no cell "{excerpt(cell)}". The cells run from a1 to e5.'


def _cell_obstacle(state: State, cell: str) -> str | None:
    if cell not in CELLS:
        return _no_such_cell(cell)
    token = state["board"][CELLS[cell]]
    if token == GOLD:
        return f"{cell} holds gold, which you get only by reserving a card."
    return None if token else f"{cell} is empty."


def _why_not_spend(state: State, cell: str) -> str:
    if not mover(state)["privileges"]:
        return "You have no privilege to spend."
    if state["has_replenished"]:
        return "Privileges are spent before replenishing, not after it."
    return _cell_obstacle(state, cell) or f'That would leave you with no action. Say "take {cell}" instead.'


def _why_not_take(state: State, cells: list[str]) -> str:
    for cell in cells:
        if obstacle := _cell_obstacle(state, cell):
            return obstacle
    if len(set(cells)) < len(cells):
        return "Name each cell only once."
    return "The tokens must lie side by side in one row, column or diagonal."


def _why_not_reserve(state: State, cell: str, source: str) -> str:
    if len(mover(state)["reserve"]) >= RESERVE_LIMIT:
        return f"You already have {RESERVE_LIMIT} reserved cards. Buy one to make room."
    if GOLD not in state["board"]:
        return "Reserving takes a gold from the board, and there is none."
    if cell not in CELLS:
        return f"{_no_such_cell(cell)} Name the gold's cell first."
    if state["board"][CELLS[cell]] != GOLD:
        golds = [name for name, index in CELLS.items() if state["board"][index] == GOLD]
        return f"There is no gold at {cell}. There is at {', '.join(golds)}."
    if source in DECK_LEVELS:
        return f"The level {DECK_LEVELS[source]} deck is empty."
    return f'"{excerpt(source)}" is neither a card in the pyramid nor a deck. {_USE_THE_LIST}'


def _why_not_buy(state: State, card: str, kept: list[str]) -> str:
    player = mover(state)
    if card not in on_offer(state, player):
        return f'There is no card "{excerpt(card)}" in the pyramid or in your reserve.'
    price = price_of(player, card)
    if price["shortfall"]:
        gold = player["tokens"][GOLD]
        cover = f"have only {gold} gold" if gold else "have no gold"
        cost = f"That {jewel_noun(JEWELS[card])} costs you {spelled(price['cost'])}."
        return f"{cost} You lack {spelled(price['lacking'])}, and {cover}."
    if not price["buyable"]:
        return f"A {JEWELS[card]['bonus']} copies the colour of one of your bonuses, and you have none yet."
    usual = f"With the least gold, you pay {spelled(payment(price))}."
    if len(kept) > (spare := spare_gold(player, price)):
        return f"You have {spare or 'no'} gold to spare. {usual}"
    return f'After "gold", name only gems or pearls that you would otherwise pay. {usual}'
