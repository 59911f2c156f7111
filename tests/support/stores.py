"""What the tests of the store share."""

import asyncio

import msgpack

from tests.support.processes import PATIENCE, http_status
from tests.support.wire import finish, level, new_token


def key_of(code, part, prefix="duelhall"):
    return f"{prefix}:{{{code}}}:{part}"


def stored(redis, code, prefix="duelhall"):
    """A room and its log, whatever their types. A hash is dumped in another order after a restart."""
    client, keys = redis.client, [key_of(code, part, prefix) for part in ("room", "log")]
    return [client.hgetall(key) if client.type(key) == b"hash" else client.dump(key) for key in keys]


def delete_room(redis, code):
    """In one command, so that a server that holds the room never finds half of it."""
    if keys := redis.client.keys(key_of(code, "*")):
        redis.client.delete(*keys)


def back_up(redis, code):
    """Returns a function that puts the room and its log back as they are now, as a failover might."""
    keys = key_of(code, "room"), key_of(code, "log")
    # Each is one transaction, or a server that holds the room could find a log that does not fit it.
    dumps = redis.client.pipeline().dump(keys[0]).dump(keys[1]).execute()

    def restore():
        transaction = redis.client.pipeline()
        for key, dumped in zip(keys, dumps, strict=True):
            transaction.restore(key, 0, dumped, replace=True)
        transaction.execute()

    return restore


def field_of(redis, code, name, prefix="duelhall"):
    return msgpack.unpackb(redis.client.hget(key_of(code, "room", prefix), name))


def rewrite(redis, code, **fields):
    """Change a room as another process would whose publish was lost."""
    packed = {name: msgpack.packb(value) for name, value in fields.items()}
    redis.client.hset(key_of(code, "room"), mapping=packed | {"revision": new_token()})


def log_of(redis, code, prefix="duelhall"):
    return [msgpack.unpackb(item) for item in redis.client.lrange(key_of(code, "log", prefix), 0, -1)]


def redis_now(redis):
    seconds, microseconds = redis.client.time()
    return seconds * 1000 + microseconds // 1000


async def readiness(server):
    return await asyncio.to_thread(http_status, server, "/readyz")


async def until_ready(server):
    async with asyncio.timeout(PATIENCE):
        while await readiness(server) != 200:
            await asyncio.sleep(0.05)


async def listed(wire):
    return [room["room"] for room in (await wire.ask("list"))["rooms"]]


async def finish_and_play_again(ana, ben):
    """Takes a public match through the lobby, its end and a rematch, which all have keys of their own."""
    first = ana.room
    assert first in await listed(ben)
    await finish(ana, ben)
    for wire in (ana, ben):
        await wire.ask("offer", what="rematch")
    await level(ana, ben)
    second = ana.state["rematch"]
    for wire in (ana, ben):
        await wire.sit("join", room=second, token=wire.token)
    await level(ana, ben)
    assert await listed(ana) == [second]
    await finish(ana, ben)
    return first, second


async def try_to_join(wire, code, token=None):
    return await wire.ask("join", room=code, name="Ana", token=token or new_token())
