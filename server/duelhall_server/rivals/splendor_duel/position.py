"""A small immutable copy of the state, which a search can branch far faster than the referee's own."""

from random import Random
from typing import NamedTuple, TypeAlias

from duelhall_server.games.splendor_duel.components import COLOURS, GOLD, JEWELS, TOKENS, VICTORY
from duelhall_server.games.splendor_duel.state import Player, State, face_up, mover, opponent
from duelhall_server.rivals.splendor_duel.gems import Gems, pack
from duelhall_server.rivals.splendor_duel.grid import Grid

DrawOrder: TypeAlias = tuple[tuple[str, int], ...]
"""Every token, numbered within its kind. A bag gives up its lowest numbers in this order."""

_NUMBERED_TOKENS = tuple((kind, number) for kind, total in TOKENS.items() for number in range(total))


def mixed_bag(rng: Random) -> DrawOrder:
    return tuple(rng.sample(_NUMBERED_TOKENS, len(_NUMBERED_TOKENS)))


class Estate(NamedTuple):
    """What a player's bought cards add up to. The tuples follow `COLOURS`."""

    bonuses: tuple[int, ...]
    colour_points: tuple[int, ...]
    points: int
    crowns: int

    @property
    def wins(self) -> bool:
        return (
            self.points >= VICTORY["points"]
            or self.crowns >= VICTORY["crowns"]
            or max(self.colour_points) >= VICTORY["colour"]
        )

    def adding(self, card: str, colour: int | None) -> "Estate":
        jewel = JEWELS[card]
        bonuses, colour_points = list(self.bonuses), list(self.colour_points)
        if colour is not None:
            bonuses[colour] += jewel["bonus_count"]
            colour_points[colour] += jewel["points"]
        return Estate(
            tuple(bonuses), tuple(colour_points), self.points + jewel["points"], self.crowns + jewel["crowns"]
        )

    def plus_points(self, points: int) -> "Estate":
        return Estate(self.bonuses, self.colour_points, self.points + points, self.crowns)


class Hand(NamedTuple):
    gems: Gems
    gold: int
    privileges: int
    reserve: tuple[str, ...]
    estate: Estate

    @classmethod
    def of(cls, player: Player) -> "Hand":
        estate = Estate(
            tuple(player["bonuses"][colour] for colour in COLOURS),
            tuple(player["colour_points"][colour] for colour in COLOURS),
            player["points"],
            player["crowns"],
        )
        reserve = tuple(reserved["card"] for reserved in player["reserve"])
        return cls(pack(player["tokens"]), player["tokens"][GOLD], player["privileges"], reserve, estate)

    def plus(self, gems: Gems = 0, privileges: int = 0) -> "Hand":
        return Hand(self.gems + gems, self.gold, self.privileges + privileges, self.reserve, self.estate)


class Cards(NamedTuple):
    pyramid: tuple[str, ...]
    royals: tuple[str, ...]

    def without(self, card: str) -> "Cards":
        """Its slot stays empty, so that no plan counts on a card that nobody has seen."""
        slot = self.pyramid.index(card)
        return Cards(self.pyramid[:slot] + self.pyramid[slot + 1 :], self.royals)


class Position(NamedTuple):
    seat: int
    """The mover's. A winner stays the mover."""
    mover: Hand
    opponent: Hand
    grid: Grid
    cards: Cards
    draw_order: DrawOrder

    @classmethod
    def of(cls, state: State, draw_order: DrawOrder = _NUMBERED_TOKENS) -> "Position":
        return cls(
            state["mover"],
            Hand.of(mover(state)),
            Hand.of(opponent(state)),
            Grid.of(state["board"]),
            Cards(tuple(face_up(state)), tuple(state["royals"])),
            draw_order,
        )
