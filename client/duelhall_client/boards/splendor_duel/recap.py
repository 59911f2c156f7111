"""The last move, read from the match's events."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, cast

from duelhall_client.boards.splendor_duel.terms import SplendorScene, lettered
from duelhall_protocol.events.wording import jewel_name

_Event: TypeAlias = Mapping[str, Any]

_DEEDS = {"privilege", "replenish", "take", "reserve", "buy", "colour", "match", "steal", "royal", "discard"}
_TOKEN_VERBS = {
    "privilege": "spent § on",
    "take": "took",
    "match": "took",
    "steal": "stole",
    "discard": "discarded",
}


@dataclass
class Recap:
    text: str = ""
    emptied: dict[str, str] = field(default_factory=dict)
    """The token that was taken from each cell."""
    filled: set[str] = field(default_factory=set)
    cards: set[str] = field(default_factory=set)
    """Those that were turned up."""


def recap_of(scene: SplendorScene) -> Recap:
    """All that one player did in a row. On the viewer's own turn it is still the opponent's doing."""
    runs = _runs(cast(Sequence[_Event], scene.history))
    if runs and not scene.outcome and runs[-1][0]["seat"] == scene.viewer == scene.view["mover"]:
        runs.pop()
    if not runs:
        return Recap()
    recap, events = Recap(), runs[-1]
    for event in events:
        if event["kind"] == "turn-up":
            recap.cards.add(event["card"])
        elif event["kind"] == "replenish":
            recap.filled.update(event["cells"])
        elif "cells" in event:
            recap.emptied.update(zip(event["cells"], event["tokens"], strict=True))
    recap.text = f"{scene.label(events[0]['seat'])} {', '.join(_phrases(scene, events))}."
    return recap


def _runs(history: Sequence[_Event]) -> list[list[_Event]]:
    runs: list[list[_Event]] = []
    for event in history:
        kind = event.get("kind")
        if kind in _DEEDS and not (runs and runs[-1][0]["seat"] == event["seat"]):
            runs.append([event])
        elif runs and (kind in _DEEDS or kind == "turn-up"):
            runs[-1].append(event)
    return runs


def _phrases(scene: SplendorScene, events: Sequence[_Event]) -> list[str]:
    phrases: list[str] = []
    tokens: Counter[str] = Counter()
    last_verb = None
    for event in events:
        if verb := _TOKEN_VERBS.get(event["kind"]):
            if verb == last_verb:
                phrases.pop()
            else:
                tokens.clear()
            tokens.update(event["tokens"])
            phrases.append(f"{verb} {lettered(tokens)}")
        elif event["kind"] in _DEEDS:
            phrases.append(_phrase(scene, event))
        last_verb = verb
    return phrases


def _phrase(scene: SplendorScene, event: _Event) -> str:
    match event:
        case {"kind": "reserve", "blind": True}:
            return f"reserved from the level {event['level']} deck"
        case {"kind": "reserve" | "buy", "card": card}:
            verb = "bought" if event["kind"] == "buy" else "reserved"
            return f"{verb} a {jewel_name(scene.catalogue['jewels'][card])}"
        case {"kind": "colour"}:
            return f"made it {event['colour']}"
        case {"kind": "royal"}:
            return "won a royal"
    return "replenished"
