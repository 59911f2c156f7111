"""What the command line can ask of a front end."""

from typing import Protocol

from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.form import TermsForm
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_client.presentation.menu import Menu, Picked
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.invites import Address


class FrontEnd(Protocol):
    """Only `show_match` and `aclose` are coroutines, because they run in a loop with open connections."""

    @property
    def practice(self) -> PracticeChoice | None:
        """Set if the user left the last match in order to play on from one of its positions."""

    async def show_match(self, mode: MatchMode, context: MatchContext) -> bool:
        """Run until the user leaves or a rematch is agreed. Return whether the audit was printed.

        After a rematch it goes on taking the user's typing until it is called again, in the same loop.
        """

    async def aclose(self) -> None:
        """Call this after the last `show_match`. It prints any chat that was not sent."""

    def show_replay(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        """`notice` is what was printed on leaving a practice match, which a full screen would hide."""

    def show_review(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        """The moves are judged first, unless they have been. Raises `DuelhallError` if they cannot be."""

    def pick(self, menu: Menu, *, name: str) -> Picked | None:
        """None if the user backs out. The front end may let them change their `name`."""

    def ask_for_address(self, question: str, default: Address | None) -> Address | None: ...

    def fill_in(self, form: TermsForm) -> bool:
        """Whether the form was sent. The choices are then in the form."""

    def ask_to_sit_down(self, terms: GuestTerms) -> bool: ...
