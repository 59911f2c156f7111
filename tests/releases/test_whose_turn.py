"""Release 0.1's server has no `peek`, and still says whose move it is."""

import asyncio

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.library import Session, Ticket, peek
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.presentation.turns import Stage
from tests.support.processes import until


@pytest.mark.long
async def test_an_old_server_is_watched_and_its_players_keep_their_seats(old_server, tmp_path):
    folder = SeatFolder(tmp_path)
    host = folder.add(Ticket.to_create(old_server.address, "splendor-duel", name="Ana"))
    async with Session(host.ticket, save=host.save) as ana:
        invite = f"{old_server.address}/{ana.ticket.room}"
        guest = folder.add(Ticket.to_join(invite, name="Ben"))
        async with Session(guest.ticket, save=guest.save) as ben:
            mover = await until(lambda: (ana.prompt and host) or (ben.prompt and guest))
            gone = folder.add(Ticket.to_join(f"{old_server.address}/G0NE-0000", name="Cat"))
            cli = CliContext(tmp_path, None, asked_for_plain=True)
            turns = await asyncio.to_thread(ask_whose_turn, cli, [gone, host, guest])
            assert [turn.stage for turn in turns] == [Stage.YOUR_MOVE, Stage.THEIR_MOVE, Stage.GONE]
            assert turns[0].seat is mover
            assert await peek(invite) is None
            await ana.resign()
            await until(lambda: ben.state["outcome"])
