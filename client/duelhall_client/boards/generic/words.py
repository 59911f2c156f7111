"""Spells out a view field by field."""

from collections.abc import Iterator, Mapping
from typing import Any

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import Entry, Section, Tip
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import Words


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, list) and any(map(_is_nested, value)))


def _spell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spell, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _heading(key: object) -> str:
    return str(key).replace("_", " ").capitalize()


def _on_one_line(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(
            f"{_heading(key).lower()} " + (f"({_on_one_line(each)})" if _is_nested(each) else _spell(each))
            for key, each in value.items()
        )
    return (
        "; ".join(map(_on_one_line, value))
        if isinstance(value, list) and _is_nested(value)
        else _spell(value)
    )


def _entries(fields: Mapping[Any, Any]) -> list[Entry]:
    return [Entry(_heading(key), _on_one_line(value)) for key, value in fields.items()]


def _lines(fields: Mapping[Any, Any], indent: str = "") -> Iterator[str]:
    for key, value in fields.items():
        label = f"{indent}{_heading(key)}:"
        if _is_nested(value):
            yield label
            yield from _lines(value if isinstance(value, Mapping) else dict(enumerate(value)), indent + "  ")
        else:
            yield f"{label} {_spell(value)}"


class GenericWords(Words[Mapping[str, Any], Any]):
    def position(self, scene: Scene[Mapping[str, Any], Any]) -> list[str]:
        seats = ", ".join(f"{seat} is {name}" for seat, name in enumerate(scene.names))
        return [f"Seats: {seats}", *_lines(scene.view)]

    def key(self, catalogue: Any) -> list[Section]:
        entries = [
            Entry("▶", "The move that you have chosen. Enter sends it.", ink=inks.FOCUS),
            Entry("0 1", "In a list with an item for each player: the first seat, and the second."),
        ]
        return [Section("The board", entries)]

    def reference(self, catalogue: Any, scene: Scene[Mapping[str, Any], Any] | None) -> list[Section]:
        """Each table of the catalogue is a section, and whatever else it holds is one more."""
        tables = {name: value for name, value in catalogue.items() if isinstance(value, Mapping)}
        rest = {name: value for name, value in catalogue.items() if name not in tables}
        sections = [Section(_heading(name), _entries(table)) for name, table in tables.items()]
        return [*sections, Section("The game", _entries(rest))]

    def tips(self, scene: Scene[Mapping[str, Any], Any]) -> list[Tip]:
        return [
            Tip(
                "move",
                "Every move that you may make is listed.",
                "Choose with ↑ ↓, then Enter. ? has the rules.",
            )
        ]


WORDS = GenericWords()
