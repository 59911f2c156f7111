"""What a card costs a player, and the ways to pay it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from duelhall_protocol.views.splendor_duel import Price, Tokens
from duelhall_server.games import is_handle
from duelhall_server.games.splendor_duel.components import COLOURS, GOLD, JEWELS, JOKER, TOKENS, spread
from duelhall_server.games.splendor_duel.state import Player, State, face_up

_PRINTED = {card: tuple(jewel["cost"].items()) for card, jewel in JEWELS.items()}
_bonus_counts, _token_counts = itemgetter(*COLOURS), itemgetter(*TOKENS)
# A match in play needs two, of about ten kilobytes each.
_PRICE_LISTS_KEPT = 256


def price_of(player: Player, card: str) -> Price:
    return _price(player["bonuses"], player["tokens"], card)


def prices_on_offer(state: State, player: Player) -> dict[str, Price]:
    """Of the pyramid, and then of the reserve. They are shared between matches, and must not be changed."""
    bonuses, held = player["bonuses"], player["tokens"]
    kept, prices = _kept_prices(_bonus_counts(bonuses), _token_counts(held)), {}
    for card in face_up(state):
        prices[card] = kept.get(card) or kept.setdefault(card, _price(bonuses, held, card))
    for reserved in player["reserve"]:
        card = reserved["card"]
        if not reserved["blind"]:
            prices[card] = kept.get(card) or kept.setdefault(card, _price(bonuses, held, card))
        elif not is_handle(card):
            # This card is a secret, so it stays out of a list that other matches use.
            prices[card] = _price(bonuses, held, card)
    return prices


@lru_cache(maxsize=_PRICE_LISTS_KEPT)
def _kept_prices(bonuses: tuple[int, ...], tokens: tuple[int, ...]) -> dict[str, Price]:
    """The prices worked out so far for these counts. A move seldom changes the opponent's."""
    return {}


def _price(bonuses: Tokens, held: Tokens, card: str) -> Price:
    cost, lacking, shortfall = {}, {}, -held[GOLD]
    for kind, printed in _PRINTED[card]:
        if (need := printed - bonuses.get(kind, 0)) > 0:
            cost[kind] = need
            if (missing := need - held[kind]) > 0:
                lacking[kind] = missing
                shortfall += missing
    if shortfall > 0:
        return {"cost": cost, "lacking": lacking, "shortfall": shortfall, "buyable": False}
    buyable = JEWELS[card]["bonus"] != JOKER or any(bonuses.values())
    return {"cost": cost, "lacking": lacking, "shortfall": 0, "buyable": buyable}


def spare_gold(player: Player, price: Price) -> int:
    return player["tokens"][GOLD] - sum(price["lacking"].values())


def payment(price: Price, kept: Sequence[str] = ()) -> Tokens:
    """The tokens handed over, when gold covers what is lacking and also each token in `kept`."""
    lacking = price["lacking"]
    paid = {kind: need - lacking.get(kind, 0) - kept.count(kind) for kind, need in price["cost"].items()}
    paid[GOLD] = sum(lacking.values()) + len(kept)
    return {kind: count for kind, count in paid.items() if count}


def ways_to_keep(player: Player, price: Price) -> Iterator[tuple[str, ...]]:
    """Each choice of held tokens that spare gold could stand in for."""
    if spare := spare_gold(player, price):
        due = [kind for kind in spread(payment(price)) if kind != GOLD]
        for count in range(1, spare + 1):
            yield from dict.fromkeys(combinations(due, count))
