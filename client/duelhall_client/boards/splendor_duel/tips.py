"""What a first solo match of Splendor Duel teaches."""

from duelhall_client.boards.explanations import Tip
from duelhall_client.boards.splendor_duel.phrases import SplendorScene

# Each is named after the verb of the actions that it teaches.
_TIPS = (
    Tip(
        "take",
        "Take up to 3 tokens that lie in a line, and save up for a card.",
        "Pick them with the arrows and Space, then Enter. k explains the symbols.",
    ),
    Tip(
        "buy",
        "You can buy a card. Its bonus takes a gem off every later cost, and 20 points win.",
        "Tab jumps to the cards. Press b on one marked ✓.",
    ),
    Tip(
        "reserve",
        "Reserving keeps a card for you, and is the only way to get gold, which pays for any token.",
        "Point at a card and press r.",
    ),
    Tip(
        "privilege",
        "A privilege buys any one gem or pearl on the board, and you still have your turn.",
        "Press p, then pick the token.",
    ),
    Tip(
        "replenish",
        "Before your move you may refill the board from the bag, but your rival gains a privilege.",
        "Press f to see where they go.",
    ),
    Tip(
        "colour",
        "A joker becomes a colour in which you have a bonus, for good. 10 points in one colour win.",
        "Choose with ← →, then Enter.",
    ),
    Tip(
        "match",
        "Your new card gives you one token of its colour from the board. A gap can break your rival's line.",
        "Choose with ← →, then Enter.",
    ),
    Tip(
        "steal",
        "You may steal any one of your rival's tokens but gold. Pearls are the scarcest.",
        "Choose with ← →, then Enter.",
    ),
    Tip(
        "royal",
        "Your 3rd and 6th crowns each earn a royal, with points and perhaps an ability. 10 crowns win.",
        "Choose with ← →, then Enter.",
    ),
    Tip(
        "discard",
        "A turn ends with at most 10 tokens. Give up the ones that you need least, one at a time.",
        "Choose with ← →, then Enter.",
    ),
)
_SPARE_GOLD = Tip(
    "gold",
    "You may pay gold in place of a token that you hold and want to keep.",
    "Choose the card, then press g to change the payment.",
)


def tips(scene: SplendorScene) -> list[Tip]:
    actions = [action.split() for action in scene.actions]
    verbs = {words[0] for words in actions}
    has_spare_gold = any(words[0] == "buy" and "gold" in words for words in actions)
    return [tip for tip in _TIPS if tip.kind in verbs] + [_SPARE_GOLD] * has_spare_gold
