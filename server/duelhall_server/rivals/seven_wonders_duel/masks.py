"""Sets of cards, wonders and tokens as the bits of an integer, which a search can copy and hash at once."""

from collections.abc import Iterable, Iterator

from duelhall_server.games.seven_wonders_duel import components
from duelhall_server.games.seven_wonders_duel.components import COLOUR_OF, EFFECTS, ZONES

_NAMES = [
    *(f"loot {zone['loot_coins']}" for zone in ZONES if zone["loot_coins"]),
    *(f"unbuilt {wonder}" for wonder in components.WONDERS),
    *components.WONDERS,
    *components.PROGRESS_TOKENS,
    *components.CARDS,
]
BIT = {name: 1 << index for index, name in enumerate(_NAMES)}
NAME = {bit: name for name, bit in BIT.items()}
FIRST_SPARE_BIT = 1 << len(_NAMES)


def mask_of(names: Iterable[str]) -> int:
    return sum({BIT[name] for name in names})


def bits_in(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        mask ^= bit
        yield bit


def bearers(*kinds: str) -> int:
    """All that has an effect of one of these kinds."""
    return mask_of(item for kind in kinds for item in EFFECTS[kind])


def amounts(kind: str) -> dict[int, int]:
    """The amount of this effect on each item, which is zero on most."""
    return dict.fromkeys(NAME, 0) | {BIT[item]: effect["amount"] for item, effect in EFFECTS[kind].items()}


def unbuilt(wonders: int) -> int:
    """The bits that stand for these wonders while they are drafted but not built."""
    return (wonders & WONDERS) >> UNBUILT_SHIFT


CARDS = mask_of(components.CARDS)
WONDERS = mask_of(components.WONDERS)
TOKENS = mask_of(components.PROGRESS_TOKENS)
UNBUILT_SHIFT = len(components.WONDERS)
UNBUILT = unbuilt(WONDERS)
COLOUR = {
    colour: mask_of(card for card in COLOUR_OF if COLOUR_OF[card] == colour)
    for colour in components.CATALOGUE["colours"]
}
AGE = {
    age: mask_of(card for card, face in components.CARDS.items() if face["age"] == age)
    for age in components.AGE_NAMES
}
SYMBOLS = [
    mask_of(item for item, effect in EFFECTS["science"].items() if effect["symbol"] == symbol)
    for symbol in components.CATALOGUE["science_symbols"]
]
"""For each science symbol, all that bears it."""

ECONOMY = bearers("collect_opponent_trade")
STRATEGY = bearers("red_card_bonus_shields")
THEOLOGY = bearers("wonders_give_extra_turn")
URBANISM = bearers("coins_on_chain")
EXTRA_TURNS = bearers("extra_turn")
SCIENCE = bearers("science")
LIBRARY = bearers("boxed_progress")
MAUSOLEUM = bearers("build_from_discard")
