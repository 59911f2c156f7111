"""The key to a game's symbols and the reference of its cards, as both front ends show them."""

from collections.abc import Sequence
from typing import Any

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import Entry, Section
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.presentation.search import find
from duelhall_protocol.text import excerpt

_AROUND_THE_BOARD = Section(
    "Around the board",
    [
        Entry("▶", "In the top line: it is your move.", ink=inks.FOCUS),
        Entry("● ○", "In the top line: a player is connected, or is not."),
        Entry("▸ !", "Before a time: that clock is running, or is nearly out."),
        Entry("✉", "Lines of chat that you have not read."),
        Entry("½", "A draw is offered."),
        Entry("✗", "Under the board: why a key did nothing.", ink=inks.BAD),
        Entry("← → ↑ ↓ ↕", "The arrow keys."),
        Entry("^p", "Ctrl and that letter."),
        Entry("…", "There is more than fits, or a player is thinking."),
    ],
)


def key_of(game: str, catalogue: Any) -> list[Section]:
    return [*words_for(game).key(catalogue), _AROUND_THE_BOARD]


def reference_of(game: str, catalogue: Any, scene: Scene[Any, Any] | None = None) -> list[Section]:
    """With a dealt scene, each card is marked with what its viewer has seen of it."""
    dealt = scene if scene and scene.view is not None else None
    return [section for section in words_for(game).reference(catalogue, dealt) if section.entries]


def matching(sections: Sequence[Section], typed: str) -> list[Section]:
    """The entries that have the typed words. A section's title counts for all of its entries."""
    listed = [(place, entry) for place, section in enumerate(sections) for entry in section.entries]
    texts = [" | ".join((sections[place].title, each.term, each.text, each.mark)) for place, each in listed]
    found: dict[int, list[Entry]] = {}
    for index in sorted(find(texts, typed)):
        place, entry = listed[index]
        found.setdefault(place, []).append(entry)
    return [sections[place]._replace(entries=entries) for place, entries in found.items()]


def nothing_found(typed: str) -> str:
    return f'Nothing matches "{excerpt(typed.strip())}".' if typed.strip() else "This game lists no cards."


def as_lines(sections: Sequence[Section], typed: str = "") -> list[str]:
    """The matching entries as plain text, without columns."""
    lines: list[str] = []
    for title, entries, note in matching(sections, typed):
        lines += ["", f"{title}. {note}" if note else f"{title}:"]
        lines += [f"  {term}: {text}{f' [{mark}]' if mark else ''}" for term, text, mark, _ in entries]
    return lines[1:] or [nothing_found(typed)]
