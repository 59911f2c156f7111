"""A server that sends what no Duelhall would. The client says so or goes on, and obeys none of its text."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.server import serve

from duelhall_client.library import DuelhallError, Spectator
from duelhall_server.kit import random_match
from duelhall_server.rooms.frames import listing, seated_frame, state_frame
from duelhall_server.rooms.summary import summarize
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.screens import watching

NASTY = "\x1b]0;owned\x07\x1b[2J\x9b[@click=app.quit]\u202e"
PRESENCE = {"type": "presence", "connected": [True, True], "spectators": 1}


def honest_frames(game, at=20):
    moment = list(random_match(GAMES[game], 1))[at]
    return json.loads(
        json.dumps([seated_frame(moment.room, None), state_frame(moment.room, None, moment.log)])
    )


def poisoned(value, key=None):
    """Every text that is there to be shown."""
    if isinstance(value, dict):
        return {name: poisoned(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [poisoned(item, key) for item in value]
    return NASTY + value if isinstance(value, str) and key in ("name", "text", "title", "guide") else value


@asynccontextmanager
async def sending(*frames):
    async def answer(socket):
        await socket.recv()
        for frame in frames:
            await socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))
        await socket.wait_closed()

    async with serve(answer, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}/K7QF-2M9X"


def assert_harmless(shown):
    assert "\ufffd]0;o" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_its_text_stays_text_on_every_board_and_in_plain_lines(run, game):
    chat = {"type": "chat", "seat": 0, "text": "", "number": 1}
    async with sending(*poisoned([*honest_frames(game), PRESENCE, chat])) as invite:
        async with watching(invite) as screen:
            await until(lambda: screen.session.chat)
            for keys in ((), ("h",), ("escape", "question_mark"), ("escape", "m")):
                await screen.press(*keys)
                assert_harmless(screen.text)
        terminal = run("ana", "watch", invite)
        terminal.type("rules")
        await until(lambda: "Chat, " in terminal.output)
        terminal.type("quit")
        assert await asyncio.to_thread(terminal.end) == 0
    assert_harmless(terminal.output)


@pytest.mark.long
async def test_its_errors_and_its_lobby_stay_text(run):
    room = poisoned(listing(summarize(next(random_match(GAMES["dream-duel"], 1)).room)))
    async with sending({"type": "rooms", "rooms": [room], "next": None}) as invite:
        listed = run("ana", "rooms", invite[:-10])
        assert await asyncio.to_thread(listed.end) == 0
    async with sending({"type": "error", "code": NASTY, "message": NASTY}) as invite:
        refused = run("ana", "join", invite)
        assert await asyncio.to_thread(refused.end) == 1
    for terminal in (listed, refused):
        assert_harmless(terminal.output)


@pytest.mark.parametrize(
    "frame",
    [
        "{",
        b"\x00",
        "[]",
        '{"type": "state", "view": ' + '{"a": ' * 150 + "1" + "}" * 151,
        {"type": "state"},
        {"type": "chat", "seat": 7, "text": "", "number": 1},
        {"type": "clock", "clock": {"seconds": 1, "increment": 0, "remaining": [1e300, 0], "running": []}},
        PRESENCE | {"connected": []},
    ],
)
async def test_a_malformed_frame_ends_the_session_with_a_message(frame):
    async def follow(invite):
        async with Spectator(invite) as room:
            async for _ in room.updates():
                pass

    async with sending(*honest_frames("dream-duel"), frame) as invite:
        with pytest.raises(DuelhallError, match="does not speak Duelhall's protocol"):
            await follow(invite)


async def test_unknown_and_unasked_frames_are_passed_over():
    strays = [{"type": ["x"]}, {}, {"type": "later"}, {"type": "record", "record": {}, "ref": 1}]
    async with sending(*honest_frames("dream-duel"), *strays, PRESENCE) as invite, Spectator(invite) as room:
        assert await until(lambda: room.presence) == PRESENCE


async def test_a_position_that_cannot_be_drawn_is_named_as_such(run):
    seated, state = honest_frames("splendor-duel")
    async with sending(seated, state | {"view": {"players": 3}}) as invite:
        terminal = run("ana", "watch", invite)
        assert await asyncio.to_thread(terminal.end) == 1
    assert "a position that this client cannot show" in terminal.output
