"""A field of one line that takes a pasted message whole."""

from textual import events
from textual.widgets import Input

from duelhall_protocol.mentions import without_invisibles
from duelhall_protocol.text import printable

_LINE_BREAK = "↵"


class MessageInput(Input):
    """Textual's own field keeps only the first line of a paste, and an invite is often in the second."""

    @property
    def message(self) -> str:
        return self.value.replace(_LINE_BREAK, "\n")

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.paste(event.text)

    def paste(self, text: str) -> None:
        lines = without_invisibles(text).strip().replace("\t", " ").splitlines()
        self.replace(printable(_LINE_BREAK.join(lines)), *self.selection)
