"""The invite's link and the private seat link on the full screen, with QR codes that a scanner reads."""

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import Invitation, MatchContext
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_codes import SeatCode
from duelhall_protocol.seat_links import SeatLink
from tests.support.clipboard import install_clipboard
from tests.support.qr import scan
from tests.support.screens import playing

pytestmark = pytest.mark.long

LAN = "http://192.168.100.200:8765/K7QF-2M9X"
TUNNEL = "https://several-rather-lengthy-english-words-here-too.trycloudflare.com/K7QF-2M9X"
SOURCE = "https://github.com/someone/duelhall/archive/HEAD.tar.gz"
INVITATIONS = [Invitation(Invite.parse(link), "on the same network", SOURCE, True) for link in (LAN, TUNNEL)]
NOTE = "Your server runs in the background, so closing this screen cuts nobody off. " * 2 + "The end."


def scanned(screen, **terminal):
    return scan(screen.render(color_system="truecolor").export_text(styles=True), **terminal)


@pytest.mark.parametrize("variables", [{"COLORTERM": "truecolor"}, {"TERM": "screen"}, {"NO_COLOR": "1"}])
async def test_a_lan_code_fits_beside_the_link_and_a_tunnels_takes_a_key(server, monkeypatch, variables):
    for name, value in ({"COLORTERM": ""} | variables).items():
        monkeypatch.setenv(name, value)
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ana")
    async with playing(ticket, context=MatchContext(invitations=INVITATIONS, invite_notes=[NOTE])) as screen:
        assert all(words in screen.text for words in (LAN, INVITATIONS[0].line, "uvx", "The end.", "╰"))
        assert scanned(screen) == LAN
        await screen.press("a")
        assert all(words in screen.text for words in ("s for a QR code", "The end.", "╰"))
        await screen.press("s")
        assert scanned(screen) == TUNNEL
        await screen.press("v")
        assert scanned(screen, is_dark=False) == TUNNEL

        async with Session(Ticket.to_join(f"{server.address}/{screen.session.ticket.room}", name="Ben")):
            await screen.sees("Ben")
            assert len(screen.app.screen_stack) == 1


async def test_the_menu_shows_a_seat_link_only_when_asked(server, tmp_path, monkeypatch):
    clipboard, given = install_clipboard(tmp_path, monkeypatch), []
    pledges = {"server": "11" * 32, "seats": ["22" * 32, pledge_of("33" * 32)]}
    seat = SeatCode("K7QF-2M9X", "Ben", "44" * 32, "33" * 32, seat=1, pledges=pledges)
    seat_link = SeatLink(seat, INVITATIONS[0].invite.address)
    link = seat_link.encode()
    context = MatchContext(
        invitations=INVITATIONS[:1], give_seat_link=lambda each: given.append(each) or seat_link
    )
    async with (
        Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana,
        playing(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben"), context=context) as screen,
    ):
        await screen.press("i", "c")
        await screen.sees("Copied")
        assert clipboard.read_text().splitlines()[0] == LAN
        assert Invite.parse(clipboard.read_text()) == INVITATIONS[0].invite
        await screen.press("escape", "o")
        assert not given

        await screen.click("Carry on somewhere else")
        await screen.press("c")
        await screen.sees("Copied")
        assert ("the key to your seat" in screen.text, clipboard.read_text()) == (True, link)
        await screen.press("s")
        assert "needs 57x30" in screen.text
        await screen.pilot.resize_terminal(80, 30)
        await screen.settle()
        assert scanned(screen) == link
