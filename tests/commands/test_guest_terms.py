"""A guest at a terminal is shown a room's terms before sitting down."""

import asyncio
import secrets

import pytest

from duelhall_client.library import Ticket, TimeControl, peek
from tests.support.meddler import Link, meddling
from tests.support.own_browser import BrowserCommand
from tests.support.processes import DUELHALL, until
from tests.support.ptys import Pty
from tests.support.sealed import checked

WARNING = "Whoever runs this server could see your cards."


def hosting(server, game="dream-duel", **settings):
    return checked(Ticket.to_create(server.address, game, name="[b]Ana", **settings))


@pytest.fixture
def on_pty(started, tmp_path):
    return lambda *arguments: started(Pty(tmp_path / "ben", [*DUELHALL, *arguments]))


@pytest.mark.long
async def test_declining_leaves_no_seat_and_whoever_returns_is_not_asked_again(server, run, tmp_path):
    settings = {"options": {"draft": "pass"}, "clock": TimeControl(days=3), "sealed": "prefer"}
    async with hosting(server, "seven-wonders-duel", **settings) as ana:
        invite = f"{server.address}/{ana.ticket.room}"
        ben = run("ben", "join", invite, "--name", "Ben", has_keyboard=True)
        terms = r"(?s)\[b\]Ana invites you to 7 Wonders Duel.*pass.*3 days for each move.*Sealed: .*Ben"
        await asyncio.to_thread(ben.expect, terms)
        ben.type("", "1", " No ")
        await asyncio.to_thread(ben.expect, f"You have not sat down.*\n.*join {invite}")
        assert (await asyncio.to_thread(ben.end), ben.output.count("Sit down?")) == (0, 3)
        assert ((await peek(invite))["is_open"], (tmp_path / "ben").exists()) == (True, False)

        for is_first_time in (True, False):
            ben = run("ben", "join", invite, has_keyboard=True)
            if is_first_time:
                await asyncio.to_thread(ben.sit_down)
            await asyncio.to_thread(ben.expect, "Sealed, with match code")
            ben.type("quit")
            assert (await asyncio.to_thread(ben.end), "Sit down?" in ben.output) == (0, is_first_time)


@pytest.mark.long
async def test_terms_that_say_not_sealed_are_the_only_question(server, on_pty):
    async with hosting(server) as ana:
        ben = on_pty("join", f"{server.address}/{ana.ticket.room}")
        # Typed before the terms are there, so it is no answer to them.
        ben.type("n")
        await ben.expect(f"Not sealed. {WARNING}")
        await ben.expect("Enter: Sit down")
        assert ana.state["players"][1] is None
        ben.type("\r")
        await ben.expect("Clash 1 of 12")
        assert b"Play anyway" not in ben.output


@pytest.mark.long
async def test_a_room_that_was_said_to_be_sealed_and_is_not_still_warns(server, on_pty, monkeypatch):
    pass_on = Link.pass_on
    monkeypatch.setattr(Link, "pass_on", lambda link, request: pass_on(link, request | {"sealed": None}))
    async with hosting(server, sealed="prefer") as ana, meddling(server) as host:
        ben = on_pty("join", f"{host.address}/{ana.ticket.room}")
        await ben.expect("Sealed: not even the host")
        await ben.expect("Enter: Sit down")
        ben.type("y")
        await ben.expect("y: Play anyway")
        assert ana.state["view"] is None


@pytest.mark.long
async def test_a_guest_who_declines_in_the_lobby_is_back_in_it(serve_here, redis, on_pty):
    server = await serve_here(redis.url, key_prefix=secrets.token_hex(4))
    async with hosting(server, public=True) as ana:
        ben = on_pty("rooms", server.address)
        for words, key in (("Join [b]Ana", "\r"), ("Enter: Sit down", "n"), ("Join [b]Ana", "\r")):
            await ben.expect(words)
            ben.type(key)
        await ben.expect("Enter: Sit down")
        ben.type("\x03")
        assert (await ben.exit_code(), ana.state["players"][1]) == (0, None)


async def test_with_a_browser_the_terminal_asks_and_the_page_need_not(server, started, tmp_path):
    async with hosting(server) as ana:
        invite = f"{server.address}/{ana.ticket.room}"
        ben = started(BrowserCommand(tmp_path / "ben", "join", invite, has_keyboard=True, BROWSER="false"))
        await asyncio.to_thread(ben.expect, WARNING)
        await asyncio.to_thread(ben.sit_down)
        await asyncio.to_thread(ben.expect, r"#seat=\S+&sealed=no")
        await until(lambda: all(ana.state["players"]))
