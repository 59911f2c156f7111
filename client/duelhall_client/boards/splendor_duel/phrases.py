"""The names and short phrases that the board and the plain client share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from duelhall_client.boards.scene import Scene
from duelhall_protocol.events.wording import counted
from duelhall_protocol.views.splendor_duel import Catalogue, Jewel, Price, Royal, Tokens, View

SplendorScene: TypeAlias = Scene[View, Catalogue]

GOLD, PEARL, JOKER = "gold", "pearl", "joker"
LETTERS = {
    "white": "W",
    "blue": "U",
    "green": "G",
    "red": "R",
    "black": "K",
    PEARL: "P",
    GOLD: "$",
    JOKER: "J",
}


def lettered(tokens: Mapping[str, int]) -> str:
    """Tokens in the board's letters: `2R 1P`."""
    return " ".join(f"{count}{LETTERS[kind]}" for kind, count in tokens.items() if count) or "nothing"


def board_of(scene: SplendorScene) -> dict[str, str | None]:
    names = (name for row in scene.catalogue["cells"] for name in row)
    return dict(zip(names, scene.view["board"], strict=True))


def tokens_on(scene: SplendorScene, cells: Sequence[str]) -> Tokens:
    board = board_of(scene)
    return Counter(token for cell in cells if (token := board[cell]))


def paid_for(price: Price, kept: Sequence[str]) -> Tokens:
    """The tokens that a purchase costs. `kept` lists the held tokens that the buyer replaces with gold."""
    lacking = price["lacking"]
    paid = {kind: count - lacking.get(kind, 0) - kept.count(kind) for kind, count in price["cost"].items()}
    return {**paid, GOLD: sum(lacking.values()) + len(kept)}


def concedes(scene: SplendorScene, action: str) -> bool:
    concession = scene.view["concession"]
    return concession is not None and action in concession["actions"]


def excess_tokens(scene: SplendorScene) -> int:
    return sum(scene.view["sides"][scene.view["mover"]]["tokens"].values()) - scene.catalogue["token_limit"]


def gains(catalogue: Catalogue, jewel: Jewel) -> str:
    """What a card gives its buyer: `1 bonus, 2 points, steal`."""
    parts = [
        counted(count, *nouns)
        for count, *nouns in (
            (jewel["bonus_count"], "bonus", "bonuses"),
            (jewel["points"], "point", "points"),
            (jewel["crowns"], "crown", "crowns"),
        )
        if count
    ]
    return ", ".join(parts + _brief(catalogue, jewel["ability"]))


def royal_gains(catalogue: Catalogue, royal: Royal) -> str:
    return ", ".join([counted(royal["points"], "point"), *_brief(catalogue, royal["ability"])])


def _brief(catalogue: Catalogue, ability: str | None) -> list[str]:
    return [catalogue["abilities"][ability]["brief"]] if ability else []


def duty(scene: SplendorScene) -> str:
    """What the mover has to do now, as a phrase that completes "You must"."""
    return {
        "colour": "colour the joker",
        "match": "take a matching token",
        "steal": "steal a token",
        "royal": "choose a royal",
        "discard": f"discard {counted(excess_tokens(scene), 'token')}",
    }.get(scene.view["phase"], "take, reserve or buy")


def royal_crowns(catalogue: Catalogue) -> str:
    """How many crowns earn a royal: `3 and 6`."""
    return " and ".join(map(str, catalogue["royal_at_crowns"]))


def stall_warning(scene: SplendorScene) -> str:
    left = scene.catalogue["stalled_after_turns"] - scene.view["turns_without_purchase"]
    is_near = 0 < left <= scene.catalogue["stalled_after_turns"] // 5
    return f"A draw in {counted(left, 'turn')} unless a card is bought." if is_near else ""
