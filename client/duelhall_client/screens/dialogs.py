"""What opens over a match: the rules, the history, a question and the scoresheet."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Footer, Markdown, OptionList, Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import Words
from duelhall_client.presentation.context import Audit
from duelhall_protocol.frames import Event
from duelhall_protocol.text import printable, printable_lines


def plain_text(text: str) -> Text:
    """Text for a widget. A `str` would be read as markup."""
    return Text(printable_lines(text))


def history_text(history: Sequence[Event]) -> Text:
    return Text(
        "\n".join(f"· {printable(event['text'])}" for event in history) or "Nothing has happened yet."
    )


class Rules(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q", "dismiss", "Close")]

    def __init__(self, guide: str) -> None:
        super().__init__()
        self._guide = guide

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="page") as page:
            page.border_title, page.border_subtitle = "How to play", "↑ ↓ scroll"
            yield Markdown(printable_lines(self._guide), open_links=False)
        yield Footer()


class History(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,h,q", "dismiss", "Close")]

    def __init__(self, history: Sequence[Event]) -> None:
        super().__init__()
        self._history = history

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="page") as page:
            page.border_title, page.border_subtitle = "History", "↑ ↓ scroll"
            yield Static(history_text(self._history))
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).scroll_end(animate=False)


class Question(ModalScreen[bool]):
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


class Choice(NamedTuple):
    action: str
    label: str
    key: str


class More(ModalScreen[str]):
    """What there is no room for in the footer. Its result is the action chosen."""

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


class Scoresheet(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "See the board"),
        Binding("r,R", "pass_on('rematch')", "Rematch", key_display="r"),
        Binding("m,M", "pass_on('chat')", "Chat", key_display="m"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(
        self, words: Words[Any, Any], scene: Scene[Any, Any], audit: Callable[[], Awaitable[Audit]] | None
    ) -> None:
        super().__init__()
        self.postscript = ""
        self.actions: Mapping[str, Callable[[], None]] = {}
        """What the room's screen does for `rematch` and `chat`, if it can."""
        self._audit = audit
        self._words = words
        self._scene = scene

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as sheet:
            sheet.border_title = "Scoresheet"
            yield Static(plain_text(self._words.verdict(self._scene)), id="verdict")
            if table := self._table():
                yield Static(table)
            if self._audit:
                yield Static("Checking the record…", id="audit")
            yield Static(id="postscript")
        yield Footer()

    def show_postscript(self, text: str) -> None:
        self.postscript = text
        for line in self.query("#postscript").results(Static):
            line.update(plain_text(text))
            line.display = bool(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pass_on" or parameters[0] in self.actions

    def action_pass_on(self, action: str) -> None:
        self.actions[action]()

    def on_mount(self) -> None:
        self.show_postscript(self.postscript)
        if self._audit:
            self.run_worker(self._show_audit(self._audit))

    async def _show_audit(self, audit: Callable[[], Awaitable[Audit]]) -> None:
        result = await audit()
        line = self.query_one("#audit", Static)
        line.update(plain_text(f"{'✓' if result.is_sound else '✗'} {result.finding}"))
        line.add_class("sound" if result.is_sound else "unsound")

    def _table(self) -> Table | None:
        scene = self._scene
        rows = self._words.scoresheet(scene)
        if not rows:
            return None
        seats = (scene.near, scene.far)
        table = Table("", *(Column(plain_text(scene.label(seat))) for seat in seats), box=None, expand=True)
        for row in rows:
            cells = (row.label, *(row.cells[seat] for seat in seats))
            table.add_row(*map(plain_text, cells), style=inks.MARKED if row is rows[-1] else None)
        return table
