"""Dream Duel in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias, cast

from duelhall_client.boards.moves import moves_in
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import ScoreRow, Words
from duelhall_protocol.events.dream_duel import MOVE_KINDS
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import printable
from duelhall_protocol.views.dream_duel import Catalogue, Clash, View

DreamScene: TypeAlias = Scene[View, Catalogue]


def beaten_by(catalogue: Catalogue, terrain: str) -> str:
    return next(name for name, facts in catalogue["terrains"].items() if facts["beats"] == terrain)


def own_lock(scene: DreamScene) -> str:
    """The lock in the view, in the words of the event that told the viewer of it."""
    for move in reversed(moves_in(scene.history, MOVE_KINDS)):
        if move.mover == scene.viewer and move.event["kind"] == "lock":
            return printable(f"You have {move.brief}." if move.brief else move.event["text"])
    # A shared terminal leaves private events out of the history while both players can see it.
    return "You have locked a card."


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
    retired = f" Retired: {_pile(scene, side['retired'])}." if side["retired"] else ""
    return (
        f"{who}: claims {len(side['claims'])} of {scene.catalogue['claims_to_win']}, "
        f"Sparks {side['sparks']}. Discard: {_pile(scene, side['discard'])}.{retired}{locked}"
    )


def _card(scene: DreamScene, card: str, copies: int) -> str:
    place = scene.catalogue["places"][card]
    ratings = ", ".join(f"{rating.title()} {value}" for rating, value in place["ratings"].items())
    power = place["power"]
    words = f"{power.title()}: {scene.catalogue['powers'][power]['text']}" if power else "No power."
    count = f", {copies} copies" if copies > 1 else ""
    return f"  {place['name']} ({card}){count}: {place['terrain'].title()}. {ratings}. {words}"


class DreamDuelWords(Words[View, Catalogue]):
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
        if view["hand"] is not None:
            lines += ["Your hand:", *(_card(scene, *held) for held in Counter(view["hand"]).items())]
        if view["lock"]:
            lines.append(own_lock(scene))
        return lines

    def note(self, scene: DreamScene, action: str) -> str:
        verb, card, *extras = action.split()
        called = scene.view["called"]
        if verb != "lock" or called is None:
            return ""
        place = scene.catalogue["places"][card]
        rating = extras[1] if len(extras) > 1 else called
        power = place["power"] if extras else None
        words = f". {power.title()}: {scene.catalogue['powers'][power]['brief']}" if power else ""
        return (
            f"{place['name']}, {place['terrain'].title()}, {rating.title()} {place['ratings'][rating]}{words}"
        )

    def score_rows(self, scene: DreamScene) -> list[ScoreRow]:
        events = cast(Sequence[Mapping[str, Any]], scene.history)
        clashes: list[Clash] = [event["clash"] for event in events if event.get("kind") == "clash"]
        return [
            ScoreRow(
                f"Clash {clash['number']}, {clash['called'].title()}",
                (_played(scene, clash, 0), _played(scene, clash, 1)),
            )
            for clash in clashes
        ]


def _played(scene: DreamScene, clash: Clash, seat: Seat) -> str:
    showing = clash["cards"][seat]
    short_name = scene.catalogue["places"][showing["card"]]["name"].split()[-1]
    spark, won = " + Spark" if showing["spark"] else "", ", won" if clash["winner"] == seat else ""
    return f"{showing['total']} {short_name}{spark}{won}"


WORDS = DreamDuelWords()
