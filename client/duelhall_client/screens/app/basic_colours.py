"""Draws in the 16 basic colours, on a terminal that has no others.

Left alone, Rich picks the nearest by brightness, which turns most of our pale colours white.
"""

from colorsys import rgb_to_hsv
from functools import lru_cache

from rich.color import Color, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE = range(8)
_BRIGHT = 8
_BY_HUE = (_RED, _YELLOW, _GREEN, _CYAN, _BLUE, _MAGENTA)


class _BasicColor(Color):
    def get_ansi_codes(self, foreground: bool = True) -> tuple[str, ...]:  # type: ignore[override]
        """Send a bright colour after its plain one, which a terminal with only eight is then left with."""
        assert self.number is not None
        # Plain black text would not show on the black table.
        plain = _WHITE if foreground and self.number == _BLACK + _BRIGHT else self.number % _BRIGHT
        numbers = dict.fromkeys((plain, self.number))
        return tuple(Color.from_ansi(number).get_ansi_codes(foreground)[0] for number in numbers)


class BasicColours(LineFilter):
    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [Segment(text, style and basic_style(style), control) for text, style, control in segments]


@lru_cache(1024)
def basic_style(style: Style) -> Style:
    text, background = _number(style.color), _number(style.bgcolor)
    if text is not None and text == background and style.color != style.bgcolor:
        text = _BLACK + _BRIGHT if text == _BLACK else _BLACK
    # Bold is all that tells yellow from brown on a terminal with eight colours. It would turn black to grey.
    bold = {_YELLOW + _BRIGHT: True, _BLACK: False}.get(-1 if text is None else text)
    return style + Style(color=_color(text), bgcolor=_color(background), bold=bold)


def _color(number: int | None) -> Color | None:
    if number is None:
        return None
    # The board behind a dialog is filtered twice, and Textual replaces any colour that has no triplet.
    triplet = Color.from_ansi(number).get_truecolor()
    return _BasicColor(f"basic({number})", ColorType.STANDARD, number, triplet)


def _number(color: Color | None) -> int | None:
    """The number that a board gave the colour with `inks.shade`, or else the nearest by hue."""
    if color is None or color.is_default:
        return None
    if color.number is not None and color.number < 2 * _BRIGHT:
        return color.number
    hue, saturation, value = rgb_to_hsv(*color.get_truecolor().normalized)
    if value < 0.25:
        return _BLACK
    if value < 0.5:
        return _BLACK + _BRIGHT
    plain = _WHITE if saturation < 0.25 else _BY_HUE[round(hue * 6) % 6]
    return plain + _BRIGHT * (value > 0.8)
