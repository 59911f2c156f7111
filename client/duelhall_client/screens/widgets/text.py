"""Shows text that may come from a server or a player, without reading it as markup."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text
from textual.app import App

from duelhall_protocol.frames import Event
from duelhall_protocol.text import printable, printable_lines


def plain_text(text: str) -> Text:
    """Text for a widget. A `str` would be read as markup."""
    return Text(printable_lines(text))


def history_lines(history: Sequence[Event]) -> list[str]:
    return [f"· {printable(event['text'])}" for event in history] or ["Nothing has happened yet."]


def history_text(history: Sequence[Event]) -> Text:
    return Text("\n".join(history_lines(history)))


def toast(app: App[Any], text: str, *, seconds: float = 6) -> None:
    app.notify(printable(text), markup=False, timeout=seconds)
