"""A card with something to copy, and its QR code where there is room."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widgets import Footer, Static

from duelhall_client.presentation.qr import Drawing, can_draw_qr, draw_qr
from duelhall_client.screens.app import clipboard
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.qr import QrCode, QrDialog
from duelhall_client.screens.widgets.text import plain_text

# A terminal never says whether it has taken the text.
_UNCONFIRMED_COPY = "Your terminal was asked to copy it. If that failed, Shift+drag over it."
_PARTS = ("heading", "link", "label", "line", "installing", "reach", "copied", "notes")
# These follow the style sheet: the border and padding, and the blank rows that each class adds.
_FRAME_COLUMNS, _FRAME_ROWS = 4, 2
_SPACINGS = {"roomy": 9, "spaced": 4, "tight": 0}
_NARROWEST_WORDS, _USUAL_WORDS, _LONGEST_LINE = 36, 74, 120


class Card(NamedTuple):
    words: Mapping[str, str]
    """By the names in `_PARTS`."""
    to_copy: str
    to_scan: str | None


class _Layout(NamedTuple):
    qr: Drawing | None
    is_stacked: bool
    words_width: int
    spare_rows: int


class LinkPanel(Container, can_focus=True):
    """There is a card for each address of the server."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy"),
        Binding("s", "scan", "QR code"),
        Binding("a", "next_address", "Other address"),
    ]

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self._cards = cards
        self._chosen = 0
        self._copy_result = ""

    @property
    def _card(self) -> Card:
        return self._cards[self._chosen]

    def compose(self) -> ComposeResult:
        with Container(id="card"):
            with Vertical(id="words"):
                yield from (Static(id=part) for part in _PARTS)
            yield QrCode()

    def on_mount(self) -> None:
        self.focus()

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        layout = self._layout_with_qr() or self._measure(None)
        words = self._words(has_qr=layout.qr is not None)
        for part in _PARTS:
            widget = self.query_one(f"#{part}", Static)
            widget.update(plain_text(words.get(part, "")))
            widget.display = bool(words.get(part))
        spacing = next((name for name, rows in _SPACINGS.items() if rows <= layout.spare_rows), "tight")
        self.set_classes([spacing, "stacked"] if layout.is_stacked else [spacing])
        self.query_one("#words").styles.width = layout.words_width
        code = self.query_one(QrCode)
        code.display = layout.qr is not None
        code.styles.width = layout.words_width if layout.is_stacked else "auto"
        if layout.qr:
            code.show(layout.qr)

    def _words(self, *, has_qr: bool) -> dict[str, str]:
        words = dict(self._card.words)
        if self._cards[1:]:
            words["reach"] += f"\nAddress {self._chosen + 1} of {len(self._cards)}: press a for the next."
        or_scan = ", or s for a QR code" if self._card.to_scan and not has_qr else ""
        return words | {"copied": self._copy_result or f"Press c to copy it{or_scan}."}

    @property
    def _unbroken_width(self) -> int:
        """What the link and the command need for a line each. A seat link is too long for any."""
        lengths = (len(self._card.words.get(part, "")) for part in ("link", "line"))
        return max([_NARROWEST_WORDS, *(length for length in lengths if length <= _LONGEST_LINE)])

    def _measure(self, qr: Drawing | None, *, is_stacked: bool = False) -> _Layout:
        columns = self.size.width - _FRAME_COLUMNS - (qr.width + 1 if qr and not is_stacked else 0)
        width = max(1, min(columns, max(_USUAL_WORDS, self._unbroken_width)))
        # The longest result of copying is allowed for, so that pressing the key moves nothing.
        words = self._words(has_qr=qr is not None) | {"copied": _UNCONFIRMED_COPY}
        rows = sum(len(plain_text(text).wrap(self.app.console, width)) for text in words.values() if text)
        rows += qr.height if qr and is_stacked else 0
        return _Layout(qr, is_stacked, width, self.size.height - _FRAME_ROWS - rows)

    def _layout_with_qr(self) -> _Layout | None:
        """Beside the words, if that breaks no link or command, or else under them."""
        if not (self._card.to_scan and can_draw_qr()):
            return None
        columns, rows = self.size.width - _FRAME_COLUMNS, self.size.height - _FRAME_ROWS
        for is_stacked, width in ((False, columns - self._unbroken_width - 1), (True, columns)):
            qr = draw_qr(self._card.to_scan, width, rows)
            layout = self._measure(qr, is_stacked=is_stacked)
            if qr.width <= width and qr.height <= rows and layout.spare_rows >= 0:
                return layout
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"next_address": len(self._cards) > 1, "scan": bool(self._card.to_scan)}.get(action, True)

    def action_next_address(self) -> None:
        self._chosen, self._copy_result = (self._chosen + 1) % len(self._cards), ""
        self._show()

    def action_scan(self) -> None:
        if self._card.to_scan:
            self.app.push_screen(QrDialog(self._card.to_scan))

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id in ("link", "line"):
            self.action_copy()

    def action_copy(self) -> None:
        # It is the application's work, so that closing the panel at once does not cancel it.
        self.app.run_worker(self._copy(self._card.to_copy), group="copy", exclusive=True)

    async def _copy(self, text: str) -> None:
        # The terminal's clipboard works over ssh, and the system's in terminals that have none.
        self.app.copy_to_clipboard(text)
        self._copy_result = "✓ Copied." if await clipboard.copy(text) else _UNCONFIRMED_COPY
        # A panel that is being removed takes no more calls.
        self.call_later(self._show)


class LinkDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,i", "dismiss", "Close")]

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self._cards = cards

    def compose(self) -> ComposeResult:
        yield LinkPanel(self._cards)
        yield Footer()
