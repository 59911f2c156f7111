"""An address keeps only its share of Redis, and running matches are the last to feel a full one."""

import secrets
from functools import partial

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_server import service
from tests.support.cluster import Cluster
from tests.support.manual import least_acl
from tests.support.processes import Redis
from tests.support.stores import key_of, listed, readiness, try_to_join
from tests.support.visitors import (
    LONG_LINE,
    NEIGHBOUR,
    NEWCOMER,
    PEST,
    assert_refused,
    create,
    prolong,
    seat_both,
    try_to_prolong,
)
from tests.support.wire import finish, level, move

DAY = 86_400
ROOM = 65_536
OVER_SHARE = "too many matches from your address"


@pytest.fixture
def prefix():
    return secrets.token_hex(4)


@pytest.fixture
def apart(limited, prefix):
    return partial(limited, key_prefix=prefix)


@pytest.fixture
def small_redis(started, redis_program, tmp_path):
    return started(Redis(redis_program, tmp_path))


async def first_refusal(attempt, most=500):
    for _ in range(most):
        if (answer := await attempt())["type"] == "error":
            return answer
    pytest.fail("Nothing was refused")


def used(redis):
    return redis.client.info("memory")["used_memory"]


async def test_an_address_has_one_share_on_all_servers_and_keeps_its_seats(apart, dial_from, redis, prefix):
    first, second = [await apart(stored_bytes_per_address=3 * ROOM) for _ in range(2)]
    pests = [await (await dial_from(PEST, first)).sit("create", game="dream-duel") for _ in range(3)]
    invite = await (await dial_from(NEIGHBOUR, second)).sit("create", game="dream-duel")
    back = await dial_from(PEST, second)
    assert_refused(await create(back), "rate_limited", OVER_SHARE)
    assert_refused(await try_to_join(back, invite.room), "rate_limited", OVER_SHARE)

    await back.sit("create", game="dream-duel", token=pests[0].token)
    await back.sit("join", room=pests[1].room, token=pests[1].token)
    await invite.sit("join", room=back.room)
    await level(back, invite)
    assert (await back.ask("chat", text="hello"))["type"] == "chat"
    await finish(back, invite)
    await invite.ask("offer", what="rematch")
    assert_refused(await back.ask("offer", what="rematch"), "rate_limited", OVER_SHARE)

    keys = redis.client.keys(f"{prefix}:*")
    assert not [key for key in keys if PEST.encode() in key + (redis.client.dump(key) or b"")]
    assert -1 not in map(redis.client.ttl, keys)


async def test_a_finished_room_counts_only_for_its_size(apart, dial_from):
    wire = await dial_from(PEST, await apart(stored_bytes_per_address=3 * ROOM))

    async def open_and_close():
        if (answer := await create(wire))["type"] == "seated":
            await wire.ask("resign")
        return answer

    assert_refused(await first_refusal(open_and_close), "rate_limited", OVER_SHARE)
    assert 10 < sum(frame["type"] == "seated" for frame in wire.frames) < 20


async def test_a_room_counts_until_it_expires(apart, dial_from, redis, prefix):
    server = await apart(stored_bytes_per_address=2 * ROOM)
    wire, guest = await seat_both(await dial_from(PEST, server), await dial_from(NEIGHBOUR, server))
    await wire.sit("create", game="dream-duel")
    assert_refused(await create(wire), "rate_limited", OVER_SHARE)
    (expiries,) = redis.client.keys(f"{prefix}:*:expiries")
    now, _ = redis.client.time()
    days = [round((redis.client.zscore(expiries, each.room) - now) / DAY) for each in (wire, guest)]
    assert days == [1, 30]

    redis.client.zadd(expiries, {guest.room: now - 1})
    await wire.sit("create", game="dream-duel")
    assert_refused(await create(wire), "rate_limited", OVER_SHARE)


async def test_chat_counts_against_the_share(apart, dial_from, redis, prefix):
    server = await apart(stored_bytes_per_address=3 * ROOM)
    first, second = [await (await dial_from(PEST, server)).sit("create", game="dream-duel") for _ in range(2)]
    for _ in range(50):
        assert (await first.ask("chat", text=LONG_LINE))["type"] == "chat"
    assert_refused(
        await first_refusal(partial(second.ask, "chat", text=LONG_LINE)), "rate_limited", OVER_SHARE
    )
    assert (
        sum(
            len(line)
            for wire in (first, second)
            for line in redis.client.hvals(key_of(wire.room, "room", prefix))
        )
        < 3 * ROOM
    )


async def test_a_rival_room_is_kept_for_a_day_until_its_player_moves(apart, dial_from, redis, prefix):
    def days():
        return {round(redis.client.ttl(key_of(wire.room, part, prefix)) / DAY) for part in ("room", "log")}

    wire = await dial_from(PEST, await apart())
    await wire.sit("create", game="dream-duel", rival="easy")
    await wire.ask("chat", text=LONG_LINE)
    await wire.ask("resign")
    assert days() == {1}
    await wire.sit("create", game="dream-duel", rival="easy")
    while not wire.state["prompt"]:
        await wire.expect("state")
    assert days() == {1}
    await wire.act()
    assert days() == {30}


@pytest.mark.parametrize("has_info", [True, False], ids=["with INFO", "the least ACL"])
async def test_a_filling_redis_refuses_rooms_and_chat_while_matches_go_on(
    small_redis, limited, dial_from, has_info
):
    small_redis.client.execute_command(*least_acl(), *["+info"] * has_info)
    server = await limited(redis_url=f"redis://duelhall:PASSWORD@127.0.0.1:{small_redis.port}")
    ana, ben = await seat_both(*[await dial_from(NEIGHBOUR, server) for _ in range(2)], public=True)
    pest = await dial_from(PEST, server)
    small_redis.client.config_set("maxmemory", most := int(used(small_redis) * 1.25) + 400_000)

    async def open_and_fill():
        answer = await create(pest)
        for _ in range(50):
            if answer["type"] != "error":
                answer = await pest.ask("chat", text=LONG_LINE)
        return answer

    assert_refused(await first_refusal(open_and_fill), "rate_limited", "storage is nearly full")
    assert used(small_redis) < most or not has_info
    # Redis's own buffers come and go, so this makes sure that it stays as full as it was.
    small_redis.client.config_set("maxmemory", int(used(small_redis) * (1.15 if has_info else 0.8)))
    assert_refused(await create(await dial_from(NEWCOMER, server)), "rate_limited", "no new room")
    assert_refused(await ana.ask("chat", text="hello"), "rate_limited", "no chat")

    assert await readiness(server) == 200
    ben = await (await dial_from(NEIGHBOUR, server)).sit("join", room=ana.room, token=ben.token)
    await ben.see_connected(True, True)
    await move(ana, ben)
    assert (await ana.ask("resign"))["outcome"]["winner"] == 1
    await ana.ask("offer", what="rematch")
    assert_refused(await ben.ask("offer", what="rematch"), "rate_limited", "no new room")
    small_redis.client.config_set("maxmemory", 0)
    assert (await ben.ask("offer", what="rematch"))["rematch"]


@pytest.mark.long
async def test_the_bounds_hold_on_a_cluster_under_the_least_acl(
    started, redis_program, tmp_path, limited, dial_from
):
    cluster = Cluster(started, redis_program, tmp_path)
    server = await limited(
        redis_url=cluster.primaries[0].url, stored_bytes_per_address=3 * ROOM, lobby_rooms_per_address=1
    )
    ana = await (await dial_from(NEIGHBOUR, server)).sit("create", game="dream-duel", public=True)
    pest = await dial_from(PEST, server)
    assert_refused(await first_refusal(partial(create, pest, public=True)), "rate_limited", OVER_SHARE)
    assert (await listed(pest)).index(ana.room) == 1

    ben = await (await dial_from(NEWCOMER, server)).sit("join", room=ana.room)
    cluster.first_holder(key_of(ana.room, "room")).client.config_set("maxmemory", 1)
    assert_refused(await ana.ask("chat", text="hello"), "rate_limited", "nearly full")
    await level(ana, ben)
    await finish(ana, ben)
    assert {entry["object"] for each in cluster.members for entry in each.client.acl_log()} == {
        "config|get",
        "info",
    }


@pytest.mark.long
async def test_an_endless_match_stops_at_the_share_and_can_still_be_resigned(apart, dial_from):
    server = await apart(stored_bytes_per_address=ROOM, long_match_moves=10)
    wires = await seat_both(*[await dial_from(each, server) for each in (NEIGHBOUR, PEST)], "splendor-duel")
    assert_refused(await first_refusal(partial(try_to_prolong, wires)), "rate_limited", "resigned or drawn")
    assert wires[0].state["version"] > 100
    assert (await wires[0].ask("resign"))["outcome"]


async def test_a_nearly_full_redis_stops_only_a_long_match(small_redis, limited, dial_from):
    server = await limited(redis_url=small_redis.url, long_match_moves=4, max_redis_percent=1)
    wires = await seat_both(*[await dial_from(PEST, server) for _ in range(2)], "splendor-duel")
    small_redis.client.config_set("maxmemory", 10 * used(small_redis))
    await prolong(wires, 4)
    assert_refused(await try_to_prolong(wires), "rate_limited", "nearly full")
    small_redis.client.config_set("maxmemory", 0)
    await prolong(wires, 4)


async def test_a_match_has_a_last_move_which_may_be_sent_again(apart, dial_from):
    server = await apart(max_moves=6)
    wires = await seat_both(*[await dial_from(PEST, server) for _ in range(2)], "splendor-duel")
    await prolong(wires, 5)
    mover = next(wire for wire in wires if wire.state["prompt"])
    last = {"prompt": mover.state["prompt"]["id"], "action": mover.state["prompt"]["actions"][0]}
    for _ in range(2):
        assert (await mover.ask("act", **last))["type"] == "state"
    await level(*wires)
    assert_refused(await try_to_prolong(wires), "illegal_action", "up to 6 moves")
    await wires[0].ask("offer", what="draw")
    assert (await wires[1].ask("offer", what="draw"))["outcome"]["reason"] == "agreed"


async def test_offers_cannot_lengthen_a_log_without_moves(apart, dial_from, redis, prefix):
    server = await apart()
    ana, _ = await seat_both(*[await dial_from(PEST, server) for _ in range(2)])
    before = redis.client.llen(log := key_of(ana.room, "log", prefix))
    for what in ("draw", "rematch"):
        for _ in range(10):
            await ana.ask("offer", what=what)
        await ana.ask("resign")
    assert redis.client.llen(log) == before + 3


async def test_a_damaged_count_stops_nobody(apart, dial_from, redis, prefix):
    wire = await (await dial_from(PEST, await apart())).sit("create", game="dream-duel")
    (sizes,) = redis.client.keys(f"{prefix}:*:sizes")
    redis.client.set(sizes, "text")
    await wire.sit("create", game="dream-duel")
    assert (await wire.ask("chat", text="hello"))["type"] == "chat"


async def test_no_rate_limits_counts_nothing_by_address(apart, dial_from, redis, prefix):
    server = await apart(no_rate_limits=True, stored_bytes_per_address=ROOM, max_moves=2)
    for _ in range(2):
        wires = await seat_both(
            *[await dial_from(PEST, server) for _ in range(2)], "splendor-duel", public=True
        )
        await prolong(wires, 4)
    kinds = {key.rpartition(b":")[2] for key in redis.client.keys(f"{prefix}:*")}
    assert kinds <= {b"room", b"log", b"presence", b"lobby"}


async def test_local_play_meets_no_bound_by_address(started, tmp_path, monkeypatch):
    # No share could hold a room of this size.
    monkeypatch.setattr("duelhall_server.gateway.storage_share.STEP_BYTES", 1 << 60)
    async with service.local(tmp_path) as (_, socket):
        ticket = Ticket.to_create("localhost", "dream-duel", name="Ana")
        async with Session(ticket, socket=socket) as session:
            assert session.state["status"] == "waiting"
