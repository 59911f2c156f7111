"""Lines in and out."""

import asyncio
import errno
import io
import os
import select
import shutil
import signal
import sys
import textwrap
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TextIO

from duelhall_client.presentation import departures, tty
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.text import clean_game_id, excerpt, printable_lines, trim


def say(text: str = "", *, wrap: bool = True) -> None:
    _write(text, sys.stdout, wrap=wrap)


def warn(text: str) -> None:
    _write(text, sys.stderr)


def _write(text: str, stream: TextIO, *, wrap: bool = True) -> None:
    departures.note_said(text)
    lines = printable_lines(text).split("\n")
    if wrap and stream.isatty():
        # Between words only, so that an invite or a path can still be copied whole.
        width = shutil.get_terminal_size().columns
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        lines = [wrapper.fill(line) for line in lines]
    try:
        print("\n".join(lines), file=stream, flush=True)
    except OSError as error:
        if error.errno != errno.EIO or not tty.has_hung_up():
            raise
        # The input has ended too, and the match is left in the usual way.
        tty.discard_output(stream.fileno())


def is_interactive() -> bool:
    # A terminal that has gone is still no pipe, after whose end a spectator would go on watching.
    return os.isatty(0) or tty.has_hung_up()


def _read() -> str | None:
    # Unbuffered, so that a question never swallows the piped moves that follow its answer. On Windows this
    # opens the console's Unicode interface, where `os.read` would give bytes in its code page.
    line = bytearray()
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
        # That console gives one line to a read, and may split a character if it is asked for less.
        size = 1 if isinstance(stream, io.FileIO) else io.DEFAULT_BUFFER_SIZE
        while not line.endswith(b"\n") and (data := _wait_and_read(stream, size)):
            line += data
    encoding = tty.input_encoding() if os.isatty(0) else "utf-8-sig"
    return trim(line.decode(encoding, errors="replace")) if line else None


def _wait_and_read(stream: io.RawIOBase, size: int) -> bytes:
    while True:
        try:
            if (data := stream.read(size)) is not None:
                return data
            # An earlier program has left the terminal non-blocking.
            select.select([stream], [], [])
        except OSError as error:
            # A terminal that is still there fails a read only while the job is in the background.
            if error.errno != errno.EIO or not os.isatty(0):
                raise
            time.sleep(tty.FOREGROUND_POLL_SECONDS)


def _read_into(result: Future[str | None]) -> None:
    if sys.platform != "win32":
        # After `bg`, the read then fails until `fg`. With the signal, it would stop the whole match again.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    result.set_result(_read())


# A read cannot be called off. If its caller stops waiting, the line goes to whoever asks next.
_reads: list[Future[str | None]] = []


def read_line() -> str | None:
    """The next line without its padding, or None at the end of the input."""
    line = _reads.pop().result() if _reads else _read()
    departures.note_read(line)
    return line


async def next_line() -> str | None:
    if not _reads:
        _reads.append(read := Future[str | None]())
        # Not the loop's executor, which would wait for a key press before letting the program end.
        threading.Thread(target=_read_into, args=[read], daemon=True).start()
    loop, has_come = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(has_come.set)

    _reads[0].add_done_callback(wake)
    await has_come.wait()
    return read_line()


def is_yes(answer: str | None) -> bool:
    return (answer or "").lower() in ("y", "yes")


def confirm(question: str) -> bool:
    say(f"{question} Type yes or no.")
    return is_yes(read_line())


async def confirm_in_a_match(question: str) -> bool:
    """The connection is served while the player thinks."""
    say(f"{question} Type yes or no.")
    return is_yes(await next_line())


def as_number(typed: str) -> int | None:
    """Read `3`, or `3.` as it stands in a list."""
    digits = typed.rstrip(".)")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def choose(question: str, choices: Sequence[str], words: Sequence[str] = ()) -> int:
    """Ask for one of the choices, by its number or by its word, and return its index."""
    say(question)
    for number, choice in enumerate(choices, start=1):
        say(f"  {number}. {choice}")
    while (typed := read_line()) is not None:
        # A choice with no word has an empty one, and a line such as "_" is cleaned to that.
        if (word := clean_game_id(typed)) and word in words:
            return words.index(word)
        if (picked := as_number(typed)) and picked <= len(choices):
            return picked - 1
        say(f'"{excerpt(typed)}" is not a choice. Type a number from 1 to {len(choices)}.')
    raise DuelhallError("The input ended before a choice was made.")
