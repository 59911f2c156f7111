"""The match screen of a guest whose host is offline."""

from functools import partial

from duelhall_client.cli.saves.last_positions import PositionKeeper, read_last_position
from duelhall_client.library import Session, Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from duelhall_client.screens.match.screen import MatchScreen
from tests.client.test_full_disk import no_space
from tests.commands.test_status_and_wait import move
from tests.support.processes import until
from tests.support.screens import showing


async def test_the_last_position_is_marked_until_the_host_is_back(server, relay_to, tmp_path):
    relay = await relay_to(server)

    async def refuse(_):
        relay.cut()

    async with Session(Ticket.to_create(server.address, "splendor-duel", name="Ana")) as ana:
        seat = SeatFolder(tmp_path).add(Ticket.to_join(f"{relay.address}/{ana.ticket.room}", name="Ben"))
        positions = PositionKeeper(seat)
        async with Session(seat.ticket, save=seat.save, on_state=positions) as ben:
            await until(lambda: ana.state["view"] and ben.state["view"])
            if ben.prompt:
                await move(ben)
        positions.close()
        await move(ana)

        relay.upstream = refuse
        async with (
            Session(seat.ticket, last_position=partial(read_last_position, seat)) as ben,
            showing(lambda: MatchScreen(Online(ben), MatchContext()), session=ben) as screen,
        ):
            assert all(words in screen.text for words in ("Last position", "It was Ana's move", "Tokens"))
            await screen.press("space")
            assert "this is only the last position" in screen.text
            relay.mend()
            await screen.sees("Your move")
            assert "ast position" not in screen.text
            assert [event["text"] for event in ben.history] == [event["text"] for event in ana.history]

    # On a full disk, the older position goes and nothing is raised.
    with no_space():
        positions(ben)
        positions.close()
    assert not list(tmp_path.glob("seats/*.position*"))
