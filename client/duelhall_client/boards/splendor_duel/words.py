"""Splendor Duel in words."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from duelhall_client.boards.explanations import Section, Tip
from duelhall_client.boards.splendor_duel import phrases
from duelhall_client.boards.splendor_duel.phrases import SplendorScene
from duelhall_client.boards.splendor_duel.reference import key, reference
from duelhall_client.boards.splendor_duel.tips import tips
from duelhall_client.boards.words import ScoreRow, Words
from duelhall_protocol.events.wording import counted, jewel_title, royal_title, spelled
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.splendor_duel import Catalogue, Jewel, Price, Side, View


def _title(scene: SplendorScene, card: str) -> str:
    catalogue = scene.catalogue
    if card in catalogue["royals"]:
        return royal_title(catalogue["royals"][card], catalogue["abilities"])
    return jewel_title(catalogue["jewels"][card], catalogue["abilities"])


def _heading(scene: SplendorScene) -> str:
    view = scene.view
    if view["phase"] == "over":
        return f"The match ended on turn {view['turn']}."
    cause = f" for the {_title(scene, view['resolving'])}" if view["resolving"] else ""
    again = " An extra turn follows." if view["extra_turn"] else ""
    duty = f"{scene.label(view['mover'])} must {phrases.duty(scene)}{cause}."
    return f"Turn {view['turn']}. {duty}{again} {phrases.stall_warning(scene)}".rstrip()


def _board(scene: SplendorScene) -> list[str]:
    board, view = phrases.board_of(scene), scene.view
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
    lack = "hold none of that" if price["lacking"] == price["cost"] else f"lack {spelled(price['lacking'])}"
    covered = gold - price["shortfall"]
    return f"{discounted}. You {lack}{f', and your gold covers only {covered}' if covered else ''}."


def _card(scene: SplendorScene, card: str) -> str:
    jewel, price = scene.catalogue["jewels"][card], scene.view["prices"].get(card)
    standing = _standing(jewel, price) if price else "."
    return f"{_title(scene, card)}. Costs {spelled(jewel['cost'])}{standing}"


def _pyramid(scene: SplendorScene) -> list[str]:
    lines = []
    for tier in reversed(scene.view["pyramid"]):
        lines.append(f"Level {tier['level']}, with {tier['deck_size']} in the deck:")
        lines += [f"  A {_card(scene, card)}" for card in tier["cards"] if card]
    return [*lines, f"Royals: {_royals(scene, scene.view['royals']) or 'none left'}."]


def _royals(scene: SplendorScene, royals: Sequence[str]) -> str:
    return "; ".join(
        phrases.royal_gains(scene.catalogue, scene.catalogue["royals"][royal]) for royal in royals
    )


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
        lines.append(f"  Royals: {_royals(scene, side['royals'])}.")
    for reserved in side["reserve"]:
        card = _card(scene, reserved["card"]) if reserved["card"] else f"level {reserved['level']} card."
        lines.append(f"  Reserved{' in secret' if reserved['blind'] else ''}: a {card}")
    return lines


def _in_words(scene: SplendorScene, action: str) -> str:
    view = scene.view
    match action.split():
        case ["take" | "match", *cells]:
            return f"Take {spelled(phrases.tokens_on(scene, cells))} from {' '.join(cells)}"
        case ["privilege", cell]:
            return f"Spend a privilege on {spelled(phrases.tokens_on(scene, [cell]))} from {cell}"
        case ["replenish"]:
            return f"Replenish the board with {counted(sum(view['bag'].values()), 'token')}"
        case ["reserve", cell, source]:
            return f"Reserve {_source(scene, source)}, and take the gold at {cell}"
        case ["buy", card, *gold]:
            return (
                f"Buy {_source(scene, card)} for {spelled(phrases.paid_for(view['prices'][card], gold[1:]))}"
            )
        case ["colour", colour]:
            return f"Make the joker {colour}"
        case ["royal", royal]:
            return f"Take the {_title(scene, royal)}"
        case [verb, kind]:
            return f"{verb.capitalize()} 1 {kind}"
    return action


def _source(scene: SplendorScene, source: str) -> str:
    """A card or a deck to buy or reserve from, told apart from every other."""
    jewels = scene.catalogue["jewels"]
    if source not in jewels:
        return f"the top card of the level {source[-1]} deck"
    title = _title(scene, source)
    is_reserved = any(each["card"] == source for each in scene.view["sides"][scene.near]["reserve"])
    # Some jokers differ only in their cost.
    has_twin = any(card != source and _title(scene, card) == title for card in scene.view["prices"])
    cost = f" that costs {spelled(jewels[source]['cost'])}" if has_twin else ""
    return f"{'your reserved' if is_reserved else 'the'} {title}{cost}"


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

    def action_in_words(self, scene: SplendorScene, action: str) -> str:
        gift = f"  ({scene.label(scene.far)} gains a privilege)" if phrases.concedes(scene, action) else ""
        return _in_words(scene, action) + gift

    def key(self, catalogue: Catalogue) -> list[Section]:
        return key(catalogue)

    def reference(self, catalogue: Catalogue, scene: SplendorScene | None) -> list[Section]:
        return reference(catalogue, scene)

    def tips(self, scene: SplendorScene) -> list[Tip]:
        return tips(scene)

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
