"""The components. Their order in `components.json` is the order in which a deck is handed to the shuffle.

The terrains, ratings and hand size here are the first edition's. See `editions.py` for those of a match.
"""

import json
from importlib.resources import files

from duelhall_protocol.views.dream_duel import Catalogue, Place, Power
from duelhall_server.games import is_handle

_COMPONENTS = json.loads(files(__package__).joinpath("components.json").read_text(encoding="utf-8"))

RATINGS: list[str] = _COMPONENTS["ratings"]
BEATS: dict[str, str] = _COMPONENTS["terrain_beats"]
HAND_SIZE: int = _COMPONENTS["hand_size"]
SPARKS: int = _COMPONENTS["sparks"]
CLAIMS_TO_WIN: int = _COMPONENTS["claims_to_win"]
MAX_CLASHES: int = _COMPONENTS["max_clashes"]

PLACES: dict[str, Place] = {
    place["id"]: {
        "name": place["name"],
        "copies": place["copies"],
        "terrain": place["terrain"],
        "power": place["power"],
        "ratings": {rating: place[rating] for rating in RATINGS},
    }
    for place in _COMPONENTS["places"]
}
DECK = [card for card, place in PLACES.items() for _ in range(place["copies"])]

TERRAIN_BONUS = 1
POWER_BONUS = {"phantom": 2, "twin": 3, "lost": 1}
VEILED_MARGIN = 2

POWERS: dict[str, Power] = {
    "impostor": {
        "brief": "Copy their rating",
        "text": "Your base becomes the opposing card's printed rating.",
    },
    "phantom": {"brief": "+2 to your total", "text": "+2 to your total."},
    "distorted": {
        "brief": "Use another rating",
        "text": "Your base becomes another of this card's ratings.",
    },
    "veiled": {"brief": "Draw if down by 1-2", "text": "A loss by 1 or 2 becomes a draw."},
    "twin": {"brief": "+3, discard its twin", "text": "+3, if you discard a second copy from your hand."},
    "marred": {"brief": "Cancel their power", "text": "Cancels the opposing power. Its costs stay paid."},
    "lost": {
        "brief": "Replay from discard, +1",
        "text": "Played from your discard at +1. It retires unless it wins.",
    },
}

CATALOGUE: Catalogue = {
    "ratings": RATINGS,
    "terrains": {
        terrain: {"symbol": _COMPONENTS["terrain_symbols"][terrain], "beats": beaten}
        for terrain, beaten in BEATS.items()
    },
    "powers": POWERS,
    "places": PLACES,
    "sparks": SPARKS,
    "claims_to_win": CLAIMS_TO_WIN,
    "max_clashes": MAX_CLASHES,
}


def name_of(card: str) -> str:
    return card if is_handle(card) else PLACES[card]["name"]
