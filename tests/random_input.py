"""Random keys and clicks at the full screen, while the match moves on. It looks only for crashes.

A seed fixes what is typed but not when it arrives, so this is a soak and no part of the ordinary tests.
"""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from random import Random

import pytest

from duelhall_client.library import DuelhallError, Ticket
from tests.support.processes import DUELHALL
from tests.support.ptys import ENTERS_FULL_SCREEN, Pty
from tests.support.sealed import checked

SEEDS, SECONDS = range(24), 25
GAMES = ["dream-duel", "seven-wonders-duel", "splendor-duel"]
ESCAPE, INTERRUPT = "\x1b[27u", "\x03"
ARROWS = [f"\x1b[{letter}" for letter in "ABCD"]
RESIGN_DRAW_PAUSE_MUTE = "\x12\x04\x10\x14"
PASTE_BLUR_FOCUS = ["\x1b[200~hi\x1b[201~", "\x1b[O", "\x1b[I"]
KEYS = [
    *[ESCAPE, "\r"] * 8,
    *"yyynnmoorrguapk/h?icse123 \t",
    *ARROWS,
    *RESIGN_DRAW_PAUSE_MUTE,
    *PASTE_BLUR_FOCUS,
]
# Columns and rows.
FOOTER, DIALOG, ANYWHERE = ((1, 80), (24, 24)), ((25, 55), (9, 16)), ((1, 80), (1, 24))


def random_input(rng):
    if rng.random() < 0.65:
        return "".join(rng.choices(KEYS, k=rng.choice([1, 1, 2, 3])))
    x, y = (rng.randint(*span) for span in rng.choice([FOOTER, FOOTER, DIALOG, DIALOG, ANYWHERE]))
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m" * rng.randint(1, 3)


async def assert_survives(terminal, home, rng):
    await terminal.expect(ENTERS_FULL_SCREEN)
    end = time.monotonic() + SECONDS
    while time.monotonic() < end and terminal.process.poll() is None:
        terminal.type(random_input(rng))
        await asyncio.sleep(rng.choice([0, 0.02, 0.05, 0.1, 0.2, 0.4]))
    # The first may only copy the text that a double click has selected.
    for _ in range(3):
        terminal.type(INTERRUPT)
        await asyncio.sleep(0.3)
    await terminal.exit_code()
    log = home / "crash.log"
    assert not log.exists(), log.read_text()
    assert b"Traceback" not in terminal.output


async def do_something(session, rng):
    dice = rng.random()
    if session.state["outcome"]:
        if dice < 0.15:
            await session.offer("rematch")
    elif dice < 0.06:
        await session.resign()
    elif dice < 0.18:
        await session.offer(rng.choice(["draw", "takeback"]))
    elif dice < 0.25:
        await session.say("Hello")
    elif session.prompt:
        await session.act(rng.choice(session.prompt["actions"]))


async def play_series(ticket, rng, rooms):
    while True:
        async with checked(ticket) as session:
            rooms.put_nowait(session.seated["room"])
            while not session.state["rematch"]:
                await asyncio.sleep(rng.uniform(0, 0.6))
                if session.state["view"]:
                    with suppress(DuelhallError, TimeoutError):
                        async with asyncio.timeout(3):
                            await do_something(session, rng)
            ticket = session.ticket.to_rematch(session.state["rematch"])


@asynccontextmanager
async def random_host(ticket, rng):
    """Gives the room's code."""
    rooms = asyncio.Queue()
    async with asyncio.TaskGroup() as tasks:
        playing = tasks.create_task(play_series(ticket, rng, rooms))
        yield await rooms.get()
        playing.cancel()


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_guest(server, started, tmp_path, seed):
    rng, home = Random(seed), tmp_path / "ana"
    sealed = rng.choice([None, "prefer"])
    ticket = Ticket.to_create(server.address, rng.choice(GAMES), name="Ben", sealed=sealed)
    async with random_host(ticket, Random(rng.random())) as room:
        ana = started(Pty(home, [*DUELHALL, "join", f"{server.address}/{room}", "--name", "Ana"]))
        await ana.expect("Enter: Sit down")
        ana.type("y")
        await assert_survives(ana, home, rng)


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_local_match(redis_program, started, tmp_path, seed):
    rng, home = Random(seed), tmp_path / "ana"
    command = rng.choice([["solo", "--rival", "easy"], ["hotseat"]])
    await assert_survives(started(Pty(home, [*DUELHALL, *command, rng.choice(GAMES)])), home, rng)
