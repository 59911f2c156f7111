"""What each viewer is told as the match goes on."""

from collections import Counter

from duelhall_protocol.events.wording import counted, spelled
from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.splendor_duel import Tokens
from duelhall_server.games import Announcement, to_all, to_others, to_seat, who
from duelhall_server.games.splendor_duel.components import (
    ABILITIES,
    GOLD,
    JEWELS,
    ROYALS,
    STALLED_AFTER_TURNS,
)
from duelhall_server.games.splendor_duel.state import Player


def _title(card: str, points: int, crowns: int, ability: str | None) -> str:
    gains = [counted(count, noun) for count, noun in ((points, "point"), (crowns, "crown")) if count]
    if ability:
        gains.append(ABILITIES[ability]["brief"])
    return f"{card} ({', '.join(gains)})" if gains else card


_TITLES = {
    **{card: _title(card, face["points"], face["crowns"], face["ability"]) for card, face in JEWELS.items()},
    **{card: _title(card, face["points"], 0, face["ability"]) for card, face in ROYALS.items()},
}


def dealt(first: Seat) -> Announcement:
    return to_all(f"The board and the pyramid are laid out. {who(first)} starts.", kind="deal", seat=first)


def gained_privilege(seat: Seat, source: str) -> Announcement:
    giver = "the supply" if source == "supply" else who(other(seat))
    text = f"{who(seat)} gains a privilege from {giver}."
    return to_all(text, kind="gain-privilege", seat=seat, source=source)


def spent_privilege(seat: Seat, cell: str, token: str) -> Announcement:
    text = f"{who(seat)} spends a privilege on the {token} at {cell}."
    return to_all(text, kind="privilege", seat=seat, cells=[cell], tokens=[token])


def replenished(seat: Seat, cells: list[str]) -> Announcement:
    text = f"{who(seat)} replenishes the board with {counted(len(cells), 'token')}."
    return to_all(text, kind="replenish", seat=seat, cells=cells)


def took(seat: Seat, cells: list[str], tokens: list[str]) -> Announcement:
    text = f"{who(seat)} takes {spelled(Counter(tokens))} from {' '.join(cells)}."
    return to_all(text, kind="take", seat=seat, cells=cells, tokens=tokens)


def _reservation(seat: Seat, cell: str, level: int, *, blind: bool) -> dict[str, object]:
    return {
        "kind": "reserve",
        "seat": seat,
        "cells": [cell],
        "tokens": [GOLD],
        "level": level,
        "blind": blind,
    }


def reserved(seat: Seat, cell: str, card: str) -> Announcement:
    text = f"{who(seat)} reserves {_TITLES[card]} and takes the gold at {cell}."
    return to_all(text, **_reservation(seat, cell, JEWELS[card]["level"], blind=False), card=card)


def reserved_blind(seat: Seat, cell: str, card: str) -> list[Announcement]:
    level = JEWELS[card]["level"]
    text = f"{who(seat)} reserves the top level {level} card and takes the gold at {cell}."
    facts = _reservation(seat, cell, level, blind=True)
    return [
        to_seat(seat, f"{text} Only you see that it is {_TITLES[card]}.", **facts, card=card),
        to_others(seat, text, **facts, card=None),
    ]


def turned_up(card: str) -> Announcement:
    return to_all(f"{_TITLES[card]} is turned up.", kind="turn-up", card=card)


def bought(seat: Seat, card: str, paid: Tokens, *, from_reserve: bool) -> Announcement:
    text = f"{who(seat)} buys {'the reserved ' if from_reserve else ''}{_TITLES[card]} for {spelled(paid)}."
    return to_all(text, kind="buy", seat=seat, card=card, paid=paid, from_reserve=from_reserve)


def coloured(seat: Seat, joker: str, colour: str) -> Announcement:
    return to_all(
        f"{who(seat)} makes the joker {colour}.", kind="colour", seat=seat, card=joker, colour=colour
    )


def matched(seat: Seat, cell: str, token: str) -> Announcement:
    text = f"{who(seat)} takes the matching {token} at {cell}."
    return to_all(text, kind="match", seat=seat, cells=[cell], tokens=[token])


def stole(seat: Seat, token: str) -> Announcement:
    text = f"{who(seat)} steals 1 {token} from {who(other(seat))}."
    return to_all(text, kind="steal", seat=seat, tokens=[token])


def skipped(seat: Seat, decision: str) -> Announcement:
    missing = "nothing to steal" if decision == "steal" else "no matching token on the board"
    return to_all(f"There is {missing}.", kind="skip", seat=seat, decision=decision)


def chose_royal(seat: Seat, royal: str) -> Announcement:
    return to_all(f"{who(seat)} takes {_TITLES[royal]}.", kind="royal", seat=seat, card=royal)


def discarded(seat: Seat, token: str) -> Announcement:
    return to_all(f"{who(seat)} discards 1 {token}.", kind="discard", seat=seat, tokens=[token])


def plays_again(seat: Seat) -> Announcement:
    return to_all(f"{who(seat)} plays an extra turn.", kind="extra-turn", seat=seat)


def ended(outcome: Outcome, player: Player) -> Announcement:
    if outcome["winner"] is None:
        return to_all(f"Nobody has bought a card for {STALLED_AFTER_TURNS} turns: a draw.", kind="end")
    colour, points = max(player["colour_points"].items(), key=lambda entry: entry[1])
    feats = {
        "points": f"{player['points']} points",
        "crowns": f"{player['crowns']} crowns",
        "colour": f"{points} points in {colour}",
    }
    return to_all(f"{who(outcome['winner'])} wins with {feats[outcome['reason']]}.", kind="end")
