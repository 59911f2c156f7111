"""The line above the board and the three below it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, Static

from duelhall_client.boards import inks
from duelhall_client.boards.fitting import SMALLEST_SCREEN, is_too_small
from duelhall_client.screens.widgets.buttons import key_button
from duelhall_client.screens.widgets.text import plain_text
from duelhall_protocol.text import printable

_MARGINS = 6
_SEPARATOR = " · "


class StatusBar(Horizontal):
    _shown: tuple[Text, Text, Text] | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Static(id="turn")
        yield Static(id="side-note")

    def show(self, titles: Sequence[str], turn: Text, side_note: Text, marks: Sequence[Text] = ()) -> None:
        """The left end shows the first mark that fits, or else the last, and a title if one fits too."""
        if is_too_small(self.app.size):
            titles = [f"Enlarge to {SMALLEST_SCREEN}", SMALLEST_SCREEN]
        room = self.app.size.width - turn.cell_len - side_note.cell_len - _MARGINS
        mark = next((each for each in marks if each.cell_len <= room), marks[-1] if marks else Text())
        room -= mark.cell_len + len(_SEPARATOR) if mark else 0
        words = next((each for each in titles if cell_len(each) <= room), "")
        title = Text(_SEPARATOR).join(filter(None, (plain_text(words), mark)))
        # The last mark is shown even without room, and must not run into the turn.
        title.pad_right(1 if mark else 0)
        # A running clock calls this ten times a second, and mostly nothing has changed.
        if self._shown == (title, turn, side_note):
            return
        self._shown = title, turn, side_note
        self.query_one("#title", Static).update(title)
        self.query_one("#turn", Static).update(turn)
        self.query_one("#side-note", Static).update(side_note)


class BarMessage(NamedTuple):
    text: str
    kind: Literal["plain", "preview", "warning", "tip", "question"] = "plain"
    """Its class in the style sheet."""


class MessageBar(Horizontal):
    """A caption, a tip, a warning, or a move's preview with its two buttons."""

    _message = BarMessage("")

    def compose(self) -> ComposeResult:
        yield Static(id="message")
        with Vertical(id="buttons"):
            yield key_button("Enter: send", "send", id="send")
            yield key_button("Esc: back", "back", id="back")

    def explain(self, reason: str) -> None:
        """Until the next message, the second line says why a key did nothing."""
        first_line = plain_text(self._message.text.partition("\n")[0])
        first_line.truncate(self.query_one("#message").size.width, overflow="ellipsis")
        text = Text.assemble(first_line, "\n", (f"✗ {printable(reason)}", inks.BAD))
        self.query_one("#message", Static).update(text, layout=False)

    def show(self, message: BarMessage) -> None:
        self.set_classes(message.kind)
        self._message = message
        self.query_one("#message", Static).update(plain_text(message.text), layout=False)


class KeyLine(Static):
    """For a recorded match's screen, where Textual's footer would list the board's keys for moves."""

    def __init__(self, keys: Mapping[str, str], *, optional: Sequence[str] = ()) -> None:
        """Each key comes with what it does. The `optional` ones are left out in turn until the rest fit."""
        super().__init__(id="keys")
        self._keys = keys
        self._optional = optional

    def render(self) -> Text:
        for count in range(len(self._optional) + 1):
            shown = (each for each in self._keys.items() if each[0] not in self._optional[:count])
            keys = [Text.assemble((key, inks.FOCUS), f" {does}") for key, does in shown]
            for gap in ("  ", " "):
                if (line := Text(gap).join(keys)).cell_len <= self.size.width:
                    return line
        return line


class KeyBar(Footer):
    """A footer that is rebuilt only when its keys change. Textual's own is rebuilt at every key press."""

    _shown: object = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        keys = [(each.binding, each.enabled) for each in screen.active_bindings.values() if each.binding.show]
        # Textual skips the rebuild while the terminal lacks the focus, so the focus counts as a change.
        if self._shown != (shown := (keys, self.app.app_focus)):
            self._shown = shown
            super().bindings_changed(screen)
