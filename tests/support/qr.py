"""Reads a QR code from what a terminal would draw, with a scanner that shares no code with ours."""

import subprocess

from rich.console import Console
from rich.text import Text

from tests.support.proxies import program

_PIXELS = 4


def scan(output, *, is_dark=True):
    """`output` has colour codes. Each cell becomes two squares, and any letter becomes a smudge."""
    console, rows = Console(), []
    for line in Text.from_ansi(output).split():
        halves = [], []
        for at, character in enumerate(line.plain):
            style = line.get_style_at_offset(console, at)
            ink, paper = _grey(style.color, 255 * is_dark), _grey(style.bgcolor, 255 * (not is_dark))
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            for half, inked, blank in zip(halves, ("█▀", "█▄"), (" ▄", " ▀"), strict=True):
                half.append(ink if character in inked else paper if character in blank else 128)
        rows += halves
    width = max(map(len, rows))
    rows = [row + [255 * (not is_dark)] * (width - len(row)) for row in rows]
    pixels = b"".join(bytes(grey for grey in row for _ in range(_PIXELS)) * _PIXELS for row in rows)
    picture = b"P5 %d %d 255\n" % (width * _PIXELS, len(rows) * _PIXELS) + pixels
    command = [program("zbarimg"), "--quiet", "--raw", "-Sdisable", "-Sqrcode.enable", "pgm:-"]
    return subprocess.run(command, input=picture, capture_output=True).stdout.decode().strip()


def _grey(colour, default):
    return default if colour is None or colour.is_default else sum(colour.get_truecolor()) // 3
