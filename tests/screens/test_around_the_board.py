"""The screens that every game shares."""

import asyncio
import re

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import Invitation, MatchContext
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem, Picked
from duelhall_client.screens.setup.home import HomeScreen
from duelhall_protocol.invites import Invite
from duelhall_server.kit import Story
from tests.support.clipboard import install_clipboard
from tests.support.processes import until
from tests.support.screens import LARGE, playing, showing
from tests.support.staging import CALLED, stage

MENU = [
    MenuItem("Resume Dream Duel as Ana against [b]Ben", "K7QF-2M9X, your move", deletion="Delete it?"),
    MenuItem("Host a match", "A summary."),
]
HOSTING = MatchContext(
    invitations=[
        Invitation(Invite.parse("192.168.1.20/K7QF-2M9X"), "on the same network, through wlan0"),
        Invitation(Invite.parse("100.101.102.103/K7QF-2M9X"), "on the same VPN, through tailscale0"),
    ],
    invite_notes=["A note."],
    is_host=True,
)


@pytest.fixture
def clipboard(tmp_path, monkeypatch):
    return install_clipboard(tmp_path, monkeypatch)


def home():
    return showing(lambda: HomeScreen(Menu("What would you like to do?", MENU, can_join=True), name="Ana"))


async def test_home(picture):
    async with home() as screen:
        assert screen.text == picture
        await screen.pilot.press("down", "enter")
    assert screen.app.return_value == Picked("Ana", 1)


async def test_home_asks_before_deleting():
    async with home() as screen:
        await screen.press("down", "d", "up", "d")
        assert "Delete it?" in screen.text
        await screen.press("enter")
        assert screen.app.return_value is None
        await screen.pilot.press("d", "y")
    assert screen.app.return_value == Picked("Ana", Deletion(0))


async def test_home_names_a_bad_invite_and_takes_a_good_one():
    async with home() as screen:
        await screen.press("j", "x", "enter")
        assert "needs both an address and a room code" in screen.text
        screen.app.screen.query_one("#invite").value = "duelhall join host/k7qf2m9x"
        await screen.pilot.press("enter")
    assert screen.app.return_value == Picked("Ana", Invite.parse("host:8765/K7QF-2M9X"))


@pytest.mark.long
async def test_the_invite_is_copied_with_one_key_and_gives_way_to_the_board(server, picture, clipboard):
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ana").changed(
        token="a fixed code".ljust(32).replace(" ", "-")
    )
    async with playing(ticket, context=HOSTING) as screen:
        assert screen.text == picture
        await screen.press("a", "c")
        await screen.sees("Copied")
        assert clipboard.read_text() == screen.app.clipboard == "duelhall join 100.101.102.103:8765/K7QF-2M9X"
        async with Session(Ticket.to_join(f"{server.address}/{screen.session.ticket.room}", name="Ben")):
            await screen.sees("Clash 1 of 12")
        await screen.sees("Ben away (i: invite)")
        await screen.press("i")
        assert "duelhall join 192.168.1.20" in screen.text


@pytest.mark.parametrize("key", ["question_mark", "h", "ctrl+r"])
async def test_dialog(server, redis, picture, key):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with playing(ana) as screen:
        board = screen.text
        await screen.press(key)
        await until(lambda: re.search("Five claims|calls Age|give Ben", screen.text))
        assert screen.text == picture
        await screen.press("escape")
        assert (screen.text, screen.session.state["status"]) == (board, "playing")


async def test_resigning_shows_the_scoresheet(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    async with playing(ana) as screen:
        await screen.press("ctrl+r", "y")
        await screen.sees("Scoresheet")
        assert "Ben wins by resignation" in screen.text


async def test_a_dropped_link(server, redis, relay_to, picture):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    relay = await relay_to(server)
    async with playing(ana.changed(server=f"ws://{relay.address}/")) as screen:
        port, relay.target_port = relay.target_port, 1
        relay.cut()
        await screen.sees("unreachable")
        await screen.press("1", "enter")
        await screen.sees("will be sent")
        assert screen.text == picture
        relay.target_port = port
        await screen.sees("You have locked Mirror Palace")


async def test_the_bell_rings_when_the_turn_comes_and_only_then(server, redis, monkeypatch):
    ana, ben = await stage(redis, server, "dream-duel", Story({}, {"first-player": [1]}))
    async with Session(ben) as opponent, playing(ana) as screen:
        rings = []
        monkeypatch.setattr(screen.app, "bell", lambda: rings.append(screen.session.state["version"]))
        await opponent.act("call age")
        called = opponent.state["version"]
        await screen.sees("Your move")
        await opponent.act("lock palace")
        await screen.sees("Locked")
        await screen.press("1")
        await screen.send()
        assert rings == [called]


async def test_a_name_stays_text_everywhere(server, redis):
    name = "[red]小[/][@click=app.quit]明" + "長" * 12
    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [1]}), names=("Ana", name))
    async with playing(ana, LARGE) as screen:
        assert screen.text.count("[red]小[/]") == 5
        for key in ("h", "ctrl+r"):
            await screen.press(key)
            assert "[red]小[/][@click=app.quit]明" in screen.text
            await screen.press("escape")


async def test_a_seat_that_is_resumed_elsewhere_closes_the_screen(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)

    async def be_replaced():
        async with playing(ana) as screen, Session(ana):
            await until(lambda: screen.app.failure)

    with pytest.raises(Exception, match="resumed somewhere else"):
        await asyncio.create_task(be_replaced())


async def test_a_tunnels_invite_and_its_second_line_fit_and_are_copied_together(server, clipboard):
    invite = Invite.parse("wss://several-rather-lengthy-english-words.trycloudflare.com/K7QF-2M9X")
    shared = Invitation(invite, "through your public address", "git+https://example.org/friends/duelhall.git")
    context = MatchContext(
        invitations=[shared, *HOSTING.invitations], invite_notes=["One.", "Two.\nThe end."]
    )
    async with playing(Ticket.to_create(server.address, "dream-duel", name="Ana"), context=context) as screen:
        await screen.press("c")
        await screen.sees("Copied")
        assert all(words in screen.text for words in ("Send this line", "uvx --from", "The end.", "╰"))
    assert clipboard.read_text() == shared.message
