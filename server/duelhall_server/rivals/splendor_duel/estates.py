"""What each card would add to an estate."""

from functools import lru_cache
from typing import NamedTuple

from duelhall_server.games.splendor_duel.components import (
    COLOURS,
    JEWELS,
    JOKER,
    PEARL,
    ROYAL_AT_CROWNS,
    ROYALS,
    VICTORY,
)
from duelhall_server.rivals.splendor_duel.distances import PLACES, shortfalls
from duelhall_server.rivals.splendor_duel.gems import FIELD, ONE, Gems, lacking, pack
from duelhall_server.rivals.splendor_duel.position import Estate

_COSTS = {card: pack(jewel["cost"]) for card, jewel in JEWELS.items()}
_COLOUR_PLACES: dict[str | None, int] = {colour: place for place, colour in enumerate(COLOURS)}
LEAST_ROYAL_POINTS = min(royal["points"] for royal in ROYALS.values())
NEAR_VICTORY = {"points": 16, "crowns": 8, "colour": 7}


class Gain(NamedTuple):
    """A card as one player sees it. The coarse stages of each race let many estates share a `Gain`."""

    card: int
    """Always 1, so that cards can be counted."""
    points: int
    crowns: int
    bonuses: int
    extra_turn: int
    other_ability: int
    price: int
    pearls: int
    wins: int
    nears_victory: int
    earns_royal: int
    points_by_stage: int
    crowns_by_stage: int
    colour_points_by_stage: int
    early_bonuses: int


class Offers(dict[str, Gain]):
    """An estate's gain from each card, worked out when first asked for."""

    def __init__(self, estate: Estate) -> None:
        self._estate = estate
        self.discount = sum(
            ONE[colour] * min(bonus, FIELD // 2)
            for colour, bonus in zip(COLOURS, estate.bonuses, strict=True)
        )
        self._prices = shortfalls(self.discount)
        self._earliness = max(3 - sum(estate.bonuses) // 4, 0)
        colours = [colour for colour, bonus in enumerate(estate.bonuses) if bonus]
        self._colours = {
            **_COLOUR_PLACES,
            JOKER: max(colours, key=estate.colour_points.__getitem__, default=None),
        }

    def need(self, card: str) -> Gems:
        return lacking(_COSTS[card], self.discount)

    def allows(self, card: str) -> bool:
        """A joker needs a bonus to copy."""
        return bool(self.discount) or JEWELS[card]["bonus"] != JOKER

    def after(self, card: str) -> Estate:
        """Before any royal. A joker joins the colour that has the most points."""
        return self._estate.adding(card, self._colours.get(JEWELS[card]["bonus"]))

    def __missing__(self, card: str) -> Gain:
        jewel, (_, colour_points, old_points, old_crowns) = JEWELS[card], self._estate
        points, crowns, ability = jewel["points"], jewel["crowns"], jewel["ability"]
        colour = self._colours.get(jewel["bonus"])
        old_colour = 0 if colour is None else colour_points[colour]
        new_crowns, new_colour = old_crowns + crowns, 0 if colour is None else old_colour + points
        earns_royal = crowns and any(old_crowns < due <= new_crowns for due in ROYAL_AT_CROWNS)
        new_points = old_points + points + earns_royal * LEAST_ROYAL_POINTS
        self[card] = gain = Gain(
            1,
            points,
            crowns,
            jewel["bonus_count"],
            ability == "extra_turn",
            ability not in (None, "extra_turn"),
            self._prices[PLACES[card]],
            PEARL in jewel["cost"],
            new_points >= VICTORY["points"]
            or new_crowns >= VICTORY["crowns"]
            or new_colour >= VICTORY["colour"],
            old_points < NEAR_VICTORY["points"] <= new_points
            or old_crowns < NEAR_VICTORY["crowns"] <= new_crowns
            or old_colour < NEAR_VICTORY["colour"] <= new_colour,
            earns_royal,
            points * (old_points // 4),
            crowns * (old_crowns // 2),
            points * (old_colour // 2),
            jewel["bonus_count"] * self._earliness,
        )
        return gain


offers_to = lru_cache(maxsize=2_000)(Offers)
