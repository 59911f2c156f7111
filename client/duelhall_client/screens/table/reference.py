"""The two pages that explain a board: the key to its symbols, and the reference of its cards."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Footer, Input, Static

from duelhall_client.boards import inks
from duelhall_client.boards.explanations import UNSEEN, Section
from duelhall_client.presentation.reference import matching, nothing_found
from duelhall_client.screens.actions import Action
from duelhall_client.screens.closing import Dialog
from duelhall_protocol.text import printable

_WIDEST_TERM = 24


def _laid_out(sections: Sequence[Section]) -> Group:
    parts: list[RenderableType] = []
    for title, entries, note in sections:
        grid = Table.grid(padding=(0, 2, 0, 0))
        grid.add_column(width=min(max(cell_len(entry.term) for entry in entries), _WIDEST_TERM))
        grid.add_column()
        for term, text, mark, ink in entries:
            seen = (f" [{printable(mark)}]" if mark else "", inks.FAINT if mark == UNSEEN else inks.GOOD)
            grid.add_row(Text(printable(term), ink + inks.STRONG), Text.assemble(printable(text), seen))
        heading = Text.assemble((printable(title), inks.FOCUS), (f"  {printable(note)}", inks.FAINT))
        parts += [Text(), heading, grid]
    return Group(*parts[1:])


class SymbolKey(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,k,q", "dismiss", "Close"),
        Binding("slash", "cards", "All the cards"),
    ]

    def __init__(self, sections: Sequence[Section], *, open_cards: Action) -> None:
        super().__init__()
        self._sections = sections
        self._open_cards = open_cards

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="page") as page:
            page.border_title, page.border_subtitle = "Key to the symbols", "↑ ↓ scroll"
            yield Static(_laid_out(self._sections))
        yield Footer()

    async def action_cards(self) -> None:
        self.dismiss()
        await self._open_cards()


class CardReference(Dialog[None]):
    """Typing narrows the list at once, so the keys that scroll it are the screen's own."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = "CardReference Input { margin-bottom: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("down", "scroll(1)", show=False),
        Binding("up", "scroll(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False, priority=True),
        Binding("pageup", "turn_page(-1)", show=False, priority=True),
    ]

    def __init__(self, sections: Sequence[Section]) -> None:
        super().__init__()
        self._sections = sections
        self._entries = Static(self._found(""))
        self._list = VerticalScroll(self._entries, can_focus=False)

    def compose(self) -> ComposeResult:
        with Vertical(classes="page") as page:
            page.border_title, page.border_subtitle = "Cards", "↑ ↓ scroll"
            yield Input(placeholder="Type to search", compact=True, max_length=60)
            yield self._list
        yield Footer()

    def _found(self, typed: str) -> RenderableType:
        found = matching(self._sections, typed)
        return _laid_out(found) if found else Text(printable(nothing_found(typed)))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._entries.update(self._found(event.value))
        self._list.scroll_home(animate=False)

    def action_scroll(self, rows: int) -> None:
        self._list.scroll_relative(y=rows, animate=False)

    def action_turn_page(self, pages: int) -> None:
        self.action_scroll(pages * self._list.size.height)
