"""The plain client, as the command line calls it."""

from duelhall_client.plain.form import fill_in
from duelhall_client.plain.guest_terms import ask_to_sit_down
from duelhall_client.plain.match import PlainMatches
from duelhall_client.plain.menu import pick
from duelhall_client.plain.study import show_replay, show_review
from duelhall_client.plain.terminal import read_line, say
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.form import TermsForm
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_client.presentation.menu import Menu, Picked
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.invites import Address


class PlainFrontEnd:
    def __init__(self) -> None:
        self._matches = PlainMatches()

    @property
    def practice(self) -> PracticeChoice | None:
        return self._matches.practice

    async def show_match(self, mode: MatchMode, context: MatchContext) -> bool:
        return await self._matches.show(mode, context)

    async def aclose(self) -> None:
        self._matches.print_unsent()

    def show_replay(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        return show_replay(cursor)

    def show_review(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        return show_review(cursor)

    def pick(self, menu: Menu, *, name: str) -> Picked | None:
        return Picked(name, pick(menu))

    def ask_for_address(self, question: str, default: Address | None) -> Address | None:
        say(f"{question} Enter alone means {default}." if default else question)
        return Address.parse(typed) if (typed := read_line()) else default

    def fill_in(self, form: TermsForm) -> bool:
        return fill_in(form)

    def ask_to_sit_down(self, terms: GuestTerms) -> bool:
        return ask_to_sit_down(terms)
