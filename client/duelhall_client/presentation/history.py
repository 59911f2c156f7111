"""Finished matches, and the scores that they add up to."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict

from duelhall_protocol.fields import Code, SeatNumber
from duelhall_protocol.frames import Outcome, PerSeat

HISTORY_FORMAT = 1


class FinishedMatch(BaseModel):
    """One seat's match, as the history stores it. It holds no secret."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    room: Code
    seat: SeatNumber
    game: str
    title: str
    players: PerSeat[str | None]
    outcome: Outcome
    ended_at: AwareDatetime
    """When this computer learned of the end."""
    is_practice: bool = False
    local: Literal["solo", "hotseat"] | None = None
    server: str | None = None
    """Where the record can be fetched. None for a local match, and for one that only its record tells of."""
