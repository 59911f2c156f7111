"""The bases of every screen that closes by itself."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import ModalScreen, Screen

ResultT = TypeVar("ResultT")


class ClosableScreen(Screen[ResultT]):
    def dismiss(self, result: ResultT | None = None) -> AwaitComplete:
        """Textual's own closes whatever is on top, so a double click would also close the screen below."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Dialog(ModalScreen[ResultT], ClosableScreen[ResultT]):
    """Textual takes styles from the first base alone, so that is `ModalScreen`."""
