"""What makes a move final, so that it cannot be taken back."""

from collections.abc import Sequence

from duelhall_server.games import Announcement


def reveals(announcements: Sequence[Announcement]) -> str | None:
    """Only a call may be taken back. The first lock shows nothing yet, but a lock is final by the rules."""
    kinds = {event.get("kind") for _, event in announcements}
    if "clash" in kinds:
        return "revealed both locked cards"
    return "locked a card, and a lock is final" if "lock" in kinds else None
