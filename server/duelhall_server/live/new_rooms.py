"""What a new room needs that pure code cannot give it: entropy, and a code that no other room has."""

import itertools
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from duelhall_protocol.deal import ENTROPY_BYTES
from duelhall_server.rooms.seating import CodeTaken

T = TypeVar("T")


def fresh_entropy() -> str:
    return secrets.token_hex(ENTROPY_BYTES)


async def with_a_free_code(open_room: Callable[[int], Awaitable[T]]) -> T:
    """Call `open_room` with the attempts 0, 1 and so on, for as long as it raises `CodeTaken`."""
    attempts = itertools.count()
    while True:
        with suppress(CodeTaken):
            return await open_room(next(attempts))
