"""Dream Duel in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from duelhall_client.boards.dream_duel.phrases import (
    FIRST_EDITION,
    DreamScene,
    clashes_of,
    edition_note,
    face_of,
)
from duelhall_client.boards.dream_duel.reference import key, reference
from duelhall_client.boards.dream_duel.tips import tips
from duelhall_client.boards.explanations import OptionWords, Section, Tip
from duelhall_client.boards.moves import moves_in
from duelhall_client.boards.words import ScoreRow, Words
from duelhall_protocol.events.dream_duel import MOVE_KINDS
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import printable
from duelhall_protocol.views.dream_duel import Catalogue, Clash, View


def own_lock(scene: DreamScene) -> str:
    """The lock in the view, in the words of the event that told the viewer of it."""
    has = f"{scene.label(scene.near)} has" if scene.is_plain else "You have"
    for move in reversed(moves_in(scene.history, MOVE_KINDS)):
        if move.mover == scene.viewer and move.event["kind"] == "lock":
            return printable(f"{has} {move.brief}." if move.brief else move.event["text"])
    # A shared terminal leaves private events out of the history while both players can see it.
    return f"{has} locked a card."


def clash_verdict(scene: DreamScene, clash: Clash) -> str:
    """The heading of the panel that shows the view's `last_clash`."""
    if clash["winner"] is None:
        return "Veiled turns the loss into a draw" if clash["veiled"] else "A draw"
    card = scene.catalogue["places"][clash["cards"][clash["winner"]]["card"]]
    return f"{scene.does(clash['winner'], 'claim')} {card['name']}"


def _pile(scene: DreamScene, cards: Sequence[str]) -> str:
    places = scene.catalogue["places"]
    counted = Counter(places[card]["name"] for card in cards)
    return (
        ", ".join(name if count == 1 else f"{count} of {name}" for name, count in counted.items()) or "empty"
    )


def _side(scene: DreamScene, seat: Seat) -> str:
    side = scene.view["sides"][seat]
    who = scene.heading(seat)
    locked = " Locked." if side["locked"] else ""
    claimed = f" ({_pile(scene, side['claims'])})" if side["claims"] else ""
    retired = f" Retired: {_pile(scene, side['retired'])}." if side["retired"] else ""
    return (
        f"{who}: claims {len(side['claims'])} of {scene.catalogue['claims_to_win']}{claimed}, "
        f"Sparks {side['sparks']}. Discard: {_pile(scene, side['discard'])}.{retired}{locked}"
    )


def _card(scene: DreamScene, card: str, copies: int) -> str:
    place = scene.catalogue["places"][card]
    return f"  {place['name']}{f', {copies} copies' if copies > 1 else ''}: {face_of(scene.catalogue, place)}"


class DreamDuelWords(Words[View, Catalogue]):
    options: ClassVar[Mapping[tuple[str, str], OptionWords]] = {
        ("edition", "1"): OptionWords("first edition", "The original cards, and a hand of five."),
        ("edition", "2"): OptionWords(
            "second edition", "Rebalanced cards and a hand of four, for fewer draws."
        ),
    }
    implied_options: ClassVar[Mapping[str, str]] = {"edition": FIRST_EDITION}
    preferred_options: ClassVar[Mapping[str, str]] = {"edition": "2"}
    endings: ClassVar[Mapping[str, str]] = {
        "five-claims": "with five claims",
        "twelve-clashes": "after twelve clashes",
    }
    score_label = "Claims"

    def position(self, scene: DreamScene) -> list[str]:
        view, catalogue = scene.view, scene.catalogue
        heading = f"Clash {view['clash']} of {catalogue['max_clashes']}."
        if view["called"]:
            heading += f" The called rating is {view['called'].title()}."
        elif view["phase"] == "call":
            barred = f" {view['barred'].title()} is barred." if view["barred"] else ""
            heading += f" {scene.does(view['caller'], 'call')}.{barred}"
        cycle = ", ".join(
            f"{name.title()} beats {terrain['beats'].title()}"
            for name, terrain in catalogue["terrains"].items()
        )
        lines = [heading, f"Terrain, worth 1: {cycle}.", _side(scene, scene.far), _side(scene, scene.near)]
        if view["last_clash"] is None:
            lines.insert(1, edition_note(catalogue))
        if view["hand"] is not None:
            lines += ["Your hand:", *(_card(scene, *held) for held in Counter(view["hand"]).items())]
        if view["lock"]:
            lines.append(own_lock(scene))
        return lines

    def action_in_words(self, scene: DreamScene, action: str) -> str:
        _, subject, *extras = action.split()
        called = scene.view["called"]
        if called is None:
            return f"Call {subject.title()}"
        place = scene.catalogue["places"][subject]
        rating = extras[1] if len(extras) > 1 else called
        face = f"{place['terrain'].title()}, {rating.title()} {place['ratings'][rating]}"
        if extras and (power := place["power"]):
            effect = f"{power.title()}: {scene.catalogue['powers'][power]['brief']}"
            using = f", using {rating.title()}" if rating != called else ""
            return f"Lock {place['name']} with a Spark{using}  ({face}. {effect})"
        return f"Lock {place['name']}  ({face})"

    def key(self, catalogue: Catalogue) -> list[Section]:
        return key(catalogue)

    def reference(self, catalogue: Catalogue, scene: DreamScene | None) -> list[Section]:
        return reference(catalogue, scene)

    def tips(self, scene: DreamScene) -> list[Tip]:
        return tips(scene)

    def score_rows(self, scene: DreamScene) -> list[ScoreRow]:
        return [
            ScoreRow(
                f"Clash {clash['number']}, {clash['called'].title()}",
                (_played(scene, clash, 0), _played(scene, clash, 1)),
            )
            for clash in clashes_of(scene)
        ]


def _played(scene: DreamScene, clash: Clash, seat: Seat) -> str:
    showing = clash["cards"][seat]
    short_name = scene.catalogue["places"][showing["card"]]["name"].split()[-1]
    spark, won = " + Spark" if showing["spark"] else "", ", won" if clash["winner"] == seat else ""
    return f"{showing['total']} {short_name}{spark}{won}"


WORDS = DreamDuelWords()
