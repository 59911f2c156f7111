"""Invites, seat links and their QR codes, as lines."""

import os
import re
import shutil
import sys

from duelhall_client.plain.terminal import as_number, say
from duelhall_client.presentation.context import (
    SEAT_LINK_IN_A_TERMINAL,
    SEAT_LINK_USE,
    MatchContext,
    seat_link_warning,
)
from duelhall_client.presentation.qr import NEEDS_UNICODE, can_draw_qr, draw_qr

# Bright white follows plain white, which a terminal with only eight colours is then left with.
_WHITE_ON_BLACK, _ON_WHITE, _RESET = "\x1b[37;97;40m", "\x1b[47;107m", "\x1b[0m"


def say_invite(context: MatchContext) -> None:
    best, *others = context.invitations
    if best.link:
        say(f"Send this link to your friend ({best.reach}):")
        say(f"  {best.link}\nOr, to play in a terminal:")
    else:
        say(f"Send this line to your friend ({best.reach}):")
    for line in filter(None, (best.line, best.installing)):
        say(f"  {line}", wrap=False)
    for invitation in others:
        say("\n  ".join(filter(None, (f"Or, {invitation.reach}:", invitation.link, invitation.line))))
    for note in filter(None, (context.why_no_link, *context.invite_notes)):
        say(note)


def say_qr(link: str, *, is_inverted: bool = False, lines_after: int = 2) -> None:
    """Without colours it is drawn for a dark terminal, or with `is_inverted` for a light one.

    Its margin shrinks to leave room in the window for `lines_after`.
    """
    if not can_draw_qr():
        say(NEEDS_UNICODE)
        return
    columns, rows = shutil.get_terminal_size()
    drawing = draw_qr(link, columns, rows - lines_after)
    if _has_colour():
        lines = [_in_colour(line) for line in drawing.lines]
    else:
        lines = drawing.inverted if is_inverted else drawing.lines
    print("\n".join(lines), flush=True)
    if sys.stdout.isatty() and (drawing.width > columns or drawing.height >= rows):
        needed = f"{drawing.width}x{drawing.height + lines_after}"
        say(f"To see all of it, enlarge the window to {needed}, or use a smaller font.")


def _in_colour(line: str) -> str:
    filled = re.sub("█+", lambda run: f"{_ON_WHITE}{' ' * len(run[0])}{_WHITE_ON_BLACK}", line)
    return _WHITE_ON_BLACK + filled + _RESET


def _has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


async def run_link_command(words: list[str], context: MatchContext) -> None:
    """`qr`, `seat` and `seat qr`. A number picks another address, and `light` is for a light terminal.

    A QR code is printed only when asked for, since a screen reader would read out each of its blocks.
    """
    context, is_seat = await context.with_links(), words[0] == "seat"
    count, number = len(context.invitations), next(filter(None, map(as_number, words)), 1)
    if number > count:
        say(f"There is no address {number}." if count else "Only a match over the network has a link.")
        return
    invitation = context.invitations[number - 1]
    link = invitation.link
    if is_seat and context.give_seat_link:
        seat_link = context.give_seat_link(invitation)
        link = seat_link.encode()
        say(
            f"{seat_link_warning(seat_link)}\n{SEAT_LINK_USE if invitation.link else SEAT_LINK_IN_A_TERMINAL}"
        )
    if link:
        say(f"  {link}", wrap=False)
    command = " ".join(word for word in words if word in ("seat", "qr"))
    if link and count > 1:
        say(f'It works {invitation.reach}. "{command} {number % count + 1}" gives the next address.')
    if not (link and invitation.link):
        say(context.why_no_link)
    elif "qr" not in words:
        say('"seat qr" shows it as a QR code.')
    else:
        say_qr(link, is_inverted="light" in words)
        if not _has_colour() and "light" not in words:
            say(f'If your background is light and this does not scan, type "{command} light".')
