"""Public rooms, and the end of every room."""

import secrets

import pytest

from duelhall_server.live.lobby import PAGE_SIZE
from tests.support.processes import until
from tests.support.wire import level, move, new_token

DAY = 86_400


@pytest.fixture
def prefix():
    return secrets.token_hex(4)


@pytest.fixture
def serve_apart(serve, redis, prefix):
    return lambda *flags: serve("--redis-url", redis.url, "--key-prefix", prefix, "--no-rate-limits", *flags)


async def listed(wire, **fields):
    return {room["room"]: room for room in (await wire.ask("list", **fields))["rooms"]}


@pytest.mark.long
async def test_only_public_rooms_are_listed_while_they_are_open_or_running(serve_apart, duel, dial):
    first, second = serve_apart(), serve_apart()
    await duel(first)
    ana = await (await dial(first)).sit("create", game="splendor-duel", public=True, clock={"seconds": 60})
    visitor = await dial(second)
    (room,) = (await listed(visitor)).values()
    assert (room["room"], room["game"], room["title"]) == (ana.room, "splendor-duel", "Splendor Duel")
    assert (room["is_open"], room["players"], room["clock"]["seconds"]) == (True, [{"name": "Ana"}, None], 60)

    ben = await (await dial(second)).sit("join", room=ana.room)
    first.kill()
    first.start()
    room = (await listed(await dial(first)))[ana.room]
    assert (room["is_open"], room["status"]) == (False, "playing")
    assert set(room) == {"room", "game", "title", "status", "players", "is_open", "options", "clock"}
    await ben.ask("resign")
    assert await listed(visitor) == {}


@pytest.mark.long
async def test_pages_hold_every_room_once_even_as_rooms_come_and_go(serve_apart, dial):
    host = await dial(serve_apart())
    codes = []
    for number in range(3 * PAGE_SIZE):
        await host.sit("create", game="dream-duel", public=True)
        if number % 5:
            codes.append(host.room)
        else:
            await host.ask("resign")
    pages = [await host.ask("list")]
    while pages[-1]["next"] is not None:
        await host.sit("create", game="dream-duel", public=True)
        pages.append(await host.ask("list", after=pages[-1]["next"]))
    assert [len(page["rooms"]) for page in pages] == [PAGE_SIZE, PAGE_SIZE, 8]
    assert [room["room"] for page in pages for room in page["rooms"]] == codes[::-1]


async def test_a_public_rematch_is_listed_with_no_free_seat(serve_apart, duel):
    ana, ben = await duel(serve_apart(), public=True)
    await ana.ask("resign")
    await ana.ask("offer", what="rematch")
    await ben.sit("join", room=(await ben.ask("offer", what="rematch"))["rematch"], token=ben.token)
    assert {code: room["is_open"] for code, room in (await listed(ana)).items()} == {ben.room: False}


async def test_each_stage_has_its_own_lifetime(server, redis, dial):
    def days():
        keys = redis.client.keys(f"*{ana.room}*")
        return {round(redis.client.ttl(key) / DAY) for key in keys if not key.endswith(b"presence")}

    ana = await (await dial(server)).sit("create", game="dream-duel")
    assert days() == {1}
    ben = await (await dial(server)).sit("join", room=ana.room)
    await level(ana, ben)
    redis.client.expire(f"duelhall:{{{ana.room}}}:room", 100)
    await move(ana, ben)
    assert days() == {30}
    await ana.ask("resign")
    assert days() == {7}


async def test_a_room_in_which_a_reveal_is_owed_waits_as_long_as_a_match(server, redis, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge="11" * 32)
    await (await dial(server)).sit("join", room=ana.room)
    assert round(redis.client.ttl(f"duelhall:{{{ana.room}}}:room") / DAY) == 30


@pytest.mark.long
async def test_both_players_can_drop_and_return_but_abandoned_rooms_leave_nothing_behind(
    serve_apart, redis, prefix, duel, dial
):
    server = serve_apart("--keep-unjoined", "1", "--keep-idle", "4", "--keep-finished", "1")
    lonely = await (await dial(server)).sit("create", game="dream-duel", public=True)
    loser, winner = await duel(server, public=True)
    await loser.ask("resign")
    ana, ben = await duel(server, public=True)
    await ana.ask("chat", text="back soon")
    for wire in (lonely, loser, winner, ana, ben):
        await wire.socket.close()
    await until(lambda: not redis.client.exists(f"{prefix}:{{{ana.room}}}:presence"))
    back = await (await dial(server)).sit("join", room=ana.room, token=ana.token)
    assert back.state["view"] == ana.state["view"]
    await back.socket.close()

    await until(lambda: not redis.client.keys(f"{prefix}:*"))
    error = await (await dial(server)).ask("join", room=ana.room, name="Ana", token=new_token())
    assert error["code"] == "no_such_room"
