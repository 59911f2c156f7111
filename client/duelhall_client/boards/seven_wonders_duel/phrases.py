"""The wording that the board shares with the plain client."""

import re
import textwrap
from collections.abc import Mapping
from typing import TypeAlias

from duelhall_client.boards.english import capitalized
from duelhall_client.boards.moves import moves_in, recap
from duelhall_client.boards.scene import Scene
from duelhall_protocol.events.seven_wonders_duel import MOVE_KINDS
from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.seven_wonders_duel import Catalogue, Face, Price, View

DuelScene: TypeAlias = Scene[View, Catalogue]

AGES = ("Draft", "Age I", "Age II", "Age III")
_TASKS = {
    "progress": "take a progress token",
    "library": "keep one of three boxed progress tokens",
    "destroy": "destroy an opposing card",
    "revive": "build a card from the discard pile, for nothing",
    "start": "choose who starts this age",
}
# A number stays on one line with its noun, and a science symbol with its name.
_GLUED = re.compile(r"(?<=[^A-Za-z,:]) |(?<=plumb) ")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def wrapped(text: str, width: int) -> list[str]:
    """In lines, the first of which begins with a capital."""
    lines = textwrap.wrap(_GLUED.sub(_NO_BREAK, capitalized(text)), width)
    return [line.replace(_NO_BREAK, " ") for line in lines]


def face_of(scene: DuelScene, item: str) -> Face:
    catalogue = scene.catalogue
    return (
        catalogue["cards"].get(item) or catalogue["wonders"].get(item) or catalogue["progress_tokens"][item]
    )


def name_of(scene: DuelScene, item: str) -> str:
    return face_of(scene, item)["name"]


def coins(amount: int) -> str:
    return counted(amount, "coin")


def symbol_name(symbol: str) -> str:
    return symbol.replace("_", " ")


def owner_of(scene: DuelScene, wonder: str) -> tuple[Seat, int, str]:
    """A drafted wonder's seat, its place among that seat's wonders, and its status."""
    return next(
        (seat, index, owned["status"])
        for seat, city in enumerate(scene.view["cities"])
        for index, owned in enumerate(city["wonders"])
        if owned["wonder"] == wonder
    )


def cost_of(catalogue: Catalogue, item: str) -> tuple[int, Mapping[str, int]]:
    """The coins and the resources that are printed on a card or a wonder."""
    if card := catalogue["cards"].get(item):
        return card["coin_cost"], card["resource_cost"]
    return 0, catalogue["wonders"][item]["resource_cost"]


def printed_cost(catalogue: Catalogue, item: str) -> str:
    coin_cost, resources = cost_of(catalogue, item)
    parts = [coins(coin_cost)] if coin_cost else []
    return ", ".join([*parts, *(f"{units} {resource}" for resource, units in resources.items())]) or "nothing"


def chains(catalogue: Catalogue, card: str) -> list[str]:
    face = catalogue["cards"][card]
    links = (("free with", face["chain_from"]), ("leads to", face["chain_to"]))
    return [f"{words} {catalogue['cards'][linked]['name']}" for words, linked in links if linked]


def itemised(scene: DuelScene, item: str, price: Price) -> str:
    """What a price is made of. Empty when there is no chain and no trade."""
    card = scene.catalogue["cards"].get(item)
    if card and card["chain_from"] and price["chain"]:
        return f"chained from {name_of(scene, card['chain_from'])}"
    parts = [f"{each['units']} {each['resource']} at {each['unit_price']}" for each in price["trade"]]
    if parts and card and card["coin_cost"]:
        parts.insert(0, f"{card['coin_cost']} on the card")
    return ", ".join(parts)


def price_in_words(scene: DuelScene, item: str, price: Price) -> str:
    parts = itemised(scene, item, price)
    return (coins(price["total"]) if price["total"] else "free") + (f" ({parts})" if parts else "")


def task(scene: DuelScene) -> str:
    """Who has to do what, in a sentence."""
    view = scene.view
    if scene.outcome or view["phase"] == "over":
        return "The match is over."
    if view["turn"] is None:
        return _secret_picks(scene)
    who = scene.label(view["turn"])
    if view["decision"]:
        again = ", and then play again" if view["extra_turn"] else ""
        return f"{who} must {_TASKS[view['decision']['kind']]}{again}."
    whose = "Your" if scene.is_you(view["turn"]) else f"{who}'s"
    if view["draft"]:
        return f"{whose} turn to draft a wonder, from batch {view['draft']['round']} of 2."
    return f"{whose} turn to take a card."


def _secret_picks(scene: DuelScene) -> str:
    draft = scene.view["draft"]
    if draft is None or scene.viewer is None:
        return "Both players are choosing wonders in secret."
    left = draft["picks_left"][scene.viewer]
    if not left:
        return f"{scene.label(scene.far)} is still choosing. Then your picks are shown."
    wanted = "one more wonder" if draft["kept"] else "one wonder" if left == 1 else "two wonders"
    rest = "The other three go" if draft["round"] == 1 else "The last one goes back"
    return f"Keep {wanted} in secret. {rest} to {scene.label(scene.far)}."


def last_moves(scene: DuelScene) -> str:
    """The moves of the view's `last_moves`, which the table marks, in the words of their events."""
    count = len(scene.view["last_moves"])
    # A wonder that is handed over comes in a `draft` event too, but is nobody's move.
    moves = [move for move in moves_in(scene.history, MOVE_KINDS) if not move.event.get("received")]
    return recap(scene, moves[-count:]) if count else ""
