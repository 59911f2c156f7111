"""Keeps a key from answering a question that the player cannot have read."""

from duelhall_client.screens.match.typed_ahead import now

# A key that comes sooner than this after a question was not an answer to it.
READING_SECONDS = 0.6
TOO_SOON = "That came too soon to be an answer. Read it, and press again."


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
