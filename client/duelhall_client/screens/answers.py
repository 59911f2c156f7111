"""Keeps a key from answering a question that the player cannot have read."""

from collections.abc import Mapping
from typing import Any

from textual import events
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Button

from duelhall_client.screens.widgets.buttons import key_button

# A key that comes sooner than this after a question was not an answer to it.
READING_SECONDS = 0.6
TOO_SOON = "That came too soon to be an answer. Read it, and press again."


def now() -> float:
    """By the clock with which Textual stamps a key as it is read."""
    return Message().time


class ShownQuestion:
    """Remembers when the question that is on the screen appeared."""

    def __init__(self) -> None:
        self._question: object = None
        self._shown_at = 0.0

    def show(self, question: object) -> bool:
        """None is for no question. Returns whether it is another than before."""
        if question == self._question:
            return False
        self._question, self._shown_at = question, now()
        return True

    def was_read_by(self, key_time: float) -> bool:
        return key_time > self._shown_at + READING_SECONDS


class HeldAnswers:
    """Shows a screen's hidden buttons, and lets its keys through, once the keyboard has been still."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._last_key = 0.0
        self._asked_at: float | None = None

    @property
    def are_shown(self) -> bool:
        return self._asked_at is not None

    def buttons(self, labels: Mapping[Any, str]) -> Horizontal:
        """A hidden button for each answer, which passes it to the screen's `action_answer`."""
        buttons = [key_button(label, f"answer({answer!r})") for answer, label in labels.items()]
        for button in buttons:
            button.visible = False
        return Horizontal(*buttons, classes="answers")

    def begin(self) -> None:
        self._screen.call_after_refresh(self._screen.set_timer, READING_SECONDS, self.show_if_still)

    def show_if_still(self) -> None:
        if (seconds := self._last_key + READING_SECONDS - now()) > 0:
            self._screen.set_timer(seconds, self.show_if_still)
            return
        self._asked_at = now()
        for button in self._screen.query(Button):
            button.visible = True
        self._screen.refresh_bindings()

    def take_key(self, event: events.Key) -> None:
        self._last_key = event.time
        if self._asked_at is None or event.time < self._asked_at:
            event.stop()
