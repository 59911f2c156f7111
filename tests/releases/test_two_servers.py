"""The section "Upgrading" of docs/operating.md, from two servers of release 0.1."""

import asyncio
import re
from pathlib import Path

import pytest

from duelhall_client.library import Spectator, Ticket, TimeControl
from tests.releases.players import play
from tests.support.metrics import metric
from tests.support.processes import http_status, until
from tests.support.proxies import Caddy

pytestmark = pytest.mark.long

PAGE = Path(__file__).parents[2] / "docs" / "operating.md"
REFUSAL = "was saved by a newer Duelhall. Upgrade this server."


def commands_under(heading):
    block = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    return [line for line in block.splitlines() if not line.startswith("#")]


class Compose:
    """Does to two real server processes what the manual's commands do to their containers."""

    def __init__(self, serve, redis, old, today):
        flags = ("--redis-url", redis.url, "--metrics-port", "0")
        self.servers = {
            name: serve(*flags, home=name, launcher=[old.duelhall]) for name in ("server-a", "server-b")
        }
        self._today = today
        self._source = self._image = old

    def run(self, command):
        match [word for word in command.split() if not word.startswith("--")]:
            case ["git", "pull"]:
                self._source = self._today
            case ["docker", "compose", "build"]:
                self._image = self._source
            case ["docker", "compose", "stop", *names]:
                for name in names:
                    assert self.servers[name].stop() == 0
            case ["docker", "compose", "up", *names]:
                for server in map(self.servers.get, names):
                    assert server.stop() == 0
                    server.launcher = [self._image.duelhall]
                    server.start()
            case _:
                pytest.fail(f"This test cannot carry out `{command}`")

    @property
    def running(self):
        """The program of each server that is up."""
        return [server.launcher[0] for server in self.servers.values() if server.process.poll() is None]


@pytest.fixture
def compose(serve, own_redis, old, today):
    return Compose(serve, own_redis, old, today)


def stored(redis, code):
    """Every key of the room but its presence, which any server with a connection there renews."""
    client = redis.client
    return {
        key: client.hgetall(key) if client.type(key) == b"hash" else client.dump(key)
        for key in client.keys(f"duelhall:{{{code}}}:*")
        if not key.endswith(b":presence")
    }


async def test_the_manuals_upgrade_to_a_new_room_format(compose, today, started, sit, check_ending, tmp_path):
    servers = compose.servers.values()
    proxy = started(Caddy(tmp_path / "proxy", *servers))
    clock = TimeControl(seconds=600, increment=5)
    ana = await sit(Ticket.to_create(proxy.url, "splendor-duel", name="Ana", clock=clock, ca_file=proxy.ca))
    ben = await sit(Ticket.to_join(f"{proxy.url}/{ana.session.ticket.room}", name="Ben", ca_file=proxy.ca))
    await play(ana, ben, moves=40)
    assert [metric(server, "connections") for server in servers] == [1, 1]

    moving = None
    for command in commands_under("Several servers, to a new room format"):
        await asyncio.to_thread(compose.run, command)
        assert len(set(compose.running)) <= 1, f"Two releases run together after `{command}`"
        if not compose.running:
            # A player does not wait for the operator, so this move is made during the pause.
            moving = asyncio.create_task(next(each for each in (ana, ben) if each.session.prompt).move())
    await moving

    assert compose.running == [today.duelhall] * 2
    await play(ana, ben)
    await check_ending(ana, ben)
    assert ana.session.state["outcome"]["reason"] != "timeout"
    troubles = [update["trouble"] for player in (ana, ben) for update in player.updates_of("link")]
    assert set(troubles) <= {"The host is unreachable.", None}
    assert not [server.log for server in servers if "ERROR" in server.log]


async def test_an_old_and_a_new_server_together_lose_nothing(compose, own_redis, relay_to, sit, check_ending):
    new_server, old_server = compose.servers.values()
    for command in ("git pull", "docker compose build", "docker compose up server-a"):
        compose.run(command)
    balancer = await relay_to(old_server)
    ana = await sit(Ticket.to_create(old_server.address, "seven-wonders-duel", name="Ana"))
    code = ana.session.ticket.room
    ben = await sit(Ticket.to_join(f"{balancer.address}/{code}", name="Ben"))
    await play(ana, ben, moves=10)

    async with Spectator(f"{new_server.address}/{code}") as spectator:

        async def has_seen_all():
            await until(lambda: spectator.state["version"] == ben.session.state["version"], "the spectator")
            async with Spectator(f"{new_server.address}/{code}") as newcomer:
                assert spectator.state["view"] == newcomer.state["view"]
                assert spectator.history == newcomer.history

        # Watching converts nothing, so the old server goes on writing the room.
        await play(ana, ben, moves=24)
        await ana.session.say("Still here")
        while not ben.session.prompt:
            await play(ana, ben, moves=1)
        await has_seen_all()
        await until(lambda: [line["text"] for line in spectator.chat] == ["Still here"], "the chat")
        assert not ana.updates_of("link")

        # Ben's return through the new server converts it.
        bens_return = ben.reconnection()
        balancer.target_port = new_server.port
        balancer.cut()
        await bens_return
        await ana.until(lambda: f"Room {code} {REFUSAL}" in (ana.session.trouble or ""))
        await ben.move()
        await has_seen_all()
        assert ana.session.state["version"] < ben.session.state["version"]

        converted, refusals = (
            stored(own_redis, code),
            metric(old_server, "refusals_total", code="unavailable"),
        )
        await until(lambda: metric(old_server, "refusals_total", code="unavailable") > refusals, "a retry")
        assert stored(own_redis, code) == converted
        assert http_status(old_server, "/readyz") == 200
        assert "ERROR" in old_server.log

        await asyncio.to_thread(compose.run, "docker compose up server-b")
        await play(ana, ben)
        await has_seen_all()
    await check_ending(ana, ben)
    assert "ERROR" not in new_server.log
