"""What a new player is told: a tip for each kind of decision, and for each rule as it first matters."""

from duelhall_client.boards.explanations import Tip
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene

_PICK = "Choose with ← →, and Enter sends."
_DRAFTS = {
    "rulebook": Tip(
        "draft",
        "Pick wonders now, and pay to build them later. Those that let you play again are strong.",
        _PICK,
    ),
    "pass": Tip(
        "secret draft",
        "Keep wonders now, and pay to build them later. Your opponent gets what you pass.",
        _PICK,
    ),
}
_DECISIONS = {
    "progress": Tip(
        "progress",
        "A pair of science symbols earns a progress token, which helps for the whole match.",
        _PICK,
    ),
    "library": Tip(
        "library", "The Great Library draws three tokens that nobody else can get. Keep one of them.", _PICK
    ),
    "destroy": Tip(
        "destroy",
        "Your opponent stops making what you destroy, and it becomes cheaper for you to buy.",
        _PICK,
    ),
    "revive": Tip(
        "revive", "The Mausoleum builds any discarded card for nothing, with all its effects.", _PICK
    ),
    "start": Tip(
        "start",
        "Going first gives you the pick of the uncovered cards, but may uncover a better one.",
        "1 goes first and 2 second. Enter sends.",
    ),
}
_TAKE = Tip(
    "take",
    "Take an uncovered card: build it, or discard it for coins.",
    "Choose with ← →, then b or d, then Enter. k explains the symbols.",
)
_TRADE = Tip(
    "trade",
    "Resources are never used up. You buy each one you lack for 2 coins, plus 1 for each that your "
    "opponent's brown and grey cards make.",
)
_WONDER = Tip(
    "wonder",
    "You can pay for a wonder. It uses up any uncovered card, so pick one that your opponent wants.",
    "Choose the card, then w.",
)
_CHAIN = Tip("chain", "A card here is free by a chain, because your city has the card that leads to it.")
_COLOURS = {
    "red": Tip(
        "military",
        "Each shield on a red card pushes the pawn one space. A lead scores points and loots coins, and a "
        "lead of 9 wins at once.",
    ),
    "green": Tip(
        "science",
        "Green cards have science symbols. A pair earns a progress token, and six different ones win.",
    ),
    "purple": Tip(
        "guild",
        "A purple card is a guild. It counts something in whichever city has more, and rewards its builder.",
    ),
}


def tips(scene: DuelScene) -> list[Tip]:
    view = scene.view
    if not scene.actions:
        return []
    if view["draft"]:
        return [_DRAFTS[view["draft"]["method"]]]
    if view["decision"]:
        return [_DECISIONS[view["decision"]["kind"]]]
    cards = [slot["card"] for slot in view["layout"] if slot and slot["card"] and slot["accessible"]]
    prices = [view["cities"][scene.near]["prices"][card] for card in cards]
    colours = {scene.catalogue["cards"][card]["colour"] for card in cards}
    suits = {
        _TAKE: True,
        _TRADE: any(price["trade"] for price in prices),
        _WONDER: any(action.startswith("wonder ") for action in scene.actions),
        _CHAIN: any(price["chain"] for price in prices),
        **{tip: colour in colours for colour, tip in _COLOURS.items()},
    }
    return [tip for tip, is_suited in suits.items() if is_suited]
