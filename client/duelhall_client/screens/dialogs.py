"""What opens over a match: the rules, the history, a question and a menu."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Footer, Markdown, OptionList, Static

from duelhall_client.boards import inks
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.long_text import LongText
from duelhall_client.screens.widgets.text import history_lines, plain_text
from duelhall_protocol.frames import Event
from duelhall_protocol.text import printable_lines


class Rules(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q", "dismiss", "Close")]

    def __init__(self, guide: str) -> None:
        super().__init__()
        self._guide = guide

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="page") as page:
            page.border_title, page.border_subtitle = "How to play", "↑ ↓ scroll"
            yield Markdown(printable_lines(self._guide), open_links=False)
        yield Footer()


class History(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,h,q", "dismiss", "Close")]

    def __init__(self, history: Sequence[Event]) -> None:
        super().__init__()
        self._history = history

    def compose(self) -> ComposeResult:
        page = LongText(history_lines(self._history), classes="page")
        page.border_title, page.border_subtitle = "History", "↑ ↓ scroll"
        yield page
        yield Footer()


class Question(Dialog[bool]):
    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n,escape", "dismiss(False)", "No"),
        Binding("left,right", "app.focus_next", show=False),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain_text(self._question))
            with Horizontal(classes="answers"):
                yield Button("Yes", id="yes", compact=True)
                yield Button("No", id="no", compact=True)
        yield Footer()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


class Explanation(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q", "dismiss", "Close")]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain_text(self._text))
        yield Footer()


class Choice(NamedTuple):
    action: str
    label: str
    key: str


class More(Dialog[str]):
    """A menu of actions. Its result is the name of the one chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,o,q", "dismiss", "Close")]

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._choices = choices

    def compose(self) -> ComposeResult:
        menu = OptionList(
            *(Text.assemble(f"{each.label:<28}", (each.key, inks.FAINT)) for each in self._choices)
        )
        menu.border_title, menu.border_subtitle = "More", "↑ ↓ and Enter"
        yield menu
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index].action)
