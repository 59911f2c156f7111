"""The rules once more, on masks and tuples, since the referee's are too slow to search with.

A test plays both versions side by side.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from duelhall_server.games.seven_wonders_duel.components import (
    CAPITAL_LEAD,
    DISCARD_BASE_COINS,
    EFFECTS,
    LAST_AGE,
    MAX_WONDERS_BUILT,
    SYMBOLS_TO_WIN,
    ZONES,
)
from duelhall_server.rivals.seven_wonders_duel.layout import UNDEALT, Layout
from duelhall_server.rivals.seven_wonders_duel.masks import (
    BIT,
    CARDS,
    COLOUR,
    ECONOMY,
    EXTRA_TURNS,
    FIRST_SPARE_BIT,
    LIBRARY,
    MAUSOLEUM,
    SCIENCE,
    STRATEGY,
    SYMBOLS,
    THEOLOGY,
    TOKENS,
    UNBUILT,
    UNBUILT_SHIFT,
    URBANISM,
    WONDERS,
    amounts,
    bearers,
    bits_in,
)
from duelhall_server.rivals.seven_wonders_duel.scoring import reward
from duelhall_server.rivals.seven_wonders_duel.trade import (
    CHAIN_FROM,
    COIN_COST,
    MEANS,
    PRODUCERS,
    price_list,
)

Position: TypeAlias = tuple[int, int, int, int, int, int, Layout, int, int, int]
"""The mover's seat, both cities and both purses (the mover's first), the mover's lead in arms, the layout,
the tokens on the board, the discard pile, and what is pending. A named tuple would be far slower to make.

What is pending is zero on an ordinary turn. Otherwise it holds a decision's options, or the flags below.
"""
SEAT: Final = 0
LAYOUT: Final = 6
PENDING: Final = 9

Move: TypeAlias = int
"""A card to build, a card with `DISCARD` or with a wonder, or one of a decision's options."""

DISCARD, START_ME, START_OPPONENT, PLAYS_AGAIN, DRAWS_TOKENS, WON, SCORED = (
    FIRST_SPARE_BIT << index for index in range(7)
)
START = START_ME | START_OPPONENT
OVER = WON | SCORED
MID_MOVE = CARDS | TOKENS | DRAWS_TOKENS
"""The card or wonder just built waits for its builder's decision."""

_YELLOW, _RED = COLOUR["yellow"], COLOUR["red"]
_COINS, _COINS_TAKEN, SHIELDS = amounts("coins"), amounts("opponent_loses_coins"), amounts("shields")
_COINS_PER, _DESTROYERS = bearers("coins_per"), bearers("destroy")
_TARGETS = {BIT[wonder]: COLOUR[effect["colour"]] for wonder, effect in EFFECTS["destroy"].items()}
_SAME_SYMBOL = {item: symbol for symbol in SYMBOLS for item in bits_in(symbol)}
_LOOT = [(z["min_lead"], BIT[f"loot {z['loot_coins']}"], z["loot_coins"]) for z in ZONES if z["loot_coins"]]
_CHAIN_COINS = amounts("coins_on_chain")[URBANISM]
BONUS_SHIELDS = amounts("red_card_bonus_shields")[STRATEGY]
_ACTS_AT_ONCE = WONDERS | SCIENCE | bearers("coins", "coins_per", "shields")


class Deal(NamedTuple):
    """All that is hidden."""

    cards: Mapping[int, Sequence[int]]
    """For each age, the card in each slot."""
    drawn: int
    """The tokens that the Great Library would draw."""


def reveal(position: Position, deal: Deal) -> Position:
    """Show what the last move brought to light. A position needs this before its `moves` are asked for."""
    seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending = position
    if pending & DRAWS_TOKENS:
        pending ^= DRAWS_TOKENS | deal.drawn
    elif pending & MID_MOVE or not layout.flips:
        return position
    elif layout is UNDEALT[layout.age]:
        layout = Layout.dealt(layout.age, deal.cards[layout.age])
    else:
        layout = layout.revealed(deal.cards[layout.age])
    return seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending


def moves(position: Position) -> list[Move]:
    _, own, other, coins, _, _, layout, _, _, pending = position
    if pending:
        return list(bits_in(pending & ~(PLAYS_AGAIN | OVER)))
    prices, cards = price_list(own & MEANS, other & PRODUCERS), layout.accessible
    found = [card for card in cards if own & CHAIN_FROM[card] or prices[card] <= coins]
    for wonder in bits_in((own & UNBUILT) << UNBUILT_SHIFT):
        if prices[wonder] <= coins:
            found += [wonder | card for card in cards]
    return found + [DISCARD | card for card in cards]


def play(position: Position, move: Move) -> Position:
    seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending = position
    gained, plays_again = 0, 0
    if pending:
        plays_again = pending & PLAYS_AGAIN
        if move & START:
            plays_again = move & START_ME
        elif move & other:
            other ^= move
            discard |= move
        else:
            gained = move
            tokens &= ~move
            discard &= ~move
    elif move & DISCARD:
        layout = layout.without(move ^ DISCARD)
        discard |= move ^ DISCARD
        coins += DISCARD_BASE_COINS + (own & _YELLOW).bit_count()
    elif gained := move & WONDERS:
        layout = layout.without(move ^ gained)
        price = price_list(own & MEANS, other & PRODUCERS)[gained]
        coins -= price
        if other & ECONOMY:
            other_coins += price
        own ^= gained >> UNBUILT_SHIFT
        if ((own | other | gained) & WONDERS).bit_count() >= MAX_WONDERS_BUILT:
            own, other = own & ~UNBUILT, other & ~UNBUILT
        if gained & EXTRA_TURNS or own & THEOLOGY:
            plays_again = PLAYS_AGAIN
    else:
        layout, gained = layout.without(move), move
        if not own & CHAIN_FROM[move]:
            price = price_list(own & MEANS, other & PRODUCERS)[move]
            coins -= price
            if other & ECONOMY:
                other_coins += price - COIN_COST[move]
        elif own & URBANISM:
            coins += _CHAIN_COINS

    own |= gained
    if gained & _ACTS_AT_ONCE:
        own, other, coins, other_coins, lead, pending = _resolve(
            gained, own, other, coins, other_coins, lead, tokens, discard
        )
        if pending:
            pending |= plays_again
            return seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending

    pending = 0
    if not layout.left:
        if layout.age == LAST_AGE:
            return seat, own, other, coins, other_coins, lead, layout, tokens, discard, SCORED
        layout, pending, plays_again = UNDEALT[layout.age + 1], START, lead <= 0
    if plays_again:
        return seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending
    return 1 - seat, other, own, other_coins, coins, -lead, layout, tokens, discard, pending


def _resolve(
    item: int, own: int, other: int, coins: int, other_coins: int, lead: int, tokens: int, discard: int
) -> tuple[int, int, int, int, int, int]:
    """The cities, the purses, the lead and what is pending, after the effects of what was just gained."""
    pending = 0
    coins += _COINS[item]
    if item & _COINS_PER:
        coins += reward("coins_per", item, own, other, coins, other_coins)
    elif item & SCIENCE:
        if own & _SAME_SYMBOL[item] != item:
            pending = tokens
        elif count_symbols(own & SCIENCE) >= SYMBOLS_TO_WIN:
            pending = WON
    elif item & WONDERS:
        other_coins = max(other_coins - _COINS_TAKEN[item], 0)
        if item & _DESTROYERS:
            pending = other & _TARGETS[item]
        elif item & MAUSOLEUM:
            pending = discard
        elif item & LIBRARY:
            pending = DRAWS_TOKENS
    if shields := SHIELDS[item]:
        lead += shields + BONUS_SHIELDS if own & STRATEGY and item & _RED else shields
        for least_lead, token, loot in _LOOT:
            if lead >= least_lead and other & token:
                other, other_coins = other ^ token, max(other_coins - loot, 0)
        if lead >= CAPITAL_LEAD:
            lead, pending = CAPITAL_LEAD, WON
    return own, other, coins, other_coins, lead, pending


@cache
def count_symbols(science: int) -> int:
    return sum(1 for symbol in SYMBOLS if science & symbol)
