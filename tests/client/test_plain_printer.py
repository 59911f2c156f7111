import asyncio

from duelhall_client.library import Session, Ticket
from duelhall_client.plain import printer
from duelhall_client.presentation.context import MatchContext
from duelhall_protocol.invites import Address, Invite


async def test_a_share_of_the_shuffle_that_has_come_is_not_waited_for(server, capsys, monkeypatch):
    monkeypatch.setattr(printer, "_LATE_DEAL_SECONDS", 0)
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        invite = Invite(Address.parse(server.address), ana.seated["room"])
        async with Session(Ticket.to_join(invite, name="Ben")):
            updates = []
            async for update in ana.updates():
                updates.append(update)
                if update.get("view"):
                    break
        told = printer.MatchPrinter(ana, MatchContext())
        for update in updates:
            told.print_update(update)
        await asyncio.sleep(0.01)
    output = capsys.readouterr().out
    assert "The cards are dealt" in output
    assert not any(words in output for words in ("their share", "Dealing"))
