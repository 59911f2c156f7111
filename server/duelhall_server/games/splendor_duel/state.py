"""The whole truth of a match.

Only two things in it are secret: the cards in each `Tier.deck` with their order, and the `card` of a blind
reserve. The bag has no order until a replenish shuffles it.
"""

from typing import TypedDict

from duelhall_protocol.frames import Outcome
from duelhall_protocol.views.splendor_duel import Phase, Tokens
from duelhall_server.games import is_handle
from duelhall_server.games.splendor_duel.board import Board
from duelhall_server.games.splendor_duel.components import COLOURS, JEWELS, JOKER, ROYALS, TOKENS


class Reserved(TypedDict):
    card: str
    blind: bool
    """Taken from a deck, so that only its owner knows the card. Everyone knows its level."""


class Player(TypedDict):
    tokens: Tokens
    """Every kind, even at 0."""
    privileges: int
    reserve: list[Reserved]
    """In the order reserved."""
    cards: list[str]
    """The jewel cards, in the order bought."""
    joker_colours: dict[str, str]
    royals: list[str]

    # Running totals of `cards`, `joker_colours` and `royals`, since every price and every view needs them.
    bonuses: dict[str, int]
    colour_points: dict[str, int]
    points: int
    crowns: int


class Tier(TypedDict):
    deck: list[str]
    """Face down, top first."""
    cards: list[str | None]
    """The face-up slots."""


class State(TypedDict):
    players: list[Player]
    board: Board
    """The token on each cell, row by row."""
    bag: Tokens
    """Every kind, even at 0."""
    pyramid: list[Tier]
    """Level 1 first."""
    royals: list[str]
    """Those that nobody has taken."""
    supply: int
    """The privileges that neither player holds."""
    replenishes: int
    """How many there have been, which names the next one's shuffle."""
    turn: int
    """From 1, counting both players' turns and extra turns."""
    last_purchase_turn: int
    """0 before the first purchase."""
    mover: int
    phase: Phase
    has_replenished: bool
    """In this turn."""
    resolving: str | None
    """The card just bought, or the royal just taken, while its effects are carried out."""
    royal_due: bool
    """This turn's purchase earned a royal that has not been chosen yet."""
    extra_turn: bool
    outcome: Outcome | None


def new_player() -> Player:
    return {
        "tokens": dict.fromkeys(TOKENS, 0),
        "privileges": 0,
        "reserve": [],
        "cards": [],
        "joker_colours": {},
        "royals": [],
        "bonuses": dict.fromkeys(COLOURS, 0),
        "colour_points": dict.fromkeys(COLOURS, 0),
        "points": 0,
        "crowns": 0,
    }


def mover(state: State) -> Player:
    return state["players"][state["mover"]]


def opponent(state: State) -> Player:
    return state["players"][1 - state["mover"]]


def tier_of(state: State, level: int) -> Tier:
    return state["pyramid"][level - 1]


def face_up(state: State) -> list[str]:
    first, second, third = state["pyramid"]
    return list(filter(None, first["cards"] + second["cards"] + third["cards"]))


def on_offer(state: State, player: Player) -> list[str]:
    """The cards that a player may buy, given the tokens. One that is still a handle is not among them."""
    return face_up(state) + [each["card"] for each in player["reserve"] if not is_handle(each["card"])]


def add_jewel(player: Player, card: str) -> None:
    jewel = JEWELS[card]
    player["cards"].append(card)
    player["points"] += jewel["points"]
    player["crowns"] += jewel["crowns"]
    if jewel["bonus"] and jewel["bonus"] != JOKER:
        _count_in_colour(player, card, jewel["bonus"])


def colour_joker(player: Player, card: str, colour: str) -> None:
    player["joker_colours"][card] = colour
    _count_in_colour(player, card, colour)


def _count_in_colour(player: Player, card: str, colour: str) -> None:
    player["bonuses"][colour] += JEWELS[card]["bonus_count"]
    player["colour_points"][colour] += JEWELS[card]["points"]


def add_royal(player: Player, royal: str) -> None:
    player["royals"].append(royal)
    player["points"] += ROYALS[royal]["points"]
