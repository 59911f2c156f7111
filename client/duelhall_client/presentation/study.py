"""What can be done with a recorded match besides stepping through it: a review, and practice from it."""

from collections.abc import Callable
from typing import TypeAlias

from duelhall_protocol.reviews import Review

OnProgress: TypeAlias = Callable[[int, int], None]
"""Is told how many moves are judged, and of how many."""


class Study:
    """The command line supplies a subclass, since only it has the rules."""

    def __init__(self, *, why_not: str = "") -> None:
        self.why_not = why_not
        """Why the match has neither a review nor practice. Empty if it has both."""
        self.review: Review | None = None
        self.move = 0
        """The index of the reviewed move that was last looked at, where the review opens again."""

    async def judge(self, on_progress: OnProgress) -> Review:
        """The work is done once. It can be cancelled, and raises `DuelhallError` if there is no review."""
        self.review = self.review or await self._judge(on_progress)
        return self.review

    async def _judge(self, on_progress: OnProgress) -> Review:
        raise NotImplementedError
