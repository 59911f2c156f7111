"""The components. Their order in `components.json` is the order in which they are handed to a shuffle."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from duelhall_protocol.views.seven_wonders_duel import Card, Catalogue, Effect, Face, Place, Wonder, Zone
from duelhall_server.games import is_handle, pile_of
from duelhall_server.games.seven_wonders_duel.wording import describe, listed

_DATA = json.loads(files(__package__).joinpath("components.json").read_text(encoding="utf-8"))
_CONSTANTS: dict[str, int] = _DATA["constants"]

STARTING_COINS = _CONSTANTS["starting_coins"]
DISCARD_BASE_COINS = _CONSTANTS["discard_base_coins"]
TRADE_BASE_PRICE = _CONSTANTS["trade_base_price"]
COINS_PER_POINT = _CONSTANTS["coins_per_point"]
TOKENS_ON_BOARD = _CONSTANTS["progress_tokens_on_board"]
CARDS_LEFT_OUT = _CONSTANTS["cards_removed_per_age"]
GUILDS_IN_PLAY = _CONSTANTS["guilds_in_play"]
BATCH_SIZE = _CONSTANTS["wonders_per_draft_batch"]
MAX_WONDERS_BUILT = _CONSTANTS["max_wonders_built"]
SYMBOLS_TO_WIN = _CONSTANTS["symbols_for_science_win"]

RESOURCES: list[str] = _DATA["resources"]
ZONES: list[Zone] = _DATA["military"]["zones"]
CAPITAL_LEAD: int = _DATA["military"]["capital_lead"]
AGE_NAMES = {1: "Age I", 2: "Age II", 3: "Age III"}
LAST_AGE = max(AGE_NAMES)

PRESET_WONDERS = (
    ("pyramids", "great_lighthouse", "temple_of_artemis", "statue_of_zeus"),
    ("circus_maximus", "piraeus", "appian_way", "colossus"),
)
"""Of the first player, then of the second."""


def _face(entry: dict[str, Any]) -> Face:
    return {"name": entry["name"], "effects": entry["effects"], "text": describe(entry["effects"])}


_CHAINS = {card["chain_from"]: card["id"] for card in _DATA["cards"] if card["chain_from"]}

CARDS: dict[str, Card] = {
    card["id"]: {
        **_face(card),
        "age": card["age"],
        "colour": card["colour"],
        "coin_cost": card["coin_cost"],
        "resource_cost": card["resource_cost"],
        "chain_from": card["chain_from"],
        "chain_to": _CHAINS.get(card["id"]),
    }
    for card in _DATA["cards"]
}
WONDERS: dict[str, Wonder] = {
    wonder["id"]: {**_face(wonder), "resource_cost": wonder["resource_cost"]} for wonder in _DATA["wonders"]
}
PROGRESS_TOKENS: dict[str, Face] = {token["id"]: _face(token) for token in _DATA["progress_tokens"]}
FACES: dict[str, Face] = {**CARDS, **WONDERS, **PROGRESS_TOKENS}

COLOUR_OF = {card: face["colour"] for card, face in CARDS.items()}
GUILDS = [card for card in CARDS if COLOUR_OF[card] == "purple"]
GUILD_PILE = "guilds"
AGE_CARDS = {
    age: [card for card, face in CARDS.items() if face["age"] == age and card not in GUILDS]
    for age in AGE_NAMES
}

EFFECTS: dict[str, dict[str, Effect]] = {}
"""By kind, then by the card, wonder or token that has it. None has two of one kind."""
for _item, _each in FACES.items():
    for _effect in _each["effects"]:
        EFFECTS.setdefault(_effect["kind"], {})[_item] = _effect

LAYOUTS: dict[int, list[Place]] = {
    int(age): [
        {
            "row": slot["row"],
            "x": slot["x"],
            "dealt_face_up": slot["face_up"],
            "covered_by": slot["covered_by"],
        }
        for slot in slots
    ]
    for age, slots in _DATA["layouts"].items()
}

CATALOGUE: Catalogue = {
    "resources": RESOURCES,
    "colours": _DATA["colours"],
    "science_symbols": _DATA["science_symbols"],
    "cards": CARDS,
    "wonders": WONDERS,
    "progress_tokens": PROGRESS_TOKENS,
    "layouts": list(LAYOUTS.values()),
    "military_zones": ZONES,
    "capital_lead": CAPITAL_LEAD,
    "symbols_to_win": SYMBOLS_TO_WIN,
}


def name_of(item: str) -> str:
    return item if is_handle(item) else FACES[item]["name"]


def names_of(items: Iterable[str], conjunction: str = "and") -> str:
    return listed([name_of(item) for item in items], conjunction)


def is_guild(card: str) -> bool:
    """A guild's back shows it, so it is known of a handle too."""
    return COLOUR_OF[card] == "purple" if card in COLOUR_OF else pile_of(card) == GUILD_PILE
