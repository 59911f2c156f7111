"""The full-screen client, as the command line calls it."""

import asyncio
from collections.abc import Callable

from textual.screen import Screen

from duelhall_client.presentation import tty
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.departures import forget_said, note_next_match
from duelhall_client.presentation.form import TermsForm
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_client.presentation.menu import Menu, Picked
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.screens.app.keyboard import KeyboardApp
from duelhall_client.screens.match.app import MatchApp
from duelhall_client.screens.setup.address import AddressScreen
from duelhall_client.screens.setup.form import FormScreen
from duelhall_client.screens.setup.guest_terms import GuestTermsScreen
from duelhall_client.screens.setup.home import HomeScreen
from duelhall_client.screens.study.replay import ReplayScreen
from duelhall_client.screens.study.review.progress import ReviewProgress
from duelhall_client.screens.widgets.text import toast
from duelhall_protocol.invites import Address


class _StudyApp(KeyboardApp[PracticeChoice]):
    def __init__(self, first_screen: Callable[[], Screen[None]], notice: str) -> None:
        super().__init__(first_screen)
        self._notice = notice

    def on_mount(self) -> None:
        if self._notice:
            toast(self, self._notice.replace("\n", " "))


class FullScreenFrontEnd:
    def __init__(self) -> None:
        self._match_app: MatchApp | None = None

    @property
    def practice(self) -> PracticeChoice | None:
        return self._match_app.return_value if self._match_app else None

    async def show_match(self, mode: MatchMode, context: MatchContext) -> bool:
        if self._match_app:
            note_next_match()
            self._match_app.show_next(mode, context)
        else:
            forget_said()
            self._match_app = MatchApp(mode, context)
        await self._match_app.wait()
        # The scoresheet may have shown the audit, but it has gone with the screen.
        return False

    async def aclose(self) -> None:
        if self._match_app:
            await self._match_app.close()

    def show_replay(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        return asyncio.run(_StudyApp(lambda: ReplayScreen(cursor), notice).show())

    def show_review(self, cursor: ReplayCursor, *, notice: str = "") -> PracticeChoice | None:
        return asyncio.run(_StudyApp(lambda: ReviewProgress(cursor), notice).show())

    def pick(self, menu: Menu, *, name: str) -> Picked | None:
        return asyncio.run(KeyboardApp[Picked](lambda: HomeScreen(menu, name=name)).show())

    def ask_for_address(self, question: str, default: Address | None) -> Address | None:
        return asyncio.run(KeyboardApp[Address](lambda: AddressScreen(question, default)).show())

    def fill_in(self, form: TermsForm) -> bool:
        return bool(asyncio.run(KeyboardApp[bool](lambda: FormScreen(form)).show()))

    def ask_to_sit_down(self, terms: GuestTerms) -> bool:
        # A key that was pressed while the room was being asked, such as a second Enter, is no answer.
        tty.discard_input()
        return bool(asyncio.run(KeyboardApp[bool](lambda: GuestTermsScreen(terms)).show()))
