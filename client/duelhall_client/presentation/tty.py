"""What both front ends need to know about the terminal that is their standard input."""

import codecs
import errno
import os
import sys
from contextlib import suppress

# A shell sends no signal when it brings a running job to the foreground, so that must be polled for.
FOREGROUND_POLL_SECONDS = 0.2


def has_hung_up() -> bool:
    """Whether the terminal has gone away. Only a process that it controls is told so by SIGHUP."""
    try:
        os.get_terminal_size(0)
    except (OSError, ValueError) as error:
        return getattr(error, "errno", None) in (errno.EIO, errno.ENXIO)
    return False


def is_in_background() -> bool:
    """Whether the shell has given the terminal to another job."""
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False


def discard_output(*descriptors: int) -> None:
    """Let later writes succeed, when nothing is there to read them."""
    null_device = os.open(os.devnull, os.O_WRONLY)
    for descriptor in descriptors:
        os.dup2(null_device, descriptor)
    os.close(null_device)


def discard_input() -> None:
    """Drop whatever has been typed and not yet read."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)


def input_encoding() -> str:
    """The locale's encoding, or UTF-8 if that is only ASCII, which says nothing of other letters."""
    encoding = codecs.lookup(sys.__stdin__.encoding if sys.__stdin__ else "ascii").name
    return "utf-8" if encoding == "ascii" else encoding
