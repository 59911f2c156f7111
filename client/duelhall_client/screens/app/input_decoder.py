"""Turns a terminal's bytes into text, with each key and mouse report in the form that Textual reads.

The reports are those of xterm's control sequences, and of the kitty keyboard protocol:
https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import codecs
import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

ESCAPE = "\x1b"

_REPORT = re.compile(
    rb"""\x1b\[(?:
        M(?P<x10>...)
      | (?P<urxvt>\d{1,9};\d{1,9};\d{1,9})M
      | (?P<kitty>[\d:;]+)u
    )""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(rb"\x1b(?:\[(?:M.{0,2}|<?[\d:;]{0,4096}))?\Z", re.DOTALL)
_KITTY_KEY = re.compile(
    r"(?P<code>\d{1,7})(?::\d*(?::(?P<base>\d{0,7}))?)?(?:;(?P<modifiers>\d*)[\d:]*(?:;(?P<text>[\d:]*))?)?"
)

# The old mouse reports add this to each number, to keep it from being a control character.
_MOUSE_OFFSET = 32
_BUTTON_BITS, _MOTION_OR_WHEEL_BITS = 0b11, 0b1100000
_LOCK_KEYS = range(57358, 57361)
# From Greek up to the private range, where the protocol puts keys such as F13.
_NON_LATIN = range(0x370, 0xE000)


class Input(NamedTuple):
    text: str
    latin_key: str | None = None
    """If the text is one key of a non-Latin layout, the letter that an English layout has there."""


class InputDecoder:
    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        self._unfinished = b""
        self._pressed_button = 0

    def feed(self, data: bytes) -> Iterator[Input]:
        """Decode all but an unfinished report at the end, which waits for its other bytes."""
        data, position = self._unfinished + data, 0
        for report in _REPORT.finditer(data):
            yield from self._text(data[position : report.start()], final=True)
            yield from self._report(report)
            position = report.end()
        unfinished = _UNFINISHED.search(data, position)
        self._unfinished = unfinished[0] if unfinished else b""
        yield from self._text(data[position : len(data) - len(self._unfinished)], final=bool(unfinished))

    @property
    def may_be_a_key(self) -> bool:
        """Whether what waits could have been typed: Esc and Alt+[ are also how every report starts."""
        return 0 < len(self._unfinished) <= 2

    def take_key(self) -> str:
        """Stop waiting for the rest of a report, and return what was typed."""
        typed, self._unfinished = self._unfinished, b""
        return typed.decode()

    def _text(self, data: bytes, *, final: bool) -> Iterator[Input]:
        if text := self._decoder.decode(data, final):
            yield Input(text)

    def _report(self, report: re.Match[bytes]) -> Iterator[Input]:
        if report["x10"]:
            yield from self._mouse(*(byte - _MOUSE_OFFSET for byte in report["x10"]))
        elif report["urxvt"]:
            buttons, x, y = map(int, report["urxvt"].split(b";"))
            yield from self._mouse(buttons - _MOUSE_OFFSET, x, y)
        elif key := _KITTY_KEY.fullmatch(report["kitty"].decode()):
            yield from _kitty_key(key)

    def _mouse(self, buttons: int, x: int, y: int) -> Iterator[Input]:
        """Write an old mouse report in the SGR form. A spot past column 223 comes as 0, and is dropped."""
        action = "M"
        if not buttons & _MOTION_OR_WHEEL_BITS:
            # The old forms do not say which button was released.
            if buttons & _BUTTON_BITS == _BUTTON_BITS:
                buttons, action = buttons & ~_BUTTON_BITS | self._pressed_button, "m"
            self._pressed_button = buttons & _BUTTON_BITS
        if buttons >= 0 and x > 0 and y > 0:
            yield Input(f"{ESCAPE}[<{buttons};{x};{y}{action}")


def _kitty_key(key: re.Match[str]) -> Iterator[Input]:
    """Write a key without its alternate codes, and once for each character that it types."""
    code, base, modifiers = int(key["code"]), int(key["base"] or 0), key["modifiers"] or ""
    # Some terminals send text with Caps Lock itself, which types nothing.
    if code in _LOCK_KEYS:
        return
    is_latin_key = code in _NON_LATIN and base < 128 and chr(base) in ascii_lowercase
    characters = key["text"].split(":") if key["text"] else [""]
    for character in characters:
        fields = f"{code};{modifiers};{character}".rstrip(";")
        yield Input(f"{ESCAPE}[{fields}u", chr(base) if is_latin_key and len(characters) == 1 else None)
