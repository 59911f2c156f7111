"""The base of what every move makes or copies, which msgspec does several times as fast as a dataclass."""

from msgspec import Struct

_PUBLIC_FIELDS = ("code", "moves_made", "name", "outcome", "player", "players", "seat", "version", "what")


class Value(Struct, frozen=True):
    """Its `repr` may end up in a log, so it shows only fields that are known to hold no secret."""

    def __repr__(self) -> str:
        shown = (name for name in self.__struct_fields__ if name in _PUBLIC_FIELDS)
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
