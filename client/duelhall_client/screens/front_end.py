"""The full-screen client, as the command line calls it. Each method runs one application to its end."""

import asyncio

from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.menu import Menu, Picked
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.screens.address import AddressScreen
from duelhall_client.screens.app import DuelhallApp
from duelhall_client.screens.home import HomeScreen
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_client.screens.replay import ReplayScreen
from duelhall_protocol.invites import Address


class FullScreenFrontEnd:
    async def show_match(self, mode: MatchMode, context: MatchContext) -> bool:
        await DuelhallApp[None](lambda: MatchScreen(mode, context)).show()
        # The scoresheet may have shown the audit, but it has gone with the screen.
        return False

    def show_replay(self, cursor: ReplayCursor) -> None:
        asyncio.run(DuelhallApp[None](lambda: ReplayScreen(cursor)).show())

    def pick(self, menu: Menu, *, name: str) -> Picked | None:
        return asyncio.run(DuelhallApp[Picked](lambda: HomeScreen(menu, name=name)).show())

    def ask_for_address(self, question: str, default: Address | None) -> Address | None:
        return asyncio.run(DuelhallApp[Address](lambda: AddressScreen(question, default)).show())
