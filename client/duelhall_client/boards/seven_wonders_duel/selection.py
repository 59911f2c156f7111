"""A move as far as it has been put together, and what the board says of it."""

from typing import NamedTuple

from rich.cells import cell_len

from duelhall_client.boards.board import Proposal
from duelhall_client.boards.fitting import PREVIEW_CELLS, fit
from duelhall_client.boards.seven_wonders_duel import phrases
from duelhall_client.boards.seven_wonders_duel.frame import Frame
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, face_of, name_of
from duelhall_protocol.views.seven_wonders_duel import Price

_CHOICES = {
    "draft": "Draft {}.",
    "progress": "Take the progress token {}.",
    "destroy": "Destroy {}.",
    "revive": "Build {} for nothing.",
}
_KEYS = {
    "build": "b builds it.",
    "discard": "d discards it.",
    "wonder": "w or 1 to 4 builds a wonder with it.",
}


class Selection(NamedTuple):
    item: str | None = None
    """The card, wonder or token under the cursor."""
    use: str | None = None
    """The start of an action: `build`, `discard` or `wonder sphinx`, or all of `start me`."""

    @property
    def wonder(self) -> str | None:
        return self.use.split()[1] if self.use and self.use.startswith("wonder ") else None

    @property
    def subject(self) -> str | None:
        """What the details describe."""
        return self.wonder or self.item


def can_be_taken(scene: DuelScene, item: str | None) -> bool:
    return f"discard {item}" in scene.actions


def uses(scene: DuelScene, item: str | None, verb: str) -> list[str]:
    """The listed ways of using a card that begin with this verb."""
    ways = (action.rpartition(" ") for action in scene.actions)
    return [use for use, _, card in ways if card == item and use.split()[0] == verb]


def starts(scene: DuelScene) -> list[str]:
    return [action for action in scene.actions if action.startswith("start ")]


def proposal(scene: DuelScene, selection: Selection) -> Proposal | None:
    item, use = selection
    candidates = [use, f"{use} {item}"] if use else [f"{verb} {item}" for verb in _CHOICES]
    action = next((each for each in candidates if each in scene.actions), None)
    return Proposal(action, _preview(scene, action)) if action else None


def selection_of(action: str) -> Selection:
    """The one whose proposal is this action."""
    use, _, item = action.rpartition(" ")
    if use == "start":
        return Selection(use=action)
    return Selection(item, None if use in _CHOICES else use)


def _preview(scene: DuelScene, action: str) -> str:
    verb, item, *tucked = action.split()
    city = scene.view["cities"][scene.near]
    if verb == "start":
        starter = scene.near if item == "me" else scene.far
        return f"{scene.does(starter, 'take')} the first turn of {phrases.AGES[scene.view['age']]}."
    name = name_of(scene, item)
    if verb in _CHOICES:
        return _CHOICES[verb].format(name)
    if verb == "discard":
        gain = city["discard_coins"]
        move = f"Discard {name} for {gain} coins. You will have {city['coins'] + gain}."
        return f"{move}\n{_far_price(scene, item, ' to build', PREVIEW_CELLS)}"
    if tucked:
        return f"Build {name}, using up {name_of(scene, tucked[0])}.\n{_payment(scene, item)}"
    move = f"Build {name}. "
    return f"{move}{_far_price(scene, item, '', PREVIEW_CELLS - len(move))}\n{_payment(scene, item)}"


def _payment(scene: DuelScene, item: str) -> str:
    city = scene.view["cities"][scene.near]
    price = city["prices"][item]
    total, parts = price["total"], phrases.itemised(scene, item, price)
    share = f"{total} of your {city['coins']} coins" if total < city["coins"] else phrases.coins(total)
    paid, bought = f"You pay {share if total else 'nothing'}", f": {parts}" if parts else ""
    versions = (f"{paid}{bought}.", f"Pay {total}{bought}.", f"{paid}.")
    return next(each for each in versions if len(each) <= PREVIEW_CELLS)


def _far_price(scene: DuelScene, card: str, purpose: str, cells: int) -> str:
    """On the smallest board a preview takes the place of the two prices."""
    total = scene.view["cities"][scene.far]["prices"][card]["total"]
    start, end = "(It would cost ", f" {phrases.coins(total) if total else 'nothing'}{purpose}.)"
    return f"{start}{fit(scene.label(scene.far), cells - len(start + end))}{end}"


def details(scene: DuelScene, item: str, frame: Frame) -> list[str]:
    """What it is, what it does, and what it costs each player."""
    face, prices = face_of(scene, item), price_lines(scene, item)
    if frame.is_wide and prices:
        prices = [f"Price now · {' · '.join(prices)}"]
        if cell_len(prices[0]) >= frame.width:
            prices = [f"Price now · {' · '.join(price_lines(scene, item, is_far_itemised=False))}"]
    return [f"{face['name']} · {heading(scene, item)}", face["text"], *prices]


def price_lines(scene: DuelScene, item: str, *, is_far_itemised: bool = True) -> list[str]:
    lines = []
    for seat in (scene.near, scene.far):
        city = scene.view["cities"][seat]
        if price := city["prices"].get(item):
            short = " ✗" if price["total"] > city["coins"] else ""
            shown: Price = price if is_far_itemised or seat == scene.near else {**price, "trade": []}
            lines.append(f"{scene.label(seat)}:{short} {phrases.price_in_words(scene, item, shown)}")
    return lines


def heading(scene: DuelScene, item: str) -> str:
    """What follows an item's name in the details."""
    if card := scene.catalogue["cards"].get(item):
        return " · ".join(
            [
                card["colour"],
                f"cost {phrases.printed_cost(scene.catalogue, item)}",
                *phrases.chains(scene.catalogue, item),
            ]
        )
    if item in scene.catalogue["wonders"]:
        return f"wonder · cost {phrases.printed_cost(scene.catalogue, item)}"
    return "progress token"


def guidance(scene: DuelScene, selection: Selection) -> str:
    """What to do next, in two lines."""
    view = scene.view
    if not scene.actions:
        keys = "Look around with the arrows or a click. v shows cities, wonders and tokens."
    elif starts(scene):
        keys = f"1: you start. 2: {scene.label(scene.far)} starts. ↑ looks at the cards."
    elif view["draft"] or view["decision"]:
        keys = "Choose with ← →, Enter or a click. v shows the rest of the table."
    elif selection.wonder:
        keys = f"You cannot pay for {name_of(scene, selection.wonder)}. Choose another use for the card."
    elif can_be_taken(scene, selection.item):
        keys = " ".join(words for verb, words in _KEYS.items() if uses(scene, selection.item, verb))
    else:
        keys = "Choose one with ← → or a click. ↑ looks at the covered cards."
    return f"{phrases.task(scene)}\n{keys}"
