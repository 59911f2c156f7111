"""What differs between the editions: each card's terrain and ratings, and the size of a hand."""

import json
from dataclasses import dataclass
from importlib.resources import files
from string import Template

from duelhall_protocol.views.dream_duel import Catalogue, Place
from duelhall_server.games import Options
from duelhall_server.games.dream_duel.cards import CATALOGUE, HAND_SIZE, PLACES, RATINGS

_GUIDE = Template(files(__package__).joinpath("guide.md").read_text(encoding="utf-8"))
_IN_WORDS = {4: "four", 5: "five"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    places: dict[str, Place]
    hand_size: int


def _read(name: str) -> Edition:
    design = json.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
    places: dict[str, Place] = {
        card: {**PLACES[card], "terrain": face["terrain"], "ratings": {each: face[each] for each in RATINGS}}
        for card, face in design["places"].items()
    }
    return Edition(places=places, hand_size=design["hand_size"])


FIRST = "1"
EDITIONS = {
    FIRST: Edition(places=PLACES, hand_size=HAND_SIZE),
    "2": _read("second_edition.json"),
}


def edition_name(options: Options) -> str:
    return options.get("edition", FIRST)


def _catalogue(name: str, edition: Edition) -> Catalogue:
    if name == FIRST:
        return CATALOGUE
    return {**CATALOGUE, "places": edition.places, "edition": name, "hand_size": edition.hand_size}


# A released client in a sealed match compares these with its own, so the first edition's may never change.
CATALOGUES = {name: _catalogue(name, edition) for name, edition in EDITIONS.items()}
GUIDES = {name: _GUIDE.substitute(hand_size=_IN_WORDS[each.hand_size]) for name, each in EDITIONS.items()}
