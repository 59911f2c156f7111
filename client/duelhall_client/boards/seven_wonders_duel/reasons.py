"""Why a key does nothing on the viewer's turn. The listed actions decide, and the view gives the words."""

from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, coins, name_of
from duelhall_client.boards.seven_wonders_duel.selection import Selection, can_be_taken, starts, uses


def why_not_use(scene: DuelScene, item: str | None, verb: str) -> str | None:
    """`verb` is `build`, `discard` or `wonder`."""
    view = scene.view
    if uses(scene, item, verb):
        return None
    if view["draft"]:
        return "Choose a wonder to draft first."
    if starts(scene):
        return "First choose who starts, with 1 or 2."
    if view["decision"]:
        return "First choose one of the things on offer."
    if verb == "wonder" and (reason := _why_no_wonder(scene)):
        return reason
    if item is None or not any(slot and slot["card"] == item for slot in view["layout"]):
        return "Choose an uncovered card first, with ← →."
    if not can_be_taken(scene, item):
        return f"{name_of(scene, item)} is still covered."
    return _too_dear(scene, item)


def why_not_advance(scene: DuelScene, selection: Selection) -> str | None:
    if selection.wonder:
        return _too_dear(scene, selection.wonder)
    return why_not_use(scene, selection.item, "build")


def _why_no_wonder(scene: DuelScene) -> str | None:
    if any(action.startswith("wonder ") for action in scene.actions):
        return None
    city = scene.view["cities"][scene.near]
    unbuilt = [each["wonder"] for each in city["wonders"] if each["status"] == "unbuilt"]
    if not unbuilt:
        return "You have no wonder left to build."
    cheapest = min(city["prices"][wonder]["total"] for wonder in unbuilt)
    return f"Your cheapest wonder costs {coins(cheapest)}, and you have {city['coins']}."


def _too_dear(scene: DuelScene, item: str) -> str:
    city = scene.view["cities"][scene.near]
    total = city["prices"][item]["total"]
    return f"{name_of(scene, item)} costs {coins(total)}, and you have {city['coins']}."
