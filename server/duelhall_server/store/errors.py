"""Why a stored room cannot be opened."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from duelhall_protocol.errors import DuelhallError


class UnreadableRoom(DuelhallError):
    """The room is left as it is, for a server that can read it."""


class DamagedRoom(UnreadableRoom):
    def __init__(self, code: str) -> None:
        super().__init__(f"Room {code} is damaged in the server's storage.")


class NewerRoom(UnreadableRoom):
    def __init__(self, code: str) -> None:
        super().__init__(f"Room {code} was saved by a newer Duelhall. Upgrade this server.")


@contextmanager
def reporting_damage(code: str) -> Iterator[None]:
    """Turns a failure to decode into `DamagedRoom`. The cause is dropped, since it may quote a secret."""
    try:
        yield
    except (msgspec.DecodeError, ValueError, LookupError, TypeError):
        raise DamagedRoom(code) from None
