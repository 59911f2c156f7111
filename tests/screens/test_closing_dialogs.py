"""Work that ends, and clicks that come, just as a dialog or a widget goes."""

import asyncio
import importlib
import pkgutil

import pytest
from textual import events
from textual._context import active_app
from textual.screen import ModalScreen
from textual.widgets import Footer

from duelhall_client import screens
from duelhall_client.library import Session, Ticket
from duelhall_client.presentation.context import Audit, Invitation, MatchContext
from duelhall_client.screens.app import clipboard
from duelhall_client.screens.closing import ClosableScreen
from duelhall_client.screens.match.link_panel import LinkPanel
from duelhall_client.screens.study.review import progress
from duelhall_protocol.invites import Invite
from duelhall_server.kit import Story
from tests.support.processes import until
from tests.support.screens import playing
from tests.support.staging import stage

LINK = "http://192.168.100.200:8765/K7QF-2M9X"
INVITING = MatchContext(invitations=[Invitation(Invite.parse(LINK), "on the same network", "", True)])


async def half_removed(widget, part):
    """Until the part has gone, which is before the widget goes."""
    await asyncio.wait([widget.query_one(part).task])


@pytest.mark.parametrize(("key", "then_shown"), [("escape", "Enter shows"), ("m", "Type a line")])
async def test_a_check_of_the_record_that_ends_as_the_scoresheet_closes(server, redis, key, then_shown):
    async def audit():
        await half_removed(screen.app.screen, "#audit")
        return Audit(True, "Verified.")

    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [0]}))
    async with playing(ana, context=MatchContext(audit=audit)) as screen:
        await screen.session.resign()
        await screen.sees("Checking the record")
        await screen.press(key)
        assert then_shown in screen.text


async def test_a_review_that_is_ready_as_its_dialog_is_closed_does_not_open(server, redis, monkeypatch):
    async def open_review(*_):
        await half_removed(screen.app.screen, Footer)

    monkeypatch.setattr(progress, "open_review", open_review)
    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [0]}))
    async with playing(ana) as screen:
        screen.app.push_screen(progress.ReviewProgress(None))
        await screen.sees("Reading the match")
        # As a rematch does.
        with screen.app._context():
            screen.app.pop_screen()
        await screen.settle()
        assert len(screen.app.screen_stack) == 1


@pytest.fixture
def copied(monkeypatch):
    """What reaches a clipboard that is so slow that the link has gone from the screen by then."""
    texts = []

    async def copy(text):
        await half_removed(active_app.get().screen.query_one(LinkPanel), "#copied")
        texts.append(text.splitlines()[0])
        return True

    monkeypatch.setattr(clipboard, "copy", copy)
    return texts


async def test_a_link_is_copied_though_its_dialog_is_closed_at_once(server, redis, copied):
    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [0]}))
    async with playing(ana, context=INVITING) as screen:
        await screen.press("i", "c", "escape")
        assert copied == [LINK]


async def test_a_link_is_copied_as_the_guest_comes(server, copied):
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ana")
    async with playing(ticket, context=INVITING) as screen:
        await screen.press("c")
        async with Session(Ticket.to_join(f"{server.address}/{screen.session.ticket.room}", name="Ben")):
            await until(lambda: screen.app.failure or screen.board)
            await screen.settle()
        assert copied == [LINK]


def post_click(screen, words):
    """With no wait after it, as when several come together over a slow link."""
    x, y = screen.spot_of(words)
    for kind in (events.MouseDown, events.MouseUp):
        screen.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


async def test_a_double_click_in_the_menu_chooses_once(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [0]}))
    async with playing(ana) as screen:
        await screen.press("o")
        post_click(screen, "Key to the symbols")
        post_click(screen, "Key to the symbols")
        await screen.sees("↑ ↓ scroll")
        assert len(screen.app.screen_stack) == 2


async def test_a_click_on_a_widget_that_has_gone_since_the_last_layout_is_dropped(server):
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ana")
    async with playing(ticket, context=INVITING) as screen:
        link = screen.app.screen.query_one("#link")
        press = events.MouseDown(None, *link.region.offset, 0, 0, 1, False, False, False)
        with screen.app._context(), screen.app.batch_update():
            link.remove()
            await asyncio.wait([link.task])
            await screen.app.on_event(press)
        await screen.press("question_mark")
        assert "How to play" in screen.text


def test_every_dialog_closes_only_itself():
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        for each in vars(importlib.import_module(module.name)).values():
            if isinstance(each, type) and issubclass(each, ModalScreen) and each is not ModalScreen:
                assert issubclass(each, ClosableScreen)
