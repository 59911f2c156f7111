"""The dialog that starts a practice match from a position."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation.practice import LEVELS, PracticeChoice, StartingPoint
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.text import plain_text

_LEAVES_THE_ROOM = "You leave this match's room, as if you had quit."


class PlayFromHere(Dialog[None]):
    """Choosing a rival ends the application, with the choice as its result."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Back")]

    def __init__(self, start: StartingPoint, *, is_in_a_room: bool) -> None:
        super().__init__()
        self._start = start
        self._text = f"{start.explanation} {_LEAVES_THE_ROOM * is_in_a_room}".rstrip()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Play from here"
            yield Static(plain_text(f"{self._text}\n"))
            levels = OptionList(*(f"{level.title()} rival" for level in LEVELS))
            levels.highlighted, levels.border_subtitle = LEVELS.index("standard"), "↑ ↓ and Enter"
            yield levels
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.exit(PracticeChoice(self._start, LEVELS[event.option_index]))


def offer_practice(screen: Screen[Any], start: StartingPoint, *, is_in_a_room: bool) -> None:
    if reason := start.why_not:
        screen.post_message(Unavailable(reason))
    else:
        screen.app.push_screen(PlayFromHere(start, is_in_a_room=is_in_a_room))
