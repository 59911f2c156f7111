"""A form for a match's terms: over a match, or as an application's only screen."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Static

from duelhall_client.boards import inks
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.form import Row, TermsForm
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.buttons import key_button
from duelhall_client.screens.widgets.text import plain_text
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.names import MAX_NAME_LENGTH

_LABEL_CELLS = 12
_VALUE_CELLS = 48


class FormDialog(Dialog[bool]):
    """Its result is whether the form was sent. The choices are then in the form."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    FormDialog #rows { link-style: none; link-style-hover: none; link-background-hover: transparent; }
    FormDialog #meaning { height: 3; margin-top: 1; color: $text-muted; }
    FormDialog #advice { color: $warning; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "go(-1)", show=False, priority=True),
        Binding("down,tab", "go(1)", "Row", key_display="↑↓", priority=True),
        Binding("left", "change(-1)", show=False),
        Binding("right,space", "change(1)", "Change", key_display="←→"),
        Binding("enter", "send", "Go on"),
        Binding("escape,q", "back", "Back"),
    ]

    def __init__(self, form: TermsForm) -> None:
        super().__init__()
        self._form = form
        self._at = 0
        self._typed = ""
        self._problem = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain_text(self._form.heading), id="verdict")
            yield Static(id="rows")
            yield Static(id="meaning")
            yield Static(id="advice")
            with Horizontal(classes="answers"):
                yield key_button(plain_text(f"Enter: {self._form.submit}"), "send")
                yield key_button("Esc: Back", "back")
        yield Footer()

    def on_mount(self) -> None:
        self._draw()

    @property
    def _row(self) -> Row:
        return self._form.rows[self._at]

    def _draw(self) -> None:
        lines = [self._line(index, row) for index, row in enumerate(self._form.rows)]
        self.query_one("#rows", Static).update(Text("\n").join(lines))
        meaning = plain_text(
            f"{'' if self._typed else self._row.chosen.meaning} {self._row.typing_hint}".strip()
        )
        self.query_one("#meaning", Static).update(Text(self._problem, inks.BAD) if self._problem else meaning)
        advice = self.query_one("#advice", Static)
        advice.update(plain_text(self._form.advice()))
        advice.display = bool(self._form.advice())

    def _line(self, index: int, row: Row) -> Text:
        is_here, can_change = index == self._at, len(row.settings) > 1
        value = f"{self._typed}_" if is_here and self._typed else fit(row.chosen.label, _VALUE_CELLS)
        ink = inks.FOCUS if is_here else inks.PLAIN
        back, on = (Style.from_meta({"row": index, "by": by}) for by in (-1, 1))
        label = plain_text(fit(row.label, _LABEL_CELLS))
        label.pad_right(_LABEL_CELLS - label.cell_len)
        return Text.assemble(
            ("▶ " if is_here else "  ", ink),
            label,
            (" ← " if can_change else "   ", (ink if is_here else inks.FAINT) + back),
            (value, ink + on),
            (" → " * can_change, (ink if is_here else inks.FAINT) + on),
        )

    def on_key(self, event: events.Key) -> None:
        letter = event.character if event.is_printable else None
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif self._row.read and letter and (self._typed or self._row.takes_text or letter.isdecimal()):
            self._typed = (self._typed + letter)[:MAX_NAME_LENGTH]
        else:
            return
        event.stop()
        self._problem = ""
        self._draw()

    def on_click(self, event: events.Click) -> None:
        if "row" in (meta := event.style.meta) and self._take_typed():
            self._at = meta["row"]
            self.action_change(meta["by"])

    def _take_typed(self) -> bool:
        """False if it will not do, and the form then says why."""
        try:
            if self._typed:
                self._row.choose_typed(self._typed)
            self._typed = self._problem = ""
        except DuelhallError as error:
            self._problem = str(error)
        self._draw()
        return not self._problem

    def action_go(self, by: int) -> None:
        if self._take_typed():
            self._at = (self._at + by) % len(self._form.rows)
            self._draw()

    def action_change(self, by: int) -> None:
        self._typed = self._problem = ""
        self._row.step(by)
        self._draw()

    def action_send(self) -> None:
        # The first Enter after typing only shows how it was read.
        if self._typed:
            self._take_typed()
        else:
            self.finish(True)

    def action_back(self) -> None:
        if self._typed:
            self.action_change(0)
        else:
            self.finish(False)

    def finish(self, is_sent: bool) -> None:
        self.dismiss(is_sent)


class FormScreen(FormDialog):
    """For an application that shows nothing else. Its result is the application's."""

    def finish(self, is_sent: bool) -> None:
        self.app.exit(is_sent)
