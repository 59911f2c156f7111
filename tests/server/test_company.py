"""Presence, spectators and chat."""

import asyncio

import pytest

from duelhall_server.rooms.chat import LINES_KEPT
from duelhall_server.rooms.frames import StateFrames
from tests.support.games import GAMES
from tests.support.in_process import serving
from tests.support.wire import level, move


def said(wire):
    return [(frame["seat"], frame["text"]) for frame in wire.frames if frame["type"] == "chat"]


async def test_a_player_is_heard_of_before_being_heard_to_be_connected(server, second_server, duel):
    for _ in range(10):
        ana, _ = await duel(server, second_server)
        await ana.see_connected(True, True)
        first = next(
            frame for frame in ana.frames if all(frame.get("players") or frame.get("connected") or [0])
        )
        assert first["type"] == "state"


@pytest.mark.long
async def test_a_dead_process_takes_its_players_presence_with_it(redis, server, serve, duel):
    doomed = serve("--redis-url", redis.url)
    ana, _ = await duel(server, doomed)
    await ana.see_connected(True, True)
    doomed.kill()
    async with asyncio.timeout(30):
        await ana.see_connected(True, False)


@pytest.mark.parametrize("game", GAMES)
async def test_a_late_spectator_is_told_the_same_as_an_early_one(server, second_server, duel, dial, game):
    ana, ben = await duel(server, second_server, game)
    early = await (await dial(server)).sit("watch", room=ana.room)
    for _ in range(10):
        await move(ana, ben)
    late = await (await dial(second_server)).sit("watch", room=ana.room)
    await level(ana, early, late)
    assert (late.events, late.state["view"], late.state["prompt"]) == (
        early.events,
        early.state["view"],
        None,
    )
    await ana.expect("presence", spectators=2)
    await early.socket.close()
    await ana.expect("presence", spectators=1)
    for kind, fields in [("resign", {}), ("chat", {"text": "hi"}), ("offer", {"what": "draw"})]:
        assert (await late.ask(kind, **fields))["code"] == "not_seated"


@pytest.mark.long
async def test_two_hundred_spectators_share_one_frame_that_is_built_after_the_players(
    redis, tmp_path, duel, dial, monkeypatch
):
    async with serving(tmp_path, redis_url=redis.url, no_rate_limits=True) as here:
        wires = await duel(here)
        crowd = [await (await dial(here)).sit("watch", room=wires[0].room) for _ in range(200)]
        built, build = [], StateFrames.for_viewer
        monkeypatch.setattr(
            StateFrames,
            "for_viewer",
            lambda frames, viewer, *rest: built.append(viewer) or build(frames, viewer, *rest),
        )
        await move(*wires)
        await level(*wires, *crowd)
        assert built == [0, 1, None]
        assert len({wire.raw[wire.frames.index(wire.state)] for wire in crowd}) == 1


async def test_chat_reaches_the_room_once_and_leaves_the_version_alone(server, second_server, duel, dial):
    ana, ben = await duel(server, second_server)
    watcher = await (await dial(second_server)).sit("watch", room=ana.room)
    version = ana.state["version"]
    for _ in range(2):
        await ana.send("chat", text="  good\tluck \n", ref="same")
        assert (await ana.expect("chat", ref="same"))["number"] == 1
    await ben.send("chat", text="[b]{0}[/b] \x1b[2J 頑張って", ref="same")
    for wire in (ana, ben, watcher):
        await wire.expect("chat", number=2)
    assert said(ben) == said(watcher) == [(0, "good luck"), (1, "[b]{0}[/b] \ufffd[2J 頑張って")]
    assert all("ref" not in frame for frame in watcher.frames if frame["type"] == "chat")
    for text in ("", " \n", "x" * 501, 7):
        assert (await ana.ask("chat", text=text))["code"] == "bad_message"
    await move(ana, ben)
    assert ana.state["version"] == version + 1


@pytest.mark.long
async def test_recent_lines_are_kept_across_a_restart(redis, serve, duel, dial):
    server = serve("--redis-url", redis.url, "--no-rate-limits")
    ana, ben = await duel(server)
    for number in range(LINES_KEPT + 5):
        await ana.send("chat", text=f"line {number}", ref=number)
    await ben.expect("chat", number=LINES_KEPT + 5)
    server.kill()
    server.start()
    back = await (await dial(server)).sit("join", room=ana.room, token=ana.token)
    await back.expect("presence")
    assert said(back) == said(ben)[5:]
    await back.send("chat", text="again", ref=LINES_KEPT)
    assert (await back.expect("chat"))["text"] == f"line {LINES_KEPT}"
