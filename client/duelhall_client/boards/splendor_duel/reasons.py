"""Why a key does nothing on the viewer's turn. The listed actions decide, and the view gives the words."""

from duelhall_client.boards.splendor_duel import phrases
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.phrases import SplendorScene
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_protocol.events.wording import counted


def _pending_decision(scene: SplendorScene, draft: Draft) -> str | None:
    return f"First you must {phrases.duty(scene)}." if draft.options else None


def why_not_buy(scene: SplendorScene, draft: Draft, source: str) -> str | None:
    if draft.listed("buy", source):
        return None
    if decision := _pending_decision(scene, draft):
        return decision
    if not source:
        return "Point at a card first. Tab jumps to the cards."
    if source not in scene.catalogue["jewels"]:
        return "A deck's top card can only be reserved."
    price = scene.view["prices"].get(source)
    if price is None:
        return "Your opponent has reserved this card."
    if not price["shortfall"]:
        return "A joker needs a bonus to copy, and you have none."
    return f"You are {counted(price['shortfall'], 'token')} short of this card."


def why_not_reserve(scene: SplendorScene, draft: Draft, source: str) -> str | None:
    if draft.golds_for(source):
        return None
    if general := _pending_decision(scene, draft) or _why_no_reserving(scene):
        return general
    if not source:
        return "Point at a card or a deck first. Tab jumps to the cards."
    return "This card is reserved already." if source in scene.catalogue["jewels"] else "This deck is empty."


def _why_no_reserving(scene: SplendorScene) -> str | None:
    limit = scene.catalogue["reserve_limit"]
    if len(scene.view["sides"][scene.near]["reserve"]) >= limit:
        return f"Your reserve is full: it holds {limit} cards."
    return None if "gold" in scene.view["board"] else "Reserving takes a gold, and the board has none."


def why_no_other_gold(scene: SplendorScene, draft: Draft) -> str | None:
    if len(draft.variants) > 1:
        return None
    if draft.verb == "buy":
        return "There is no other way to pay for this card."
    if draft.verb == "reserve":
        return "The board has no other gold."
    return _pending_decision(scene, draft) or "Choose a card to buy or reserve first."


def why_not_pick(scene: SplendorScene, draft: Draft, spot: Spot) -> str | None:
    if draft.options:
        return None if spot in draft.options else _pending_decision(scene, draft)
    match spot:
        case Spot("button", "replenish"):
            return (
                None if draft.listed("replenish") else "The bag is empty, so the board cannot be replenished."
            )
        case Spot("button", _):
            return None if draft.listed("privilege") else _why_no_privilege(scene)
        case Spot("cell", cell) if not (draft.listed("take", cell) or draft.listed("reserve", cell)):
            is_gold = phrases.board_of(scene).get(cell) == "gold"
            return _why_no_reserving(scene) if is_gold else "There is no token here."
        case Spot("card", card) if not draft.golds_for(card):
            return why_not_buy(scene, draft, card)
        case Spot("deck", deck):
            return why_not_reserve(scene, draft, deck)
        case Spot("royal", _):
            return "A royal is chosen only when your crowns earn one."
        case Spot("token", _) if draft.verb != "buy":
            return "Your tokens are picked only to pay gold in their place."
        case Spot("loot", _):
            return "Only a card's ability lets you steal a token."
    return None


def _why_no_privilege(scene: SplendorScene) -> str:
    if not scene.view["sides"][scene.near]["privileges"]:
        return "You have no privilege to spend."
    takeable = sum(token not in (None, "gold") for token in scene.view["board"])
    if not takeable:
        return "The board has no gem or pearl to take."
    if takeable == 1:
        return "Taking the last token would leave you with no move."
    return "A privilege cannot be spent after replenishing."
