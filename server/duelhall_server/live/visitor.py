"""What a live room needs to know of whoever enters it, in order to share the process fairly."""

from typing import Protocol


class Visitor(Protocol):
    @property
    def address(self) -> str | None:
        """None if addresses are not told apart."""

    def check_history(self, moves: int) -> None:
        """Raise a `Refusal` if the visitor may not be sent a history of this length just now."""

    def count_history(self, stored_bytes: int) -> None: ...

    def check_replay(self) -> None:
        """Raise a `Refusal` if the visitor may not be sent a page of a replay just now."""

    def count_replay(self, moves: int) -> bool:
        """Count moves that are played again. Returns whether the visitor may have more played just now."""
