import pytest

from duelhall_client.library import Session
from duelhall_client.presentation.context import Invitation, MatchContext
from duelhall_protocol.invites import Invite
from tests.support.processes import until
from tests.support.screens import playing
from tests.support.staging import stage


@pytest.mark.long
async def test_capital_letters_press_the_same_keys(redis, server):
    ana, ben = await stage(redis, server, "dream-duel")
    context = MatchContext(invitations=[Invitation(Invite.parse("192.168.1.20/K7QF-2M9X"), "nearby")])
    async with Session(ben) as opponent, playing(ana, context=context) as screen:
        for key, dialog in [("H", "History"), ("I", "LinkDialog")]:
            await screen.press(key)
            assert dialog in type(screen.app.screen).__name__
            await screen.press(key)
            assert len(screen.app.screen_stack) == 1
        await screen.press("ctrl+r", "Y")
        await until(lambda: opponent.state["outcome"], "the resignation")
        await screen.pilot.press("Q")
        await until(lambda: screen.app.return_code == 0, "the screen to close")
