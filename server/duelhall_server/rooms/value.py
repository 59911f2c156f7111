"""The base of what every move makes or copies, which msgspec does several times as fast as a dataclass."""

from msgspec import Struct

_SECRET_FIELDS = ("action", "announcements", "entropy", "receipt", "token_hash")


class Value(Struct, frozen=True):
    """Its `repr` may end up in a log, so it leaves out the fields that can hold a secret."""

    def __repr__(self) -> str:
        shown = (name for name in self.__struct_fields__ if name not in _SECRET_FIELDS)
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
