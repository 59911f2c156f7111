"""A Redis that a cloud runs, and settings that weaken one.

ElastiCache Serverless cannot be run here. Its stand-in is a real Redis as a cluster of one node, without the
commands that AWS lists as unavailable, behind a proxy that refuses what the service is reported to refuse.
"""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import hiredis
import pytest

from duelhall_protocol.errors import DuelhallError
from duelhall_server.store.backend import open_backend
from tests.support.processes import Redis, free_port, wait_until
from tests.support.stores import finish_and_play_again, readiness

UNAVAILABLE = (
    "acl|log bgrewriteaof bgsave client|id client|info client|kill client|list config debug fcall "
    "function keys memory migrate monitor object psubscribe pubsub|numpat save script|kill slowlog wait"
)
MOST_ARGUMENTS = 3999
# It stands for a Redis whose scripts may not read the time, as some users of the service have found.
BAR_TIME = b"""local real = redis
local redis = setmetatable({pcall = function(name, ...)
  if name == "TIME" then return {err = "ERR This Redis command is not allowed from script"} end
  return real.pcall(name, ...)
end}, {__index = real})
"""


def failing_with(message):
    return b"EVAL", b"return redis.error_reply(ARGV[1])", b"0", message


def as_serverless(command, *, bars_time):
    """The command to pass on. A refusal is one that fails, which keeps the replies in order."""
    name = command[0].upper()
    if len(command) > MOST_ARGUMENTS:
        return failing_with(b"ERR too many arguments")
    if name in (b"EVAL", b"EVALSHA") and command[2] == b"0":
        return failing_with(b"ERR Lua scripts without any input keys are not supported.")
    if name == b"EVAL" and bars_time:
        return name, BAR_TIME + command[1], *command[2:]
    return tuple(command)


@pytest.fixture
async def serverless(started, redis_program, tmp_path):
    service = SimpleNamespace(bars_time=False)

    async def pump(reader, writer, convert):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                writer.write(convert(chunk))
        writer.close()

    async def carry(reader, writer):
        commands = hiredis.Reader()

        def convert(chunk):
            commands.feed(chunk)
            allowed = (
                as_serverless(each, bars_time=service.bars_time) for each in iter(commands.gets, False)
            )
            return b"".join(map(hiredis.pack_command, allowed))

        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", redis.port)
            await asyncio.gather(pump(reader, far_writer, convert), pump(far_reader, writer, bytes))

    proxy = await asyncio.start_server(carry, "127.0.0.1", 0)
    port = proxy.sockets[0].getsockname()[1]
    flags = ["--cluster-enabled", "yes", "--cluster-port", free_port(), "--maxmemory-policy", "volatile-lru"]
    flags += ["--cluster-announce-ip", "127.0.0.1", "--cluster-announce-port", port]
    redis = started(Redis(redis_program, tmp_path, *map(str, flags)))
    redis.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    wait_until(lambda: b"cluster_state:ok" in redis.client.execute_command("CLUSTER", "INFO"))
    redis.client.execute_command("ACL", "SETUSER", "default", *(f"-{each}" for each in UNAVAILABLE.split()))
    service.url, service.redis = f"redis://127.0.0.1:{port}", redis
    yield service
    proxy.close()


@pytest.mark.long
async def test_a_match_is_played_on_a_redis_that_refuses_scripts_without_keys(
    serverless, serve_here, duel, caplog
):
    servers = [await serve_here(serverless.url) for _ in range(2)]
    assert await readiness(servers[0]) == 200
    await finish_and_play_again(*await duel(*servers, public=True))
    # It hides its CONFIG, and these are learnt from INFO.
    assert "`appendonly no`" in caplog.text
    assert "`maxmemory-policy volatile-lru`" in caplog.text


async def test_what_such_a_redis_forbids_is_named_at_the_start(serverless):
    serverless.bars_time = True
    with pytest.raises(DuelhallError, match="does not let a script run TIME"):
        async with open_backend(serverless.url, prefix="duelhall", lifetimes=None):
            pass
    serverless.redis.client.execute_command("ACL", "SETUSER", "default", "-rpush")
    with pytest.raises(DuelhallError, match="does not let this user run RPUSH"):
        async with open_backend(serverless.url, prefix="duelhall", lifetimes=None):
            pass


@pytest.mark.parametrize(
    ("name", "weak", "safe"), [("no-appendfsync-on-rewrite", "yes", "no"), ("replica-read-only", "no", "yes")]
)
async def test_a_setting_that_can_lose_moves_is_warned_of(own_redis, serve_here, caplog, name, weak, safe):
    await serve_here(own_redis.url)
    assert not caplog.messages
    own_redis.client.config_set(name, weak)
    await serve_here(own_redis.url)
    (warning,) = caplog.messages
    assert f"`{name} {weak}`" in warning
    assert f"Set `{name} {safe}`" in warning
