"""All the chance in a match. Records depend on every detail here, so none of it may change."""

import hmac
import itertools
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import excerpt

T = TypeVar("T")
_WORD_RANGE = 2**32


class ShuffleFunction(Protocol):
    def __call__(self, label: str, items: Sequence[T]) -> list[T]: ...


class Shuffle(Protocol):
    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        """Return the items in a new order. A game uses each label once in a match.

        In a sealed match the result is public at once, so what must stay face down goes through `hide`.
        """

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        """Shuffle the items into a face-down pile. A sealed match returns a handle for each place in it."""

    def show(self, cards: Sequence[str]) -> list[str]:
        """Turn the cards face up for everyone, and return their faces."""

    def give(self, seat: Seat, cards: Sequence[str]) -> None:
        """Let one seat see the cards. In a sealed match they stay handles until they are shown."""


class OpenShuffle(ABC):
    """The shuffle of an ordinary room, whose server knows every face."""

    __slots__ = ()

    @abstractmethod
    def __call__(self, label: str, items: Sequence[T]) -> list[T]: ...

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        return self(label, items)

    def show(self, cards: Sequence[str]) -> list[str]:
        return list(cards)

    def give(self, seat: Seat, cards: Sequence[str]) -> None:
        return None


class ShuffleBy(OpenShuffle):
    """Makes a whole `Shuffle` of a function that only shuffles."""

    __slots__ = ("_function",)

    def __init__(self, function: ShuffleFunction) -> None:
        self._function = function

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        return self._function(label, items)


def word_stream(seed: bytes, label: str) -> Iterator[int]:
    for block in itertools.count():
        digest = hmac.digest(seed, label.encode() + block.to_bytes(4, "big"), "sha256")
        yield from struct.unpack(">8I", digest)


def below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour low results.
    limit = _WORD_RANGE - _WORD_RANGE % bound
    return next(word for word in words if word < limit) % bound


@dataclass(frozen=True)
class SeededShuffle(OpenShuffle):
    seed: bytes = field(repr=False)

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        words = word_stream(self.seed, label)
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            chosen = below(last + 1, words)
            order[last], order[chosen] = order[chosen], order[last]
        return order


class BadScript(DuelhallError):
    """A scripted shuffle lists something that is not there to be shuffled."""


@dataclass(frozen=True)
class ScriptedShuffle(OpenShuffle):
    """Puts the scripted items first, and keeps the rest in the order given."""

    script: Mapping[str, Sequence[object]]

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        first, rest = [], list(items)
        for wanted in self.script.get(label, ()):
            if wanted not in rest:
                fault = "too often" if wanted in items else "but does not hold it"
                raise BadScript(f'The shuffle "{label}" lists "{excerpt(str(wanted))}" {fault}.')
            first.append(rest.pop(rest.index(wanted)))
        return first + rest
