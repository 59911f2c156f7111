"""Every way of naming a Redis that docs/redis.md lists."""

import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import quote

import pytest
import trustme

from duelhall_protocol.errors import DuelhallError
from duelhall_server.store.backend import open_backend
from duelhall_server.store.redis.address import RedisAddress
from duelhall_server.store.redis.link import open_link
from tests.support.manual import least_acl
from tests.support.processes import Redis, free_port, until, wait_until
from tests.support.stores import finish_and_play_again, key_of, listed, readiness, try_to_join
from tests.support.wire import move, new_token

PASSWORD = "hunter2/?#@%:"


@pytest.fixture
def redis_with(started, redis_program, tmp_path):
    return lambda *flags: started(Redis(redis_program, tmp_path, *map(str, flags)))


@pytest.fixture
def plays(serve_here, duel):
    async def on_two_servers(url):
        wires = await duel(await serve_here(url), await serve_here(url))
        await move(*wires)
        return wires[0].room

    return on_two_servers


@pytest.fixture
def tls(tmp_path):
    authority, files = trustme.CA(), SimpleNamespace(ca=tmp_path / "ca.pem", own=tmp_path / "own.pem")
    authority.cert_pem.write_to_path(files.ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(files.own)
    port = free_port()
    flags = ["--tls-port", port, "--tls-ca-cert-file", files.ca]
    flags += ["--tls-cert-file", files.own, "--tls-key-file", files.own]
    query = f"ssl_ca_certs={files.ca}&ssl_certfile={files.own}&ssl_keyfile={files.own}"
    return SimpleNamespace(port=port, flags=flags, query=query, url=f"rediss://127.0.0.1:{port}?{query}")


async def refusal_of(url, prefix="duelhall"):
    with pytest.raises(DuelhallError) as refusal:
        async with open_backend(url, prefix=prefix, lifetimes=None):
            pass
    assert "hunter2" not in str(refusal.value)
    return str(refusal.value)


async def test_a_password(redis_with, plays):
    place = f"127.0.0.1:{redis_with('--requirepass', PASSWORD).port}"
    await plays(f"redis://:{quote(PASSWORD, safe='')}@{place}")
    assert "invalid username-password" in await refusal_of(f"redis://:hunter2@{place}")
    assert "Authentication required" in await refusal_of(f"redis://{place}")


async def test_a_unix_socket_with_a_user_and_a_database(redis_with, plays, tmp_path_factory):
    path = tmp_path_factory.mktemp("s") / "r"
    redis = redis_with("--unixsocket", path)
    redis.client.execute_command(*least_acl(), "+select")
    await plays(f"unix://duelhall:PASSWORD@{path}?db=2")
    assert list(redis.client.info("keyspace")) == ["db2"]


async def test_tls_with_a_private_ca_and_a_client_certificate(redis_with, plays, tls):
    redis_with(*tls.flags)
    await plays(tls.url)
    assert "certificate verify failed" in await refusal_of(f"rediss://127.0.0.1:{tls.port}")
    assert "mismatch" in await refusal_of(tls.url.replace("127.0.0.1", "localhost"))
    assert "No such file" in await refusal_of(f"rediss://127.0.0.1:{tls.port}?ssl_ca_certs=missing.pem")


async def test_a_cluster_over_tls(redis_with, plays, tls):
    flags = ["--cluster-enabled", "yes", "--cluster-port", free_port(), "--tls-cluster", "yes"]
    redis = redis_with(*tls.flags, *flags)
    redis.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    wait_until(lambda: b"cluster_state:ok" in redis.client.execute_command("CLUSTER", "INFO"))
    await plays(tls.url)
    assert "cmdstat_spublish" in redis.client.info("commandstats")


async def test_the_least_acl_is_enough_and_all_of_it_is_used(redis_with, serve_here, duel):
    redis = redis_with()
    redis.client.execute_command(*least_acl())
    redis.client.config_resetstat()
    servers = [await serve_here(f"redis://duelhall:PASSWORD@127.0.0.1:{redis.port}") for _ in range(2)]
    assert await readiness(servers[0]) == 200
    await finish_and_play_again(*await duel(*servers, public=True))

    allowed = {f"cmdstat_{word[1:]}" for word in least_acl() if word.startswith("+")}
    await until(lambda: allowed <= redis.client.info("commandstats").keys())
    assert {entry["object"] for entry in redis.client.acl_log()} == {"config|get", "info"}


@pytest.mark.parametrize("is_cluster", [False, True])
async def test_a_user_that_lacks_a_command_is_told_which(redis_with, is_cluster):
    redis = redis_with(*(["--cluster-enabled", "yes", "--cluster-port", free_port()] if is_cluster else []))
    url, acl = f"redis://duelhall:PASSWORD@127.0.0.1:{redis.port}", least_acl(cluster=is_cluster)
    for command in [word[1:] for word in acl if word.startswith("+")]:
        redis.client.execute_command(*acl, f"-{command}")
        assert command in (await refusal_of(url)).lower()
    redis.client.execute_command(*acl)
    assert "on other:*" in await refusal_of(url, prefix="other")


async def test_two_prefixes_share_a_redis_and_see_nothing_of_each_other(redis_with, serve_here, duel, dial):
    redis, token = redis_with(), new_token()
    here, there = [await serve_here(redis.url, key_prefix=prefix) for prefix in ("here", "there")]
    ana, ben = await duel(here, token=token, public=True)
    stranger = await dial(there)
    assert await listed(stranger) == []
    assert (await try_to_join(stranger, ana.room, token))["code"] == "no_such_room"

    # The same token makes the same code.
    twins = await duel(there, token=token, game="splendor-duel")
    assert twins[0].room == ana.room
    await twins[0].ask("resign")
    await move(ana, ben)
    assert ana.state["status"] == "playing"
    assert {key.partition(b":")[0] for key in redis.client.keys("*")} == {b"here", b"there"}
    channels = {key_of(ana.room, "changes", prefix).encode() for prefix in ("here", "there")}
    await until(lambda: set(redis.client.pubsub_channels()) == channels)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:hunter2/x@127.0.0.1:{port}", "cannot be read"),
        ("redis://127.0.0.1:{port}/hunter2@127.0.0.1", "cannot be read"),
        ("redis://127.0.0.1:{port}#hunter2@127.0.0.1", "cannot be read"),
        ("unix://", "cannot be read"),
        ("rediss://127.0.0.1:{port}?ssl_cert_reqs=hunter2", "cannot be read"),
        ("redis://127.0.0.1:{port}?retry_on_timeout=yes", "does not take"),
        ("redis://127.0.0.1:{port}?ssl_ca_certs=ca.pem", "does not take"),
        ("redis://:hunter2@127.0.0.1:{port}", "without any password configured"),
    ],
)
async def test_a_mistake_in_the_url_is_named_without_quoting_it(redis, url, cause):
    assert cause in await refusal_of(url.format(port=redis.port))


async def test_an_idle_link_is_probed_within_a_minute(redis):
    address = RedisAddress.parse(redis.url)
    with closing(await open_link(address, address.endpoint)) as link:
        connected = link._transport.get_extra_info("socket")
        assert connected.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        if hasattr(socket, "TCP_KEEPIDLE"):
            assert connected.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) <= 60
