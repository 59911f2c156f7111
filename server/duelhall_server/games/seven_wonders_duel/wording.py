"""The effects of cards, wonders and progress tokens in words. Each description must fit on one line."""

from collections.abc import Sequence

from duelhall_protocol.events.wording import counted
from duelhall_protocol.views.seven_wonders_duel import Effect

_TEXTS = {
    "produce": "Produces {amount} {resource}.",
    "produce_one_of": "Produces 1 {either}, chosen for each build.",
    "fixed_price": "You buy {both} for {price} coin a unit.",
    "points": "{points}.",
    "coins": "Take {coins}.",
    "coins_per": "Take {coins} {per}.",
    "points_per": "{points} {per}.",
    "shields": "{shields}.",
    "science": "Science symbol: {science}.",
    "opponent_loses_coins": "Your opponent loses {coins}.",
    "extra_turn": "Play again.",
    "destroy": "Destroy one of your opponent's {colour} cards.",
    "build_from_discard": "Build a card from the discard pile for nothing.",
    "boxed_progress": "Draw {draw} boxed progress tokens and keep one.",
    "waive_resources": "Each {target} costs you {amount} resources fewer.",
    "collect_opponent_trade": "You receive what your opponent pays for resources.",
    "red_card_bonus_shields": "Each red card that you build later has {shields} more.",
    "wonders_give_extra_turn": "Each wonder that you build later lets you play again.",
    "coins_on_chain": "Take {coins} whenever you build by a chain.",
}
_THINGS = {"wonder": "built wonder", "progress_token": "progress token", "three_coins": "3 coins"}


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def describe(effects: Sequence[Effect]) -> str:
    if [effect["kind"] for effect in effects] == ["coins_per", "points_per"]:
        now, later = effects
        return f"{counted(now['amount'], 'coin')} now and {counted(later['amount'], 'point')} {_per(later)}."
    return " ".join(map(_sentence, effects))


def _sentence(effect: Effect) -> str:
    amount, resources = effect.get("amount", 0), effect.get("resources", [])
    return _TEXTS[effect["kind"]].format(
        **effect,
        coins=counted(amount, "coin"),
        points=counted(amount, "point"),
        shields=counted(amount, "shield"),
        either=listed(resources, "or"),
        both=listed(resources),
        science=effect.get("symbol", "").replace("_", " "),
        target="wonder" if effect.get("applies_to") == "wonder" else f"{effect.get('applies_to')} card",
        per=_per(effect) if "count" in effect else "",
    )


def _per(effect: Effect) -> str:
    things = _THINGS.get(effect["count"][0]) or f"{listed(effect['count'], 'or')} card"
    return f"per {things} in {'your city' if effect['city'] == 'own' else 'the city with the most'}"
