"""Aborting, and a draw offer that lapses, on the full screen and in plain text."""

import asyncio
import secrets

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_protocol.deal import pledge_of
from tests.support.screens import playing
from tests.support.staging import CALLED, CODE, stage
from tests.support.stores import key_of

NEVER_REVEALED = pledge_of("11" * 32)


async def test_a_host_whose_guest_never_reveals_is_shown_how_to_abort(server, dial):
    async with playing(Ticket.to_create(server.address, "dream-duel", name="Ana")) as screen:
        await (await dial(server)).sit("join", room=screen.session.ticket.room, pledge=NEVER_REVEALED)
        await screen.sees("Ctrl+X calls the match off.")
        await screen.press("ctrl+r")
        assert "nobody wins" in screen.text
        await screen.press("escape", "ctrl+x", "y")
        await screen.sees("Aborted, with no result.")


async def test_a_no_show_can_be_aborted_from_the_menu(server, redis):
    ana, _ = await stage(redis, server, "dream-duel", CALLED)
    redis.client.hset(key_of(CODE, "room"), "left:1", 0)
    async with playing(ana) as screen:
        await screen.sees("Ben has left without making a move.")
        await screen.press("o")
        await screen.click("Abort, with no winner")
        await screen.press("y")
        await screen.sees("Aborted, with no result.")


async def test_a_match_in_play_offers_no_abort(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben), playing(ana) as screen:
        await screen.press("o")
        assert ("Resign" in screen.text, "Abort" in screen.text) == (True, False)


async def test_an_offer_that_has_lapsed_is_no_longer_shown(server, redis, dial):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    opponent = await (await dial(server)).sit("join", room=CODE, token=ben.token)
    async with playing(ana) as screen:
        # Release 0.1's client sends no version, so its own move withdraws its offer.
        await opponent.ask("offer", what="draw")
        await screen.sees("Ctrl+D accepts")
        await opponent.act()
        await screen.sees("The draw offer has lapsed.")
        assert "Ctrl+D accepts" not in screen.text


async def test_an_offer_is_not_accepted_in_a_position_that_came_while_the_question_was_open(server, redis):
    ana, ben = await stage(redis, server, "dream-duel", CALLED)
    async with Session(ben) as opponent, playing(ana) as screen:
        await opponent.offer("draw")
        await screen.sees("Ctrl+D accepts")
        await screen.press("ctrl+d")
        await opponent.act("lock palace")
        await screen.press("y")
        await screen.sees("A move has been made since.")
        assert screen.session.state["outcome"] is None


@pytest.mark.long
async def test_aborting_in_plain_text(redis, serve, dial, run):
    flags = "--redis-url", redis.url, "--key-prefix", secrets.token_hex(4), "--abort-seconds", "0"
    server = await asyncio.to_thread(serve, *flags)
    ana = await (await dial(server)).sit("create", game="dream-duel")
    ben = run("ben", "--plain", "join", f"{server.address}/{ana.room}", has_keyboard=True)
    await asyncio.to_thread(ben.sit_down)
    await asyncio.to_thread(ben.expect, "Your move|Waiting for Ana")
    ben.type("Abort", "yes")
    await asyncio.to_thread(ben.expect, "Not aborted. The cards are dealt and Ana is connected")
    await ana.socket.close()
    await asyncio.to_thread(ben.expect, 'Ana has left without making a move. Type "abort"')
    ben.type("abort", "yes")
    await asyncio.to_thread(ben.expect, "(?s)counts for neither player.*Verified")
