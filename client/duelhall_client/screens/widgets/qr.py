"""A link's QR code, as a widget and on a screen of its own."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from duelhall_client.presentation.qr import NEEDS_UNICODE, Drawing, can_draw_qr, draw_qr
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.text import plain_text

_FOOTER_ROWS = 1


class QrCode(Static):
    def show(self, drawing: Drawing, *, is_for_a_light_terminal: bool = False) -> None:
        """It is black on white whatever the terminal's own colours, unless no colour may be sent."""
        block, filled = "#ffffff on #000000", "on #ffffff"
        if self.app.no_color:
            block, filled = ("reverse", "") if is_for_a_light_terminal else ("", "reverse")
        text = Text()
        for character in "\n".join(drawing.lines):
            text.append(*((" ", filled) if character == "█" else (character, block)))
        self.update(text)


class QrDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,s,q", "dismiss", "Close"),
        Binding("v", "invert", "Invert, for a light terminal"),
    ]

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link
        self._is_inverted = False

    def compose(self) -> ComposeResult:
        yield QrCode()
        yield Static(id="why-not")
        yield Footer()

    def on_resize(self) -> None:
        width, height = self.size
        drawing = draw_qr(self._link, width, height - _FOOTER_ROWS)
        why_not = "" if can_draw_qr() else NEEDS_UNICODE
        if not why_not and (drawing.width > width or drawing.height + _FOOTER_ROWS > height):
            why_not = (
                f"This QR code needs {drawing.width}x{drawing.height + _FOOTER_ROWS}, and the window is "
                f"{width}x{height}.\nEnlarge the window or make the font smaller, and it appears."
            )
        code, notice = self.query_one(QrCode), self.query_one("#why-not", Static)
        code.display, notice.display = not why_not, bool(why_not)
        code.show(drawing, is_for_a_light_terminal=self._is_inverted)
        notice.update(plain_text(why_not))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "invert" or self.app.no_color

    def action_invert(self) -> None:
        self._is_inverted = not self._is_inverted
        self.on_resize()
