"""The components. Their order in `components.json` is the order in which they are handed to a shuffle."""

import json
from importlib.resources import files

from duelhall_protocol.views.splendor_duel import Ability, Jewel, Progress, Royal, Tokens
from duelhall_server.games import pile_of

_COMPONENTS = json.loads(files(__package__).joinpath("components.json").read_text(encoding="utf-8"))

PEARL, GOLD, JOKER = "pearl", "gold", "joker"
COLOURS: list[str] = _COMPONENTS["gem_colours"]
TOKENS: Tokens = _COMPONENTS["tokens"]
PRIVILEGES: int = _COMPONENTS["privileges"]
TOKEN_LIMIT: int = _COMPONENTS["limits"]["tokens_held"]
RESERVE_LIMIT: int = _COMPONENTS["limits"]["reserved_cards"]
ROYAL_AT_CROWNS: list[int] = _COMPONENTS["royal_at_crowns"]
SIZE: int = _COMPONENTS["board"]["rows"]
SPIRAL: list[int] = _COMPONENTS["board"]["spiral"]
FACE_UP: dict[int, int] = {level["level"]: level["face_up"] for level in _COMPONENTS["levels"]}
VICTORY: Progress = {
    "points": _COMPONENTS["victory"]["points"],
    "crowns": _COMPONENTS["victory"]["crowns"],
    "colour": _COMPONENTS["victory"]["points_in_one_colour"],
}
# The referee's own policy: by the rulebook, two players can take and discard for ever.
STALLED_AFTER_TURNS = 100

JEWELS: dict[str, Jewel] = {card.pop("id"): card for card in _COMPONENTS["jewel_cards"]}
LEVEL_CARDS = {
    level: [card for card, jewel in JEWELS.items() if jewel["level"] == level] for level in FACE_UP
}
ROYALS: dict[str, Royal] = {card.pop("id"): card for card in _COMPONENTS["royal_cards"]}
DECK_LEVELS = {f"deck-{level}": level for level in FACE_UP}

ABILITIES: dict[str, Ability] = {
    "extra_turn": {"brief": "extra turn", "text": "Play another turn after this one."},
    "take_matching": {"brief": "take token", "text": "Take a token of this card's colour from the board."},
    "take_privilege": {"brief": "privilege", "text": "Gain a privilege."},
    "steal": {"brief": "steal", "text": "Take a gem or a pearl from your opponent."},
}


def pile_name(level: int) -> str:
    return f"level-{level}"


def level_of(card: str) -> int:
    """A card's back shows its level, so a handle has one too."""
    return JEWELS[card]["level"] if card in JEWELS else _PILE_LEVELS[pile_of(card)]


_PILE_LEVELS = {pile_name(level): level for level in FACE_UP}


def spread(tokens: Tokens) -> list[str]:
    """One entry for each token."""
    return [kind for kind in TOKENS for _ in range(tokens.get(kind, 0))]
