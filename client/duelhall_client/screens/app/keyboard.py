"""An application that takes keys strictly in order, and says why a key is unavailable.

Textual hands each key to the focused widget at once, but runs its binding later. So when keys come
together, as over a slow link, letters overtake Backspace and Enter, and those after `m` miss the chat.
This is worked around through Textual's public methods. The report, for text fields, is
https://github.com/Textualize/textual/issues/6605. The fix that is proposed there covers only a field's own
keys, so `m` would still need this: https://github.com/Textualize/textual/pull/6631
"""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol, runtime_checkable

from textual import actions, events
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Input

from duelhall_client.boards.board import Unavailable
from duelhall_client.screens.app.base import DuelhallApp, ResultT
from duelhall_client.screens.widgets.text import toast

# A widget that is being removed may never answer, and must not hold up the keys that follow.
_LONGEST_WAIT_SECONDS = 1
_ALT_AND_LETTER = re.compile(r"alt\+(?:shift\+)?([a-zA-Z])")


@runtime_checkable
class Explains(Protocol):
    """A board or a screen whose keys are not always available."""

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        """Why the action cannot be run just now, in up to 64 cells, or None."""


class KeyboardApp(DuelhallApp[ResultT]):
    def __init__(self, first_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__(first_screen)
        self._typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()

    def on_mount(self) -> None:
        self.run_worker(self._deliver_in_order())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _deliver_in_order(self) -> None:
        while True:
            event = await self._typed.get()
            # Letters for a text field keep their order by themselves, and a wait would repaint for each.
            while self._is_text(event) and not self._typed.empty():
                await super().on_event(event)
                if not self._is_text(event := self._typed.get_nowait()):
                    await self._wait_until_handled()
            if not self.is_running:
                return
            # A paste shows that the terminal has the focus, though its report may come later or never.
            if isinstance(event, events.Paste):
                self.app_focus = True
            for each in [event] if isinstance(self.focused, Input) else _without_alt(event):
                await super().on_event(each)
                await self._wait_until_handled()
                if not self.is_running:
                    return

    def _is_text(self, event: events.Key | events.Paste) -> bool:
        is_letter = isinstance(event, events.Key) and event.is_printable
        return is_letter and self.is_running and isinstance(self.focused, Input)

    async def _wait_until_handled(self) -> None:
        """Follow the key up to the application, then what its action posted, and then any new focus."""
        followed: DOMNode | None = None
        while self.is_running and followed is not (target := self.focused or self.screen):
            followed = target
            for node in 2 * target.ancestors_with_self:
                await _wait_for_queue(node)

    async def run_action(
        self,
        action: "str | actions.ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        # A screen that opens by itself can get a key before it has its widgets, and fails if it closes then.
        if not (screen := self.screen).is_mounted:
            await _wait_for_queue(screen)
            if not screen.is_active:
                return False
        if isinstance(default_namespace, Explains):
            _, name, parameters = actions.parse(action) if isinstance(action, str) else action
            if reason := default_namespace.why_not(name, parameters):
                self.screen.post_message(Unavailable(reason))
                return True
        return await super().run_action(action, default_namespace, namespaces)

    def on_unavailable(self, message: Unavailable) -> None:
        """A screen with a message bar shows the reason there, and the message does not get this far."""
        self.clear_notifications()
        toast(self, message.reason)

    def action_interrupt(self) -> None:
        if isinstance(self.focused, Input) and self.focused.selected_text:
            self.copy_to_clipboard(self.focused.selected_text)
            self.focused.cursor_position = self.focused.selection.end
        else:
            super().action_interrupt()


async def _wait_for_queue(node: DOMNode) -> None:
    """Until the node is mounted, and has handled the messages that it has now."""
    is_reached = asyncio.Event()
    if node.call_later(is_reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await is_reached.wait()


def _without_alt(event: events.Key | events.Paste) -> Sequence[events.Key | events.Paste]:
    """Esc with a letter close behind it arrives as Alt and that letter, which only a text field uses."""
    if not (isinstance(event, events.Key) and (match := _ALT_AND_LETTER.fullmatch(event.key))):
        return [event]
    keys = [events.Key("escape", None), events.Key(match[1], event.character or match[1])]
    for key in keys:
        key.time = event.time
    return keys
