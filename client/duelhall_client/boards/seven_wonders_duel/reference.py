"""Every card, wonder, progress token and chain of the catalogue, and where the viewer has seen each."""

from collections.abc import Iterator, Mapping
from typing import Any

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import Entry, Section
from duelhall_client.boards.seven_wonders_duel import glyphs, phrases
from duelhall_client.boards.seven_wonders_duel.phrases import AGES, DuelScene, name_of
from duelhall_protocol.seats import SEATS, Seat
from duelhall_protocol.views.seven_wonders_duel import Catalogue

_LEFT_OUT = "left out of this match"
_WONDER_STATES = {"unbuilt": "not built yet", "built": "built", "lost": "lost"}


def reference(catalogue: Catalogue, scene: DuelScene | None) -> list[Section]:
    marks = _whereabouts(scene) if scene else {}
    ages: dict[str, list[Entry]] = {}
    for card, face in catalogue["cards"].items():
        facts = [f"cost {phrases.printed_cost(catalogue, card)}", *phrases.chains(catalogue, card)]
        text = f"{face['colour'].title()}; {'; '.join(facts)}. {face['text']}"
        title = "Guilds" if face["colour"] == "purple" else AGES[face["age"]]
        entry = Entry(face["name"], text, marks.get(card, ""), glyphs.BANNERS[face["colour"]])
        ages.setdefault(title, []).append(entry)
    wonders = [
        Entry(
            face["name"],
            f"Cost {phrases.printed_cost(catalogue, wonder)}. {face['text']}",
            marks.get(wonder, ""),
            glyphs.WONDER,
        )
        for wonder, face in catalogue["wonders"].items()
    ]
    tokens = [
        Entry(face["name"], face["text"], marks.get(token, ""), inks.GOOD)
        for token, face in catalogue["progress_tokens"].items()
    ]
    return [
        *(Section(title, entries, _how_many_are_used(title, entries)) for title, entries in ages.items()),
        Section("Wonders", wonders, f"8 of these {len(wonders)} are shared out, and 7 can be built."),
        Section("Progress tokens", tokens, "5 begin on the board. The Great Library draws from the box."),
        Section("Chains", list(_chains(catalogue, scene)), "A card in your city makes the next one free."),
    ]


def _how_many_are_used(title: str, entries: list[Entry]) -> str:
    if title == "Guilds":
        return f"3 of these {len(entries)} are dealt in {AGES[3]}."
    return f"3 of these {len(entries)} cards are left out, unseen."


def _chains(catalogue: Catalogue, scene: DuelScene | None) -> Iterator[Entry]:
    cards = catalogue["cards"]
    for first, face in cards.items():
        if face["chain_from"] or not face["chain_to"]:
            continue
        chain = [first]
        while following := cards[chain[-1]]["chain_to"]:
            chain.append(following)
        text = f"Leads to {', which leads to '.join(cards[card]['name'] for card in chain[1:])}."
        mark = "; ".join(_links_held(scene, chain)) if scene else ""
        yield Entry(face["name"], text, mark, glyphs.BANNERS[face["colour"]])


def _links_held(scene: DuelScene, chain: list[str]) -> Iterator[str]:
    for seat in (scene.near, scene.far):
        if held := [name_of(scene, card) for card in chain if card in scene.view["cities"][seat]["cards"]]:
            yield f"{' and '.join(held)} in {_whose(scene, seat)} city"


def _whose(scene: DuelScene, seat: Seat) -> str:
    return "your" if scene.is_you(seat) else f"{scene.label(seat)}'s"


def _whereabouts(scene: DuelScene) -> dict[str, str]:
    """It reads only the viewer's own view and events, so it can give nothing away."""
    view = scene.view
    marks = dict(_unseen(scene))
    if draft := view["draft"]:
        events: list[Mapping[str, Any]] = list(scene.history)
        held = [wonder for event in events if event.get("kind") == "offer" for wonder in event["wonders"]]
        marks |= dict.fromkeys(held, f"passed to {scene.label(scene.far)}")
        marks |= dict.fromkeys(draft["offer"], "in your hand" if draft["method"] == "pass" else "on offer")
        marks |= dict.fromkeys(draft["kept"], "kept in secret")
    if (decision := view["decision"]) and decision["kind"] == "library":
        marks |= dict.fromkeys(decision["options"] or (), "drawn from the box")
    marks |= dict.fromkeys(view["progress_tokens"], "on the board")
    marks |= dict.fromkeys(view["discard"], "in the discard pile")
    for slot in view["layout"]:
        if slot and slot["card"]:
            marks[slot["card"]] = f"on the table, {'uncovered' if slot['accessible'] else 'covered'}"
    for seat in SEATS:
        city, whose = view["cities"][seat], _whose(scene, seat)
        marks |= dict.fromkeys([*city["cards"], *city["progress_tokens"]], f"in {whose} city")
        for owned in city["wonders"]:
            marks[owned["wonder"]] = f"{whose} wonder, {_WONDER_STATES[owned['status']]}"
            if owned["card"]:
                marks[owned["card"]] = f"used for {name_of(scene, owned['wonder'])}"
    return marks


def _unseen(scene: DuelScene) -> Iterator[tuple[str, str]]:
    """What follows for each thing if it is nowhere in sight."""
    view, catalogue = scene.view, scene.catalogue
    backs = {slot["back"] for slot in view["layout"] if slot and slot["card"] is None}
    for card, face in catalogue["cards"].items():
        if face["age"] == view["age"] and ("guild" if face["colour"] == "purple" else "age") in backs:
            yield card, "not seen: face down or left out"
        elif face["age"] <= view["age"]:
            yield card, _LEFT_OUT
    if not view["draft"]:
        yield from ((wonder, _LEFT_OUT) for wonder in catalogue["wonders"])
    yield from ((token, "in the box") for token in catalogue["progress_tokens"])
