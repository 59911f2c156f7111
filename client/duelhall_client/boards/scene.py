"""Everything that a board may draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from duelhall_client.boards.fitting import fit
from duelhall_client.boards.history import StandingEvents
from duelhall_protocol.frames import Event, Outcome, Prompt, Seated, State
from duelhall_protocol.names import distinct_names
from duelhall_protocol.seats import Seat, Viewer, other
from duelhall_protocol.text import printable

ViewT = TypeVar("ViewT")
CatalogueT = TypeVar("CatalogueT")

_LABEL_CELLS = 14


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[ViewT, CatalogueT]):
    view: ViewT
    catalogue: CatalogueT
    viewer: Viewer
    names: tuple[str, str]
    prompt: Prompt | None
    waiting_for: Sequence[Seat]
    history: Sequence[Event]
    """Only the events that stand: none of a move that was taken back."""
    outcome: Outcome | None
    full_history: Sequence[Event] = ()
    """Every event, for the player to read."""
    is_shared: bool = False
    """Both players use this terminal, so "you" would not say who is meant."""
    is_plain: bool = False
    """The words go between the events, which call both players by name, so they do that too."""
    is_replay: bool = False
    is_claimed: bool = False
    """The match is sealed, and no signed post bears its outcome out."""

    @classmethod
    def of(cls, seated: Seated, state: State, history: Sequence[Event], prompt: Prompt | None) -> Self:
        view: Any = state["view"]
        catalogue: Any = seated["catalogue"]
        return cls(
            view=view,
            catalogue=catalogue,
            viewer=seated["seat"],
            names=distinct_names(
                [printable(player["name"]) if player else None for player in state["players"]]
            ),
            prompt=prompt,
            waiting_for=state["waiting_for"],
            history=StandingEvents(history),
            full_history=history,
            outcome=state["outcome"],
            is_claimed=bool(state["outcome"]) and "seal" in state and not state["seal"]["is_over"],
        )

    @property
    def actions(self) -> Sequence[str]:
        """What the viewer may do now. A board offers these and works out nothing else."""
        return self.prompt["actions"] if self.prompt else ()

    @property
    def near(self) -> Seat:
        """The seat drawn as one's own: for a spectator, the first."""
        return self.viewer or 0

    @property
    def far(self) -> Seat:
        return other(self.near)

    def is_you(self, seat: Seat) -> bool:
        return seat == self.viewer and not (self.is_shared or self.is_plain)

    def heading(self, seat: Seat) -> str:
        """For a player's side of a position in plain text: `Ana (you)` or `Ben`."""
        return self.names[seat] + (" (you)" if seat == self.viewer and not self.is_shared else "")

    def label(self, seat: Seat) -> str:
        """`You`, or the player's name in at most 14 cells."""
        if self.is_plain:
            return self.names[seat]
        return "You" if self.is_you(seat) else fit(self.names[seat], _LABEL_CELLS)

    def mention(self, seat: Seat) -> str:
        """Like `label`, for the middle of a sentence."""
        return "you" if self.is_you(seat) else self.label(seat)

    def does(self, seat: Seat, verb: str) -> str:
        """`You win` or `Ana wins`."""
        return f"{self.label(seat)} {verb}{'' if self.is_you(seat) else 's'}"
