"""Textual's driver for Unix terminals, with our workarounds. No other module uses its private parts.

Textual 8.2.8 has these faults. Remove each workaround when a later version no longer needs it.

- A byte that is not UTF-8 ends the application, and the old mouse reports are full of them:
  https://github.com/Textualize/textual/issues/6456 and https://github.com/Textualize/textual/issues/6668
- At the end of the input, its input thread spins: https://github.com/Textualize/textual/pull/6690

We found no upstream report of the others:

- A failed write ends its output thread, after which the application blocks on a full queue.
- It draws on standard error, so `2>log` leaves the terminal blank.
- It does not ask which key a non-Latin letter is on, and its parser raises on the answer. It types out the
  digits of a report that is over 32 characters long, as an input method's text is.
- Its handlers for job control outlive the application, stop only one process of the job, stop it even where
  no shell could continue it, and do not draw the screen again. SIGTERM leaves the terminal raw.
"""

import asyncio
import os
import select
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from duelhall_client.presentation import tty
from duelhall_client.screens.app.input_decoder import ESCAPE, Input, InputDecoder

# Textual's request for the kitty keyboard protocol, and the same with the flag "report alternate keys".
_KEYS_REQUEST, _ALTERNATE_KEYS_REQUEST = "\x1b[>25u", "\x1b[>29u"


class _Output:
    """Standard output, for a terminal that may go away. The input thread notices when it has."""

    def __init__(self) -> None:
        self._stream = sys.stdout

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


class TerminalDriver(LinuxDriver):
    """Holds the terminal while the job is in the foreground. In the background it draws nothing."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        earlier_handlers = {number: signal.getsignal(number) for number in (signal.SIGTSTP, signal.SIGCONT)}
        super().__init__(app, **options)
        self._earlier_handlers: dict[signal.Signals, Any] = earlier_handlers
        self._restore_signals()
        self._file = _Output()  # type: ignore[assignment]
        self._has_terminal = False
        self._next_try: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        if self._has_terminal:
            super().write(_ALTERNATE_KEYS_REQUEST if data == _KEYS_REQUEST else data)

    def start_application_mode(self) -> None:
        if tty.has_hung_up():
            self._leave_lost_terminal()
        elif tty.is_in_background():
            self._next_try = self._loop.call_later(tty.FOREGROUND_POLL_SECONDS, self.start_application_mode)
        else:
            self._has_terminal = True
            self._handle_signals()
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if self._app.screen_stack:
                self.send_message(events.AppFocus())
                self._app.refresh(layout=True)

    def disable_input(self) -> None:
        if self._has_terminal:
            super().disable_input()

    def stop_application_mode(self) -> None:
        if self._next_try:
            self._next_try.cancel()
        if self._has_terminal:
            super().stop_application_mode()
            super().close()
            self._has_terminal = False
            self._restore_signals()
        if tty.has_hung_up():
            tty.discard_output(1, 2)

    def close(self) -> None:
        """`stop_application_mode` has ended the output thread."""

    def _leave_lost_terminal(self) -> None:
        tty.discard_output(1, 2)
        self._app.exit()

    def _handle_signals(self) -> None:
        def handle(number: signal.Signals, action: Callable[[], None]) -> None:
            def act() -> None:
                if self._has_terminal:
                    self.stop_application_mode()
                    action()

            # The work is left to the loop, since a signal can come while the output queue is locked.
            self._earlier_handlers[number] = signal.signal(
                number, lambda *_: self._loop.call_soon_threadsafe(act)
            )

        if signal.getsignal(signal.SIGTSTP) == signal.SIG_DFL:
            handle(signal.SIGTSTP, self._stop_job)
        if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            handle(signal.SIGTERM, lambda: signal.raise_signal(signal.SIGTERM))
        # This follows a SIGSTOP, which cannot be handled. The shell has used the terminal since.
        handle(signal.SIGCONT, self.start_application_mode)

    def _restore_signals(self) -> None:
        while self._earlier_handlers:
            signal.signal(*self._earlier_handlers.popitem())

    def _stop_job(self) -> None:
        # The whole group, as Ctrl+Z would: the shell may be waiting for a launcher such as uvx.
        # The call returns at `fg` or `bg`, or at once if there is no shell with job control.
        os.killpg(0, signal.SIGTSTP)
        # A hot-seat match goes behind its cover, since anyone may have typed `fg`.
        self.send_message(events.AppBlur())
        self._next_try = self._loop.call_later(tty.FOREGROUND_POLL_SECONDS, self.start_application_mode)

    def run_input_thread(self) -> None:
        decoder, self._parser = InputDecoder(tty.input_encoding()), XTermParser()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], constants.ESCAPE_DELAY)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except BlockingIOError:
                    continue
                except OSError:
                    data = b""
                if not data:
                    self._loop.call_soon_threadsafe(self._leave_lost_terminal)
                    return
                self._take(decoder.feed(data))
            else:
                for message in self._parser.tick():
                    self.process_message(message)
                if decoder.may_be_a_key and decoder.take_key() == ESCAPE:
                    self.process_message(events.Key("escape", ESCAPE))

    def _take(self, inputs: Iterable[Input]) -> None:
        for text, latin_key in inputs:
            for message in self._parse(text):
                if latin_key and isinstance(message, events.Key) and message.key != "escape":
                    modifiers, plus, _ = message.key.rpartition("+")
                    message.key = modifiers + plus + latin_key
                self.process_message(message)

    def _parse(self, text: str) -> Iterator[Message]:
        for character in text:
            try:
                yield from self._parser.feed(character)
            except (ValueError, ArithmeticError):
                # A report with impossible numbers in it has ended the parser's generator.
                self._parser = XTermParser()
