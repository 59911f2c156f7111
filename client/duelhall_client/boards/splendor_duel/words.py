"""Splendor Duel in words."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from duelhall_client.boards.splendor_duel import terms
from duelhall_client.boards.splendor_duel.terms import SplendorScene
from duelhall_client.boards.words import ScoreRow, Words
from duelhall_protocol.events.wording import counted, spelled
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.splendor_duel import Catalogue, Jewel, Price, Side, View


def _heading(scene: SplendorScene) -> str:
    view = scene.view
    if view["phase"] == "over":
        return f"The match ended on turn {view['turn']}."
    cause = f" for {view['resolving']}" if view["resolving"] else ""
    again = " An extra turn follows." if view["extra_turn"] else ""
    duty = f"{scene.label(view['mover'])} must {terms.duty(scene)}{cause}."
    return f"Turn {view['turn']}. {duty}{again} {terms.stall_warning(scene)}".rstrip()


def _board(scene: SplendorScene) -> list[str]:
    board, view = terms.board_of(scene), scene.view
    return [
        "The board:",
        *(
            "  " + ", ".join(f"{cell} {board[cell] or 'empty'}" for cell in row)
            for row in scene.catalogue["cells"]
        ),
        f"In the bag: {spelled(view['bag'])}. Privileges in the supply: {view['supply']}.",
    ]


def _standing(jewel: Jewel, price: Price) -> str:
    discounted = "" if price["cost"] == jewel["cost"] else f", for you {spelled(price['cost'])}"
    gold = sum(price["lacking"].values())
    if price["buyable"]:
        return f"{discounted}. You can buy it{f' with {gold} gold' if gold else ''}."
    if not price["shortfall"]:
        return f"{discounted}. You need a bonus first."
    lacking = "it all" if price["lacking"] == price["cost"] else spelled(price["lacking"])
    after_gold = f", {price['shortfall']} short after gold" if price["shortfall"] < gold else ""
    return f"{discounted}. You lack {lacking}{after_gold}."


def _card(scene: SplendorScene, card: str) -> str:
    jewel, price = scene.catalogue["jewels"][card], scene.view["prices"].get(card)
    standing = _standing(jewel, price) if price else "."
    return f"{card}: {terms.gains(scene.catalogue, jewel)}. Costs {spelled(jewel['cost'])}{standing}"


def _pyramid(scene: SplendorScene) -> list[str]:
    lines = []
    for tier in reversed(scene.view["pyramid"]):
        lines.append(f"Level {tier['level']}, with {tier['deck_size']} in the deck:")
        lines += [f"  {_card(scene, card)}" for card in tier["cards"] if card]
    royals = [f"{royal} ({_royal(scene, royal)})" for royal in scene.view["royals"]]
    return [*lines, f"Royals: {', '.join(royals) or 'none left'}."]


def _royal(scene: SplendorScene, royal: str) -> str:
    return terms.royal_gains(scene.catalogue, scene.catalogue["royals"][royal])


def _side(scene: SplendorScene, seat: Seat) -> list[str]:
    side, goal = scene.view["sides"][seat], scene.catalogue["victory"]
    progress, held = side["progress"], sum(side["tokens"].values())
    lines = [
        f"{scene.heading(seat)}: "
        f"points {progress['points']} of {goal['points']}, crowns {progress['crowns']} of {goal['crowns']}, "
        f"best colour {progress['colour']} of {goal['colour']}, privileges {side['privileges']}.",
        f"  Tokens, {held} of {scene.catalogue['token_limit']}: {spelled(side['tokens'])}.",
    ]
    if any(side["bonuses"].values()):
        lines.append(f"  Bonuses: {spelled(side['bonuses'])}.")
    if progress["colour"]:
        lines.append(f"  Points by colour: {spelled(side['colour_points'])}.")
    if side["royals"]:
        lines.append(f"  Royals: {', '.join(side['royals'])}.")
    for reserved in side["reserve"]:
        card = _card(scene, reserved["card"]) if reserved["card"] else f"a level {reserved['level']} card."
        lines.append(f"  Reserved{' in secret' if reserved['blind'] else ''}: {card}")
    return lines


class SplendorDuelWords(Words[View, Catalogue]):
    endings: ClassVar[Mapping[str, str]] = {
        "points": "on prestige points",
        "crowns": "on crowns",
        "colour": "on points in one colour",
        "stalled": "because nobody is buying cards",
    }
    score_label = "Prestige points"

    def position(self, scene: SplendorScene) -> list[str]:
        return [
            _heading(scene),
            *_board(scene),
            *_pyramid(scene),
            *_side(scene, scene.far),
            *_side(scene, scene.near),
        ]

    def note(self, scene: SplendorScene, action: str) -> str:
        gift = f"; {scene.label(scene.far)} gains a privilege" if terms.concedes(scene, action) else ""
        match action.split():
            case ["take" | "privilege" | "match", *cells]:
                return spelled(terms.tokens_on(scene, cells)) + gift
            case ["replenish"]:
                return counted(sum(scene.view["bag"].values()), "token") + gift
            case ["buy", card, *gold]:
                return f"pay {spelled(terms.paid_for(scene.view['prices'][card], gold[1:]))}"
            case ["royal", royal]:
                return _royal(scene, royal)
        return ""

    def has_secrets(self, scene: SplendorScene) -> bool:
        return any(
            reserved["blind"] and reserved["card"]
            for side in scene.view["sides"]
            for reserved in side["reserve"]
        )

    def score_rows(self, scene: SplendorScene) -> list[ScoreRow]:
        first, second = scene.view["sides"]

        def row(label: str, count: Callable[[Side], int]) -> ScoreRow:
            return ScoreRow(label, (str(count(first)), str(count(second))))

        def colour_row(colour: str) -> ScoreRow:
            return row(f"Points in {colour}", lambda side: side["colour_points"][colour])

        def from_royals(side: Side) -> int:
            return sum(scene.catalogue["royals"][royal]["points"] for royal in side["royals"])

        def colourless(side: Side) -> int:
            return side["progress"]["points"] - sum(side["colour_points"].values()) - from_royals(side)

        return [
            row("Cards bought", lambda side: len(side["cards"])),
            row("Crowns", lambda side: side["progress"]["crowns"]),
            *map(colour_row, scene.catalogue["colours"]),
            row("Points in no colour", colourless),
            row("Points from royals", from_royals),
        ]


WORDS = SplendorDuelWords()
