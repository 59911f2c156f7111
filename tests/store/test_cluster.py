"""Matches on a real Redis Cluster, under the least ACL, with the players on different servers."""

import asyncio

import pytest
from redis.crc import key_slot
from websockets.exceptions import ConnectionClosed

from duelhall_server.rooms.seating import code_for
from duelhall_server.store.backend import open_backend
from tests.support.cluster import Cluster, SlotMove
from tests.support.processes import until
from tests.support.stores import finish_and_play_again, key_of, readiness, until_ready
from tests.support.wire import level, move, new_token


@pytest.fixture
def cluster(started, redis_program, tmp_path):
    return Cluster(started, redis_program, tmp_path)


@pytest.fixture
def match_on_the_first_primary(cluster, serve_here, duel):
    async def start(named):
        servers = [await serve_here(named.url) for _ in range(2)]
        first = cluster.primaries[0]
        token = next(t for t in iter(new_token, None) if cluster.first_holder(code_for(t, 0)) is first)
        wires = await duel(*servers, token=token, public=True, clock={"seconds": 600, "increment": 0})
        await until(lambda: first.subscribers(key_of(wires[0].room, "changes")) == 2)
        await move(*wires)
        return servers, wires

    return start


def mover_of(wires):
    return next(wire for wire in wires if wire.state["prompt"])


@pytest.mark.long
async def test_a_slot_moves_in_mid_match_and_nobody_is_refused(cluster, match_on_the_first_primary):
    _, wires = await match_on_the_first_primary(cluster.primaries[1])
    code = wires[0].room
    # To a node that has had no slot, and so is on no server's map.
    moving = SlotMove(cluster, code, cluster.replica)
    source, target = moving.source, moving.target
    await move(*wires)

    moving.carry(key_of(code, "log"))
    acting = asyncio.create_task(mover_of(wires).act())
    await until(lambda: source.errors("TRYAGAIN") or target.errors("TRYAGAIN"))
    moving.carry()
    await acting
    assert source.errors("ASK")

    moving.finish()
    await until(lambda: target.subscribers(key_of(code, "changes")) == 2)
    await level(*wires)
    SlotMove(cluster, "duelhall:lobby", target).finish()
    first, second = await finish_and_play_again(*wires)
    assert cluster.first_holder("duelhall:lobby").errors("MOVED")
    assert key_slot(first.encode()) != key_slot(second.encode())
    assert not [frame for wire in wires for frame in wire.frames if frame["type"] == "error"]
    refused = {entry["object"] for member in cluster.members for entry in member.client.acl_log()}
    assert refused == {"config|get", "info"}


@pytest.mark.long
async def test_a_subscription_follows_a_slot_and_every_primary_counts_for_readiness(cluster):
    channel, heard = key_of("K7QF-2M9X", "changes"), []
    target = next(each for each in cluster.primaries if each is not cluster.first_holder(channel))
    for primary in cluster.primaries:
        # A server that cannot read INFO writes past `maxmemory`, and so would stay ready.
        primary.client.execute_command("ACL", "SETUSER", "duelhall", "+info")
    async with open_backend(target.url, prefix="duelhall", lifetimes=None) as backend:
        running = asyncio.create_task(backend.pubsub.run())
        backend.pubsub.listen(channel, heard.append)
        await until(lambda: heard == [None])
        SlotMove(cluster, channel, target).finish()
        # Sooner than the map is refreshed unasked.
        await until(lambda: heard == [None, None], timeout=3)
        target.client.spublish(channel, backend.pubsub.sender[:-1] + b"?news")
        await until(lambda: heard[-1] == b"news")
        backend.pubsub.forget(channel)
        await until(lambda: not target.subscribers(channel))

        for primary in cluster.primaries:
            assert await backend.rooms.can_write()
            primary.client.config_set("maxmemory", 1)
            assert not await backend.rooms.can_write()
            primary.client.config_set("maxmemory", 0)
        running.cancel()
        await asyncio.wait([running])


@pytest.mark.long
async def test_a_replica_is_promoted_in_mid_match(cluster, match_on_the_first_primary):
    cluster.add_the_replica()
    first, second = cluster.primaries[0], cluster.replica
    servers, wires = await match_on_the_first_primary(second)
    channel = key_of(wires[0].room, "changes")

    second.cluster("FAILOVER")
    await until(lambda: second.is_primary and not first.is_primary)
    await move(*wires)
    await until(lambda: (first.subscribers(channel), second.subscribers(channel)) == (0, 2))

    # Now the node that the URL names dies, and the cluster has to notice by itself.
    await asyncio.to_thread(cluster.wait_until_following, first, second)
    written = second.client.info("replication")["master_repl_offset"]
    await until(lambda: first.client.info("replication")["master_repl_offset"] >= written)
    second.kill()
    refusal, status = await asyncio.gather(wires[0].ask("resign"), readiness(servers[0]))
    assert (refusal["code"], status) == ("unavailable", 503)
    for member in cluster.primaries:
        member.client.config_set("cluster-node-timeout", 1000)
    await until(lambda: first.is_primary)
    for member in cluster.primaries:
        member.client.config_set("cluster-node-timeout", 15000)
    await until(lambda: first.subscribers(channel) == 2)
    for server in servers:
        await until_ready(server)
    await finish_and_play_again(*wires)


async def test_a_failover_that_loses_a_move_sends_the_players_back(cluster, match_on_the_first_primary, dial):
    cluster.add_the_replica()
    primary, replica = cluster.primaries[0], cluster.replica
    servers, wires = await match_on_the_first_primary(cluster.primaries[1])
    room = key_of(wires[0].room, "room")
    replica.client.readonly()
    await until(lambda: replica.client.hget(room, "revision") == primary.client.hget(room, "revision"))
    replicated = wires[0].state["version"]

    replica.client.config_set("masterauth", "one that keeps it from following")
    replica.client.config_set("masteruser", "nobody")
    primary.client.client_kill_filter(_type="replica")
    await move(*wires)
    primary.kill()
    replica.cluster("FAILOVER", "TAKEOVER")

    for server, wire in zip(servers, wires, strict=True):
        with pytest.raises(ConnectionClosed, match="history changed"):
            await wire.reach(replicated + 2)
        again = await (await dial(server)).sit("join", room=wire.room, token=wire.token)
        assert again.state["version"] == replicated
