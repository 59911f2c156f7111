"""What the screens of a match, a replay and a reviewed move share: a table, and the keys around it."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType

from duelhall_client.presentation.reference import key_of, reference_of
from duelhall_client.screens.closing import ClosableScreen
from duelhall_client.screens.dialogs import History, Rules
from duelhall_client.screens.table.reference import CardReference, SymbolKey
from duelhall_client.screens.table.widget import Table

ResultT = TypeVar("ResultT")

# A wide screen has the sidebar.
_BREAKPOINTS = [(0, "-narrow"), (158, "-wide")]


class TableScreen(ClosableScreen[ResultT]):
    """A subclass makes the `table`, draws the bars around it, and has an `action_send` for Enter."""

    # These cannot be the table's own. Textual reads breakpoints only from a screen, and a widget's bindings
    # work only while it has the focus, which nothing has before the deal.
    HORIZONTAL_BREAKPOINTS = _BREAKPOINTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", show=False),
        Binding("escape", "back", show=False),
        Binding("question_mark", "help", "Rules"),
        Binding("k", "symbols", "Key"),
        # The same key twice: a match's screen turns the first off while its footer has no room for it.
        Binding("slash", "cards('in the footer')", "Cards"),
        Binding("slash", "cards", show=False),
        Binding("h", "history", "History"),
        Binding("q", "app.quit", "Quit"),
    ]

    table: Table

    def draw_bars(self) -> None:
        raise NotImplementedError

    def on_resize(self) -> None:
        self.draw_bars()

    def on_board_changed(self) -> None:
        self.draw_bars()

    def action_back(self) -> None:
        self.table.back()

    async def action_help(self) -> None:
        self.app.push_screen(Rules(self.table.seated["guide"]))

    async def action_symbols(self) -> None:
        key = key_of(self.table.seated["game"], self.table.seated["catalogue"])
        self.app.push_screen(SymbolKey(key, open_cards=self.action_cards))

    async def action_cards(self, *_: str) -> None:
        reference = reference_of(self.table.seated["game"], self.table.seated["catalogue"], self.table.scene)
        self.app.push_screen(CardReference(reference))

    def action_history(self) -> None:
        self.app.push_screen(History(self.table.scene.full_history if self.table.scene else []))
