"""Tells the keys that were meant for an earlier screen or turn from those that are meant for this one."""

from textual import events

from duelhall_client.screens.answers import now

# A held key repeats faster than anyone presses it.
_REPEAT_SECONDS = 0.1
_PAUSE_SECONDS = 0.6


class TypedAhead:
    """Is told of each key that reaches the board."""

    def __init__(self) -> None:
        self.last_key = 0.0
        """When the latest key was typed, on the board or on the scoresheet."""
        self._turn_began = 0.0
        self._last_board_key = 0.0
        self._has_sent = False
        self._has_only_entered = False

    def turn_began(self) -> None:
        self._turn_began = now()
        self._has_only_entered = True

    def move_sent(self) -> None:
        self._has_sent = True

    def clicked(self) -> None:
        self._has_sent = self._has_only_entered = False

    def note(self, key: events.Key) -> None:
        self.last_key = key.time

    def pressed(self, key: events.Key) -> bool:
        """Note the key. False for an Enter that cannot be an answer to what is on the screen now."""
        self.note(key)
        is_repeat, self._last_board_key = key.time - self._last_board_key < _REPEAT_SECONDS, key.time
        if key.key != "enter":
            self._has_sent = self._has_only_entered = False
            return True
        # On some boards one Enter chooses and the next sends, which a held key must not do.
        return key.time > self._turn_began and not (is_repeat and (self._has_sent or self._has_only_entered))

    def seconds_until_idle(self) -> float:
        """Zero once the player has stopped pressing keys, or if their last one sent a move."""
        return 0 if self._has_sent else max(self._last_board_key + _PAUSE_SECONDS - now(), 0)
