"""What a viewer may know."""

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.splendor_duel import Catalogue, Concession, Price, Side, Tokens, View
from duelhall_server.games import is_handle
from duelhall_server.games.splendor_duel import components
from duelhall_server.games.splendor_duel.board import CELL_NAMES, conceding_takes
from duelhall_server.games.splendor_duel.components import JEWELS, LEVEL_CARDS, SIZE, level_of
from duelhall_server.games.splendor_duel.prices import price_of, prices_on_offer
from duelhall_server.games.splendor_duel.privileges import privilege_source
from duelhall_server.games.splendor_duel.state import Player, State
from duelhall_server.games.splendor_duel.victory import progress_of

CATALOGUE: Catalogue = {
    "colours": components.COLOURS,
    "tokens": components.TOKENS,
    "cells": [CELL_NAMES[start : start + SIZE] for start in range(0, len(CELL_NAMES), SIZE)],
    "spiral": [CELL_NAMES[cell] for cell in components.SPIRAL],
    "jewels": JEWELS,
    "royals": components.ROYALS,
    "abilities": components.ABILITIES,
    "token_limit": components.TOKEN_LIMIT,
    "reserve_limit": components.RESERVE_LIMIT,
    "royal_at_crowns": components.ROYAL_AT_CROWNS,
    "victory": components.VICTORY,
    "stalled_after_turns": components.STALLED_AFTER_TURNS,
}


def public_view(state: State) -> View:
    turns_played = state["turn"] - (state["phase"] != "over")
    return {
        "phase": state["phase"],
        "turn": state["turn"],
        "mover": state["mover"],
        "resolving": state["resolving"],
        "extra_turn": state["extra_turn"],
        "turns_without_purchase": max(turns_played - state["last_purchase_turn"], 0),
        "board": state["board"],
        "bag": _without_zeros(state["bag"]),
        "supply": state["supply"],
        "pyramid": [
            {"level": level, "deck_size": len(tier["deck"]), "cards": tier["cards"]}
            for level, tier in enumerate(state["pyramid"], start=1)
        ],
        "royals": state["royals"],
        "sides": [_side(player, is_own=False) for player in state["players"]],
        "prices": {},
        "concession": None,
    }


def private_fields(state: State, seat: Seat) -> dict[str, object]:
    own = state["players"][seat]
    fields: dict[str, object] = {"prices": _prices(state, own)}
    if any(reserved["blind"] for reserved in own["reserve"]):
        fields["sides"] = [_side(player, is_own=player is own) for player in state["players"]]
    if seat == state["mover"]:
        fields["concession"] = _concession(state)
    return fields


def _prices(state: State, player: Player) -> dict[str, Price]:
    """A handle could be any card of its level. Its owner's client keeps the price that it needs."""
    prices = prices_on_offer(state, player)
    for reserved in player["reserve"]:
        if is_handle(reserved["card"]):
            prices |= {card: price_of(player, card) for card in LEVEL_CARDS[level_of(reserved["card"])]}
    return prices


def _without_zeros(tokens: Tokens) -> Tokens:
    return {kind: count for kind, count in tokens.items() if count}


def _side(player: Player, *, is_own: bool) -> Side:
    return {
        "tokens": _without_zeros(player["tokens"]),
        "privileges": player["privileges"],
        "cards": player["cards"],
        "joker_colours": player["joker_colours"],
        "royals": player["royals"],
        "reserve": [
            {
                "level": level_of(reserved["card"]),
                "blind": reserved["blind"],
                "card": reserved["card"] if is_own or not reserved["blind"] else None,
            }
            for reserved in player["reserve"]
        ],
        "bonuses": player["bonuses"],
        "colour_points": player["colour_points"],
        "progress": progress_of(player),
    }


def _concession(state: State) -> Concession | None:
    source = privilege_source(state, other(state["mover"]))
    if state["phase"] != "action" or source is None:
        return None
    replenish = ["replenish"] if any(state["bag"].values()) else []
    return {
        "actions": replenish + conceding_takes(state["board"]),
        "source": "supply" if source == "supply" else "mover",
    }
