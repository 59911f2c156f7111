"""What a card or a wonder says on its tile, in words that are shorter than the catalogue's sentences."""

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.english import listed
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, coins, cost_of, face_of, symbol_name
from duelhall_protocol.events.wording import counted
from duelhall_protocol.views.seven_wonders_duel import City, Effect

_THINGS = {"wonder": "wonder", "three_coins": "3 coins"}


def symbol(name: str) -> str:
    return f"{glyphs.SCIENCE[name]} {symbol_name(name)}"


def either(words: list[str]) -> str:
    return listed(words, "or")


def effects(scene: DuelScene, item: str) -> list[list[str]]:
    """Ways of saying what it does, the fullest first. Each is a list of phrases."""
    printed = face_of(scene, item)["effects"]
    if printed[0].get("city") == "best":
        rewards = [counted(each["amount"], each["kind"].removesuffix("s_per")) for each in printed]
        per = _per(printed[0])
        return [
            [f"{' and '.join(rewards)} {per} in the city with the most"],
            [f"{' and '.join(rewards)} {per}"],
            [f"{', '.join(rewards)} {per}"],
            [f"{', '.join(rewards)} {_per(printed[0], is_brief=True)}"],
            [_per(printed[0], is_brief=True)],
        ]
    forms = [_phrases(effect) for effect in printed]
    return [[each[min(level, len(each) - 1)] for each in forms] for level in range(max(map(len, forms)))]


def _per(effect: Effect, *, is_brief: bool = False) -> str:
    colours = "/".join(effect["count"]) if is_brief else f"{either(effect['count'])} card"
    return f"per {_THINGS.get(effect['count'][0], colours)}"


def _phrases(effect: Effect) -> list[str]:
    amount, resources = effect.get("amount", 0), effect.get("resources", [])
    match effect["kind"]:
        case "produce":
            return [f"makes {amount} {effect['resource']}", f"{amount} {effect['resource']}"]
        case "produce_one_of":
            return [f"makes 1 {either(resources)}", "/".join(resources), "a choice"]
        case "fixed_price":
            price = effect["price"]
            return [f"buy {' and '.join(resources)} at {price}", f"{'/'.join(resources)} at {price}"]
        case "science":
            return [f"science: {symbol(effect['symbol'])}", symbol(effect["symbol"]), "science"]
        case "coins_per":
            return [f"{coins(amount)} {_per(effect, is_brief=each)}" for each in (False, True)] + ["coins"]
        case "destroy":
            return [f"destroy a {effect['colour']} card"]
    return {
        "points": [counted(amount, "point")],
        "coins": [f"take {coins(amount)}"] * 2 + [f"take {amount}"],
        "shields": [counted(amount, "shield")],
        "opponent_loses_coins": [f"opponent loses {coins(amount)}", f"opponent loses {amount}"],
        "extra_turn": ["play again"],
        "build_from_discard": ["build a discarded card for nothing", "build a discard"],
        "boxed_progress": [f"keep 1 of {effect.get('draw')} boxed progress tokens", "a progress token"],
    }[effect["kind"]]


def needs(scene: DuelScene, item: str) -> str:
    """The printed cost. Empty if it has no resources, since the price then says it all."""
    coin_cost, resources = cost_of(scene.catalogue, item)
    parts = [f"{units} {resource}" if units > 1 else resource for resource, units in resources.items()]
    if parts and coin_cost:
        parts.insert(0, coins(coin_cost))
    return f"Needs {', '.join(parts)}" if parts else ""


def price_tag(city: City, item: str) -> tuple[str, Style]:
    price = city["prices"].get(item)
    if price is None:
        return "", inks.PLAIN
    if price["total"] > city["coins"]:
        return f"✗ Pay {price['total']}", inks.BAD
    if price["total"]:
        return f"Pay {price['total']}", inks.GOOD
    return "Free: chain" if price["chain"] else "Free", inks.GOOD
