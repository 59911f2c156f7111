"""The two lines under the board: a move's preview, what the cursor is on, or what to do next."""

from collections.abc import Callable

from duelhall_client.boards.fitting import MESSAGE_CELLS, PREVIEW_CELLS, first_that_fits, fit
from duelhall_client.boards.splendor_duel import phrases
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.phrases import SplendorScene, lettered
from duelhall_client.boards.splendor_duel.recap import recap_of
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_protocol.events.wording import counted, jewel_name, jewel_noun, spelled
from duelhall_protocol.views.splendor_duel import Tokens


def _in_words_if_room(cells: int, line: Callable[[Callable[[Tokens], str]], str]) -> str:
    """`line` is given a way to write tokens: in words or, failing that, in the board's letters."""
    return first_that_fits(cells, line(spelled).rstrip(), line(lettered).rstrip())


def preview(scene: SplendorScene, draft: Draft) -> str:
    view, catalogue = scene.view, scene.catalogue
    side = view["sides"][scene.near]
    match draft.words:
        case ["take", *cells]:
            taken = spelled(phrases.tokens_on(scene, cells))
            return f"Take {taken}.{_overflow(scene, len(cells))}\n{_concession(scene, draft)}"
        case ["privilege", cell]:
            return f"Spend a privilege on the {phrases.board_of(scene)[cell]} at {cell}.\nYour turn goes on."
        case ["replenish"]:
            bag = first_that_fits(
                PREVIEW_CELLS,
                f"Replenish the board with {spelled(view['bag'])}.",
                f"Replenish the board with {counted(sum(view['bag'].values()), 'token')}.",
            )
            return f"{bag}\n{_concession(scene, draft)}"
        case ["reserve", cell, source]:
            keys = _keys(
                g="another gold" * (len(draft.variants) > 1), b="buy it" * bool(draft.listed("buy", source))
            )
            return f"Reserve {_source_name(scene, source)} and take the gold at {cell}.\n" + (
                f"{_overflow(scene, 1)}  {keys}".strip()
            )
        case ["buy", card, *gold]:
            jewel, ways = catalogue["jewels"][card], draft.variants
            way = "pay another way" if len(ways) > 1 else ""
            paid = phrases.paid_for(view["prices"][card], gold[1:])
            keys = _keys(g=way, r="reserve" * bool(draft.golds_for(card)))
            payment = _in_words_if_room(PREVIEW_CELLS, lambda write: f"Pay {write(paid)}.  {keys}")
            return f"Buy the {jewel_noun(jewel)}: {phrases.gains(catalogue, jewel)}.\n{payment}"
        case ["colour", colour]:
            bonuses = counted(side["bonuses"][colour], "bonus", "bonuses")
            points = counted(side["colour_points"][colour], "point")
            return f"Make the joker {colour}, for good.\nSo far you have {bonuses} and {points} in {colour}."
        case ["match", cell]:
            return f"Take the {phrases.board_of(scene)[cell]} at {cell}.{_overflow(scene, 1)}"
        case ["steal", kind]:
            return f"Steal 1 {kind} from {scene.label(scene.far)}.{_overflow(scene, 1)}"
        case ["royal", royal]:
            return f"Take this royal, worth {_royal(scene, royal)}"
        case _:
            more = phrases.excess_tokens(scene) - 1
            return f"Discard 1 {draft.words[1]}.\n{f'Then {more} more must go.' if more else ''}"


def _keys(**meanings: str) -> str:
    return "  ".join(f"{key}: {meaning}" for key, meaning in meanings.items() if meaning)


def _overflow(scene: SplendorScene, gained: int) -> str:
    excess = phrases.excess_tokens(scene) + gained
    return f" You will be {excess} over the limit." if excess > 0 else ""


def _concession(scene: SplendorScene, draft: Draft) -> str:
    concession = scene.view["concession"]
    if concession is None or draft.action not in concession["actions"]:
        return ""
    gain = "gains a privilege" if concession["source"] == "supply" else "takes one of your privileges"
    return f"{scene.label(scene.far)} {gain}."


def _source_name(scene: SplendorScene, source: str) -> str:
    jewel = scene.catalogue["jewels"].get(source)
    return f"the {jewel_noun(jewel)}" if jewel else f"the top level {source[-1]} card"


def _effect(scene: SplendorScene, ability: str | None) -> str:
    return scene.catalogue["abilities"][ability]["text"] if ability else ""


def _royal(scene: SplendorScene, royal: str) -> str:
    face = scene.catalogue["royals"][royal]
    return f"{counted(face['points'], 'point')}.\n{_effect(scene, face['ability'])}"


def caption(scene: SplendorScene, draft: Draft, cursor: Spot | None) -> str:
    text = _inspection(scene, draft, cursor) if cursor else None
    if text is None:
        news = phrases.stall_warning(scene) or recap_of(scene).text or _legend(scene)
        text = f"{news}\n{_guidance(scene, draft)}"
    return "\n".join(fit(line, MESSAGE_CELLS) for line in text.split("\n"))


def _legend(scene: SplendorScene) -> str:
    kinds = "  ".join(f"{phrases.LETTERS[kind]} {kind}" for kind in scene.catalogue["tokens"])
    return f"{kinds}  J joker"


def _guidance(scene: SplendorScene, draft: Draft) -> str:
    view = scene.view
    if view["phase"] == "over":
        return ""
    if not scene.actions:
        return f"{scene.label(view['mover'])} must {phrases.duty(scene)}. Arrows or a click inspect a card."
    if draft.options:
        return f"You must {phrases.duty(scene)}: choose with ← → or a click."
    if draft.is_spending:
        return "Pick any gem or pearl to spend a privilege on. Esc goes back."
    if draft.gold:
        return f"Now pick the card or deck to reserve with the gold at {draft.gold}."
    if list(scene.actions) == ["replenish"]:
        return "You can do nothing until you replenish the board: press f."
    return "Pick tokens in a line, or a card: arrows and Space, or click. Tab jumps."


def _inspection(scene: SplendorScene, draft: Draft, spot: Spot) -> str | None:
    match spot.kind:
        case "card":
            jewel = scene.catalogue["jewels"][spot.name]
            gains = phrases.gains(scene.catalogue, {**jewel, "ability": None})
            face = f"{jewel_name(jewel).capitalize()}: {gains}. {_effect(scene, jewel['ability'])}"
            offers = _offers(draft, spot.name)
            price = _in_words_if_room(
                MESSAGE_CELLS, lambda write: f"{_price(scene, spot.name, write)}  {offers}"
            )
            return f"{face}\n{price}"
        case "deck":
            size = scene.view["pyramid"][int(spot.name[-1]) - 1]["deck_size"]
            return (
                f"The level {spot.name[-1]} deck has {counted(size, 'card')}.\n"
                f"A card reserved from it is seen only by its owner.  {_offers(draft, spot.name)}"
            )
        case "royal":
            crowns = phrases.royal_crowns(scene.catalogue)
            return f"Royals are chosen at {crowns} crowns. This one is worth {_royal(scene, spot.name)}"
        case "button" if spot.name == "replenish":
            return f"Replenishing empties the bag onto the board.\nIt holds {spelled(scene.view['bag'])}."
    return None


def _offers(draft: Draft, source: str) -> str:
    return _keys(b="buy" * bool(draft.listed("buy", source)), r="reserve" * bool(draft.golds_for(source)))


def _price(scene: SplendorScene, card: str, write: Callable[[Tokens], str]) -> str:
    price = scene.view["prices"].get(card)
    if price is None:
        return f"Its printed cost is {write(scene.catalogue['jewels'][card]['cost'])}."
    cost, gold = f"Costs you {write(price['cost'])}.", sum(price["lacking"].values())
    if price["buyable"]:
        return f"{cost} You can afford it{f' with {gold} gold' if gold else ''}."
    if not price["shortfall"]:
        return f"{cost} A joker needs a bonus to copy."
    if price["shortfall"] < gold:
        return f"{cost} You are {price['shortfall']} short, even with gold."
    return cost if price["lacking"] == price["cost"] else f"{cost} You lack {write(price['lacking'])}."
