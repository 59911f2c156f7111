"""What a stranger may ask of this process, and what they are told beyond it."""

import logging
import time
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_server.gateway.rates import Buckets, TokenBucket
from duelhall_server.meter import Meter
from duelhall_server.settings import Settings

_QUIET_SECONDS = 60
_CONTAINERS = frozenset({dict, list})

_log = logging.getLogger(__name__)


class Limit(StrEnum):
    """Each is named after the flag that sets it."""

    ORIGIN = "allow-origin"
    CONNECTIONS = "max-connections"
    CONNECTIONS_PER_ADDRESS = "connections-per-address"
    SEAT_SECONDS = "seat-seconds"
    MESSAGE_BYTES = "max-message-bytes"
    NESTING = "max-nesting"
    NAME_LENGTH = "max-name-length"
    CHAT_LENGTH = "max-chat-length"
    QUEUED_BYTES = "max-queued-bytes"
    SPECTATORS = "max-spectators"
    RIVAL_QUEUE = "max-rival-queue"
    REDIS_PERCENT = "max-redis-percent"
    STORED_BYTES = "stored-bytes-per-address"
    MOVES = "max-moves"
    MESSAGES = "messages-per-second"
    ADDRESS_MESSAGES = "address-messages-per-second"
    ROOMS = "rooms-per-minute"
    WRONG_CODES = "wrong-codes-per-minute"
    LISTS = "lists-per-minute"
    CHAT = "chat-per-minute"


class LimitReached(Refusal):
    def __init__(self, limit: Limit, message: str, code: ErrorCode = ErrorCode.RATE_LIMITED) -> None:
        super().__init__(code, message)
        self.limit = limit


class ConnectionCounts:
    """How many connections each address has. An address with none takes no memory."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def __getitem__(self, address: str) -> int:
        return self._counts[address]

    def add(self, address: str) -> None:
        self._counts[address] += 1

    def remove(self, address: str) -> None:
        self._counts[address] -= 1
        if not self._counts[address]:
            del self._counts[address]


class Limits:
    """`check_*`, and `spend_*` unless it says otherwise, raise `LimitReached`."""

    def __init__(self, settings: Settings, meter: Meter | None) -> None:
        self.settings = settings
        self.meter = meter
        self.connections = ConnectionCounts()
        self.has_rates = not settings.no_rate_limits
        self.long_match_moves = min(settings.long_match_moves, settings.max_moves)
        self._work = Buckets(settings.address_messages_per_second, seconds=1)
        self._rooms = Buckets(settings.rooms_per_minute)
        self._wrong_codes = Buckets(settings.wrong_codes_per_minute)
        self._lists = Buckets(settings.lists_per_minute)
        self._chat = Buckets(settings.chat_per_minute)
        self._quiet_until: dict[Limit, float] = {}

    def note(self, limit: Limit, address: str, explanation: str | None = None) -> None:
        """Count a refusal. Few are logged, or a flood would fill the disk."""
        if self.meter:
            self.meter.count_limit(limit)
        now = time.monotonic()
        if now >= self._quiet_until.get(limit, now):
            self._quiet_until[limit] = now + _QUIET_SECONDS
            _log.info("%s ran into --%s.", address, limit, extra={"limit": limit, "address": address})
            if explanation:
                _log.info("%s", explanation)

    def is_crowded(self, address: str) -> bool:
        """Whether the address has more than its share of connections."""
        return self.has_rates and self.connections[address] > self.settings.connections_per_address

    @property
    def connection_ceiling(self) -> float:
        """An address's share, and a margin for players who return while their dead sockets still count."""
        share = self.settings.connections_per_address
        return share + max(share // 8, 2) if self.has_rates else float("inf")

    def message_allowance(self) -> TokenBucket | None:
        return TokenBucket(self.settings.messages_per_second, seconds=1) if self.has_rates else None

    def check_nesting(self, message: dict[str, Any]) -> None:
        values: Iterable[Any] = message.values()
        if _CONTAINERS.isdisjoint(map(type, values)):
            return
        most = self.settings.max_nesting
        for _ in range(most):
            containers = [value for value in values if type(value) in _CONTAINERS]
            if not containers:
                return
            values = [item for each in containers for item in (each.values() if type(each) is dict else each)]
        raise LimitReached(Limit.NESTING, f"A message may be nested {most} deep.", ErrorCode.BAD_MESSAGE)

    def check_name(self, name: str) -> None:
        if len(name) > (most := self.settings.max_name_length):
            message = f"On this server a name has up to {most} characters."
            raise LimitReached(Limit.NAME_LENGTH, message, ErrorCode.BAD_MESSAGE)

    def check_moves(self, moves_made: int) -> None:
        if self.has_rates and moves_made >= (most := self.settings.max_moves):
            message = f"On this server a match has up to {most} moves. Offer a draw, or resign."
            raise LimitReached(Limit.MOVES, message, ErrorCode.ILLEGAL_ACTION)

    def spend_work(self, address: str, messages: int) -> float:
        """This refuses nothing. It returns how many seconds the address is ahead of its rate."""
        return self._work.borrow(address, messages)

    def spend_chat(self, code: str, seat: int, text: str) -> None:
        if len(text) > (most := self.settings.max_chat_length):
            message = f"On this server a line of chat has up to {most} characters."
            raise LimitReached(Limit.CHAT_LENGTH, message, ErrorCode.BAD_MESSAGE)
        # The allowance belongs to the seat, so that connecting again does not renew it.
        if self.has_rates and not self._chat.take(f"{code} {seat}"):
            raise LimitReached(Limit.CHAT, "Too much chat. Wait a few seconds and send it again.")

    def spend_room(self, address: str) -> None:
        if self.has_rates and not self._rooms.take(address):
            raise LimitReached(Limit.ROOMS, "Too many new rooms from your address. Wait a minute.")

    def spend_list(self, address: str) -> None:
        if self.has_rates and not self._lists.take(address):
            raise LimitReached(Limit.LISTS, "Too many lists of rooms from your address. Wait a minute.")

    def check_guess(self, address: str) -> None:
        """Right codes are refused too, or the refusal would tell a guesser which is which."""
        if not self._wrong_codes.has_token(address):
            message = "Too many wrong room codes from your address. Check the invite, and wait a minute."
            raise LimitReached(Limit.WRONG_CODES, message)

    def count_wrong_code(self, address: str) -> None:
        if self.has_rates:
            # The bucket may go below zero, since many guesses can pass the check before one is found wrong.
            self._wrong_codes.take(address, on_credit=True)
