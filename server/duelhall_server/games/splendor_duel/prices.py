"""What a card costs a player, and the ways to pay it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from duelhall_protocol.views.splendor_duel import Price, Tokens
from duelhall_server.games import is_handle
from duelhall_server.games.splendor_duel.components import COLOURS, GOLD, JEWELS, JOKER, TOKENS, spread
from duelhall_server.games.splendor_duel.state import Player, State, face_up

_bonus_counts, _token_counts = itemgetter(*COLOURS), itemgetter(*TOKENS)
# A match in play needs two, of about ten kilobytes each.
_PRICE_LISTS_KEPT = 256


def price_of(player: Player, card: str) -> Price:
    return _price(player["bonuses"], player["tokens"], card)


def prices_on_offer(state: State, player: Player) -> dict[str, Price]:
    """Of the pyramid, and then of the reserve. They are shared between matches, and must not be changed."""
    listed = _price_list(_bonus_counts(player["bonuses"]), _token_counts(player["tokens"]))
    prices = {card: listed[card] for card in face_up(state)}
    for reserved in player["reserve"]:
        card = reserved["card"]
        if not reserved["blind"]:
            prices[card] = listed[card]
        elif not is_handle(card):
            # This card is a secret, so it stays out of a list that other matches use.
            prices[card] = price_of(player, card)
    return prices


def _price(bonuses: Tokens, held: Tokens, card: str) -> Price:
    jewel = JEWELS[card]
    cost, lacking, shortfall = {}, {}, -held[GOLD]
    for kind, printed in jewel["cost"].items():
        if (need := printed - bonuses.get(kind, 0)) > 0:
            cost[kind] = need
            if (missing := need - held[kind]) > 0:
                lacking[kind] = missing
                shortfall += missing
    if shortfall > 0:
        return {"cost": cost, "lacking": lacking, "shortfall": shortfall, "buyable": False}
    buyable = jewel["bonus"] != JOKER or any(bonuses.values())
    return {"cost": cost, "lacking": lacking, "shortfall": 0, "buyable": buyable}


class _PriceList(dict[str, Price]):
    """Each card's price for these bonuses and tokens, worked out when it is first looked up."""

    def __init__(self, bonuses: tuple[int, ...], tokens: tuple[int, ...]) -> None:
        self._bonuses = dict(zip(COLOURS, bonuses, strict=True))
        self._held = dict(zip(TOKENS, tokens, strict=True))

    def __missing__(self, card: str) -> Price:
        self[card] = price = _price(self._bonuses, self._held, card)
        return price


# A move seldom changes the opponent's prices, so the lists are kept between moves.
_price_list = lru_cache(maxsize=_PRICE_LISTS_KEPT)(_PriceList)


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
