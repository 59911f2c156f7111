"""Keeps the connections of one address from taking all of the process's time.

Work is counted in messages. An address that has asked for too much is read more slowly. Refusing would not
help, since a refusal costs almost as much as an answer.
"""

import asyncio

from duelhall_server.gateway.limits import Limit, LimitReached, Limits

# A connection reports to its address's count after this much work, so that a move does not have to.
_BATCH = 8
# Sending this much history, or telling so many viewers, takes about as long as a move does.
_HISTORY_BYTES_PER_MESSAGE = 5000
_VIEWERS_PER_MESSAGE = 25
# Entering a room also reads it, renews its presence and sends the game's catalogue.
_MESSAGES_PER_HISTORY = 8
_MESSAGES_PER_SUMMARY = 2
_REPLAYED_MOVES_PER_MESSAGE = 2
# A post has a signature to check and a ledger to copy. A ring costs about one more for each of its scalars.
_MESSAGES_PER_POST = 4
_POST_CHARACTERS_PER_MESSAGE = 64


class Throttle:
    """Counts one connection's work against its address. A live room knows it as a `Visitor`."""

    __slots__ = ("_is_pause_due", "_limits", "_messages", "address")

    def __init__(self, address: str, limits: Limits) -> None:
        self.address = address if limits.has_rates else None
        self._limits = limits
        self._messages = 0
        self._is_pause_due = False

    def count_message(self) -> bool:
        """Returns whether it is time to `pause`."""
        self._messages += 1
        return self._messages >= _BATCH or self._is_pause_due

    async def pause(self, *, viewers: int) -> None:
        """`viewers` is how many connections hear of what this one does."""
        messages, self._messages, self._is_pause_due = self._messages, 0, False
        if self.address is not None:
            seconds = self._limits.spend_work(self.address, messages * (1 + viewers // _VIEWERS_PER_MESSAGE))
            if seconds:
                self._limits.note(Limit.ADDRESS_MESSAGES, self.address)
            # Even with no wait, other connections get their turn before this one's next message.
            await asyncio.sleep(seconds)

    def check_history(self, moves: int) -> None:
        """Pausing afterwards is not enough for a long match: many connections could ask for it at once."""
        limits = self._limits
        if self.address and moves >= limits.long_match_moves and limits.spend_work(self.address, 0):
            message = "This match is long, and your address has asked for a lot. Try again in a few seconds."
            raise LimitReached(Limit.ADDRESS_MESSAGES, message)

    def count_history(self, stored_bytes: int) -> None:
        self._spend(_MESSAGES_PER_HISTORY + stored_bytes // _HISTORY_BYTES_PER_MESSAGE)

    def check_replay(self) -> None:
        if self.address and self._limits.spend_work(self.address, 0):
            message = "Your address has asked for a lot. Try the replay again in a few seconds."
            raise LimitReached(Limit.ADDRESS_MESSAGES, message)

    def count_replay(self, moves: int) -> bool:
        self._spend(moves // _REPLAYED_MOVES_PER_MESSAGE)
        return not self._is_pause_due

    def count_post(self, characters: int) -> None:
        self._spend(_MESSAGES_PER_POST + characters // _POST_CHARACTERS_PER_MESSAGE)

    def count_summaries(self, rooms: int) -> None:
        self._spend(rooms * _MESSAGES_PER_SUMMARY)

    def _spend(self, messages: int) -> None:
        if self.address is not None and self._limits.spend_work(self.address, messages):
            # The address is over its rate, so the pause comes right after this request.
            self._is_pause_due = True
