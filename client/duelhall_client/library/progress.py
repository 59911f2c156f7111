"""What a ticket remembers of its match."""

from pydantic import BaseModel, ConfigDict

from duelhall_protocol.frames import State, Status
from duelhall_protocol.seats import Seat, other


class Progress(BaseModel):
    """The match when it was last seen, for lists of saved matches. The server has the truth."""

    model_config = ConfigDict(frozen=True)

    title: str = ""
    status: Status = "waiting"
    opponent: str | None = None
    your_move: bool = False
    awaits_rematch: bool = False
    """This seat has offered one, and has no ticket for it yet."""
    ending: str | None = None
    """The outcome's reason."""

    def after(self, state: State, seat: Seat, *, title: str) -> "Progress":
        opponent = state["players"][other(seat)]
        return Progress(
            title=title,
            status=state["status"],
            opponent=opponent["name"] if opponent else self.opponent,
            your_move=state["prompt"] is not None,
            awaits_rematch=seat in state["offers"]["rematch"],
            ending=state["outcome"]["reason"] if state["outcome"] else None,
        )
