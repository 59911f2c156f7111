"""Why a stored room cannot be opened."""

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


class ReportingDamage:
    """Turns a failure to decode into `DamagedRoom`. The cause is dropped, since it may quote a secret.

    Every published move passes through it, and `contextmanager` would cost five times as much.
    """

    __slots__ = ("_code",)

    def __init__(self, code: str) -> None:
        self._code = code

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, (msgspec.DecodeError, ValueError, LookupError, TypeError)):
            raise DamagedRoom(self._code) from None
