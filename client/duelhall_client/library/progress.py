"""What a ticket remembers of its match."""

from pydantic import BaseModel, ConfigDict

from duelhall_protocol.frames import Outcome, State, Status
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
    outcome: Outcome | None = None
    """Only for a match that both players sat down to. Earlier releases did not save it."""
    is_practice: bool = False

    def after(self, state: State, seat: Seat, *, title: str) -> "Progress":
        opponent = state["players"][other(seat)]
        return Progress(
            title=title,
            status=state["status"],
            opponent=opponent["name"] if opponent else self.opponent,
            your_move=state["prompt"] is not None,
            awaits_rematch=seat in state["offers"]["rematch"],
            ending=state["outcome"]["reason"] if state["outcome"] else None,
            outcome=state["outcome"] if all(state["players"]) else None,
            is_practice=state.get("is_practice", False),
        )
