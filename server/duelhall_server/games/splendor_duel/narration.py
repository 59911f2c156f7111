"""What each viewer is told as the match goes on. A move has a sentence, `text`, and a phrase, `brief`.

A brief that names the event's `tokens` ends with them, so that a board can draw symbols in their place.
"""

from collections import Counter

from duelhall_protocol.events.wording import counted, jewel_name, jewel_title, royal_title, spelled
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
    TOKENS,
    level_of,
)
from duelhall_server.games.splendor_duel.state import Player

_TITLES = {
    **{card: jewel_title(face, ABILITIES) for card, face in JEWELS.items()},
    **{card: royal_title(face, ABILITIES) for card, face in ROYALS.items()},
}
_NAMES = {card: jewel_name(face) for card, face in JEWELS.items()}
_ONE = {kind: spelled({kind: 1}) for kind in TOKENS}


def title_of(card: str) -> str:
    """A handle is left as it is."""
    return _TITLES.get(card, card)


def dealt(first: Seat) -> Announcement:
    return to_all(f"The board and the pyramid are laid out. {who(first)} starts.", kind="deal", seat=first)


def gained_privilege(seat: Seat, source: str) -> Announcement:
    giver = "the supply" if source == "supply" else who(other(seat))
    text = f"{who(seat)} gains a privilege from {giver}."
    return to_all(text, kind="gain-privilege", seat=seat, source=source)


def spent_privilege(seat: Seat, cell: str, token: str) -> Announcement:
    text = f"{who(seat)} spends a privilege on the {token} at {cell}."
    brief = f"spent a privilege on {_ONE[token]}"
    return to_all(text, kind="privilege", seat=seat, cells=[cell], tokens=[token], mover=seat, brief=brief)


def replenished(seat: Seat, cells: list[str]) -> Announcement:
    text = f"{who(seat)} replenishes the board with {counted(len(cells), 'token')}."
    return to_all(text, kind="replenish", seat=seat, cells=cells, mover=seat, brief="replenished")


def took(seat: Seat, cells: list[str], tokens: list[str]) -> Announcement:
    taken = spelled(Counter(tokens))
    text, brief = f"{who(seat)} takes {taken} from {' '.join(cells)}.", f"took {taken}"
    return to_all(text, kind="take", seat=seat, cells=cells, tokens=tokens, mover=seat, brief=brief)


def _reservation(seat: Seat, cell: str, level: int, *, blind: bool) -> dict[str, object]:
    return {
        "kind": "reserve",
        "seat": seat,
        "cells": [cell],
        "tokens": [GOLD],
        "level": level,
        "blind": blind,
        "mover": seat,
    }


def reserved(seat: Seat, cell: str, card: str) -> Announcement:
    text = f"{who(seat)} reserves a {_TITLES[card]} and takes the gold at {cell}."
    facts = _reservation(seat, cell, JEWELS[card]["level"], blind=False)
    return to_all(text, **facts, card=card, brief=f"reserved a {_NAMES[card]}")


def reserved_blind(seat: Seat, cell: str, card: str) -> list[Announcement]:
    level = level_of(card)
    text = f"{who(seat)} reserves the top level {level} card and takes the gold at {cell}."
    facts, brief = _reservation(seat, cell, level, blind=True), f"reserved from the level {level} deck"
    return [
        to_seat(
            seat,
            f"{text} It is a {title_of(card)}, hidden from {who(other(seat))}.",
            **facts,
            card=card,
            brief=brief,
        ),
        to_others(seat, text, **facts, card=None, brief=brief),
    ]


def turned_up(card: str) -> Announcement:
    return to_all(f"A {_TITLES[card]} is turned up.", kind="turn-up", card=card)


def bought(seat: Seat, card: str, paid: Tokens, *, from_reserve: bool, was_blind: bool) -> Announcement:
    text = f"{who(seat)} buys a {'reserved ' if from_reserve else ''}{_TITLES[card]} for {spelled(paid)}."
    facts = {"card": card, "paid": paid, "from_reserve": from_reserve, "was_blind": was_blind}
    return to_all(text, kind="buy", seat=seat, **facts, mover=seat, brief=f"bought a {_NAMES[card]}")


def coloured(seat: Seat, joker: str, colour: str) -> Announcement:
    text, brief = f"{who(seat)} makes the joker {colour}.", f"made it {colour}"
    return to_all(text, kind="colour", seat=seat, card=joker, colour=colour, mover=seat, brief=brief)


def matched(seat: Seat, cell: str, token: str) -> Announcement:
    text, brief = f"{who(seat)} takes the matching {token} at {cell}.", f"took {_ONE[token]}"
    return to_all(text, kind="match", seat=seat, cells=[cell], tokens=[token], mover=seat, brief=brief)


def stole(seat: Seat, token: str) -> Announcement:
    text, brief = f"{who(seat)} steals {_ONE[token]} from {who(other(seat))}.", f"stole {_ONE[token]}"
    return to_all(text, kind="steal", seat=seat, tokens=[token], mover=seat, brief=brief)


def skipped(seat: Seat, decision: str) -> Announcement:
    missing = "nothing to steal" if decision == "steal" else "no matching token on the board"
    return to_all(f"There is {missing}.", kind="skip", seat=seat, decision=decision)


def chose_royal(seat: Seat, royal: str) -> Announcement:
    text = f"{who(seat)} takes a {_TITLES[royal]}."
    return to_all(text, kind="royal", seat=seat, card=royal, mover=seat, brief="won a royal")


def discarded(seat: Seat, token: str) -> Announcement:
    text, brief = f"{who(seat)} discards {_ONE[token]}.", f"discarded {_ONE[token]}"
    return to_all(text, kind="discard", seat=seat, tokens=[token], mover=seat, brief=brief)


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
