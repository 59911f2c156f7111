"""Text that grows at its end."""

from rich.text import Text
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static


class Log(VerticalScroll, can_focus=False):
    """Keeps its last line in sight, unless the reader has scrolled up.

    Textual's `anchor` does this too, but moves a short text to the bottom of its box.
    """

    class ReachedEnd(Message):
        """The reader has scrolled back down."""

    def __init__(self, *, id: str | None = None) -> None:
        self._text = Static()
        super().__init__(self._text, id=id)
        self.is_at_end = True

    def show(self, text: Text) -> None:
        self._text.update(text)
        self._keep_to_end()

    def go_to_end(self) -> None:
        self.is_at_end = True
        self._keep_to_end()

    def on_mount(self) -> None:
        self.watch(self, "virtual_size", self._keep_to_end)

    def on_resize(self) -> None:
        self._keep_to_end()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if round(new_value) >= self.max_scroll_y:
            if not self.is_at_end:
                self.post_message(self.ReachedEnd())
            self.is_at_end = True
        elif new_value < old_value:
            self.is_at_end = False

    def _keep_to_end(self) -> None:
        def scroll() -> None:
            if self.is_at_end:
                self.scroll_end(animate=False, immediate=True)

        self.call_after_refresh(scroll)
