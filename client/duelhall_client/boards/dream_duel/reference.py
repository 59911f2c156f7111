"""Dream Duel's key to its symbols, and its reference of cards, powers and terrains."""

from typing import Any

from duelhall_client.boards import inks
from duelhall_client.boards.dream_duel.cards import SPARK, TERRAIN_INKS
from duelhall_client.boards.dream_duel.phrases import (
    DreamScene,
    beaten_by,
    clashes_of,
    edition_note,
    face_of,
    hand_size,
)
from duelhall_client.boards.english import listed
from duelhall_client.boards.explanations import Entry, Section
from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.dream_duel import Catalogue, Place


def key(catalogue: Catalogue) -> list[Section]:
    goal = catalogue["claims_to_win"]
    players = [
        Entry("✦ ·", "A Spark left to spend, and one that is spent.", ink=SPARK),
        Entry("● ○ 2/5", f"A claim won, and one still needed. {goal} win the match.", ink=inks.GOOD),
        Entry("Palace×2", "Two such cards, claimed or discarded, by the name's last word."),
        Entry("Retired", "Lost cards that did not win, and have left the match."),
        Entry("✓", "Locked: the card is chosen, and stays secret until both are."),
    ]
    cards = [
        Entry("✧ ✦", "A power that is off, and one that a Spark has turned on.", ink=SPARK),
        Entry("●●●", "On a large card: a rating, one dot for each point."),
        Entry(f"1 to {hand_size(catalogue) + 1}", "In a card's corner: the key that chooses it."),
        Entry("┏━┓ ╔═╗", "The card that you have chosen, and the one that you have locked.", ink=inks.FOCUS),
        Entry("╭╌╮", "A Lost card in your discard, which a Spark can bring back."),
        Entry("░", "The back of a card that you cannot see.", ink=inks.FAINT),
    ]
    clash = [
        Entry("[1 Age]", "A rating that you may call, and its key."),
        Entry("▶ ◀", "The rating that you have chosen.", ink=inks.FOCUS),
        Entry("✗", "Barred: this rating was called in the last clash.", ink=inks.FAINT),
        Entry("+ = –", "Base, power and terrain add up to the total. A dash adds nothing."),
        Entry("★", "The total that won the last clash."),
    ]
    terrains = [
        Entry(
            facts["symbol"], f"{name.title()}, which beats {facts['beats'].title()}.", ink=TERRAIN_INKS[name]
        )
        for name, facts in catalogue["terrains"].items()
    ]
    return [
        Section("Terrains", [*terrains, Entry(">", "Beats: the card with the better terrain gets +1.")]),
        Section("Each player", players),
        Section("Cards", cards),
        Section("The clash", clash),
    ]


def reference(catalogue: Catalogue, scene: DreamScene | None) -> list[Section]:
    places = catalogue["places"]
    cards = [
        Entry(
            place["name"],
            f"{face_of(catalogue, place)} {counted(place['copies'], 'copy', 'copies')} in each deck.",
            _whereabouts(scene, card) if scene else "",
            TERRAIN_INKS[place["terrain"]],
        )
        for card, place in places.items()
    ]
    powers = [
        Entry(
            power.title(),
            f"{facts['text']} On {_names(catalogue, 'power', power)}.",
            _sparked_by(scene, power) if scene else "",
            SPARK,
        )
        for power, facts in catalogue["powers"].items()
    ]
    terrains = [
        Entry(
            name.title(),
            f"Beats {facts['beats'].title()}, and loses to {beaten_by(catalogue, name).title()}. "
            f"On {_names(catalogue, 'terrain', name)}.",
            ink=TERRAIN_INKS[name],
        )
        for name, facts in catalogue["terrains"].items()
    ]
    return [
        Section("Cards", cards, edition_note(catalogue)),
        Section("Powers", powers, f"Each use costs one of a player's {catalogue['sparks']} Sparks."),
        Section("Terrains", terrains, "The better one adds 1 to its card's total."),
    ]


def _names(catalogue: Catalogue, field: str, value: str) -> str:
    places: list[Any] = list(catalogue["places"].values())
    return listed([place["name"] for place in places if place[field] == value]) or "no card"


def _whereabouts(scene: DreamScene, card: str) -> str:
    place = scene.catalogue["places"][card]
    return "; ".join(_copies_of(scene, seat, card, place) for seat in (scene.near, scene.far))


def _copies_of(scene: DreamScene, seat: Seat, card: str, place: Place) -> str:
    side = scene.view["sides"][seat]
    piles = {
        "in hand": (scene.view["hand"] or []) if seat == scene.viewer else [],
        "claimed": side["claims"],
        "discarded": side["discard"],
        "retired": side["retired"],
    }
    counts = {where: pile.count(card) for where, pile in piles.items()}
    counts["unseen"] = place["copies"] - sum(counts.values())
    return f"{scene.label(seat)}: {', '.join(f'{count} {where}' for where, count in counts.items() if count)}"


def _sparked_by(scene: DreamScene, power: str) -> str:
    uses = [
        f"by {scene.mention(seat)} in clash {clash['number']}"
        for clash in clashes_of(scene)
        for seat, showing in enumerate(clash["cards"])
        if showing["spark"] and scene.catalogue["places"][showing["card"]]["power"] == power
    ]
    return f"used {', '.join(uses)}" if uses else ""
