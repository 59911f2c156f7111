import json
import socket

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from duelhall_protocol.errors import DuelhallError
from duelhall_server import metrics
from tests.support.metrics import metric
from tests.support.processes import until
from tests.support.wire import finish


@pytest.mark.long
async def test_metrics_count_what_happened_and_each_log_line_is_json(redis, serve, duel, dial):
    server = serve("--redis-url", redis.url, "--metrics-port", "0", "--log-format", "json")
    ana, ben = await duel(server)
    await finish(ana, ben)
    moves = ana.state["answered"] + ben.state["answered"]
    assert metric(server, "moves_total", game="dream-duel") == metric(server, "moves_total") == moves
    assert (metric(server, "connections"), metric(server, "rooms")) == (2, 1)
    assert metric(server, "commit_seconds_count") == moves + 2
    assert metric(server, "commit_seconds_sum") > 0
    assert metric(server, "conflicts_total") == metric(server, "refusals_total") == 0

    # The server has not read the room that it is asked to create again, so its first write loses.
    for wire in (ana, ben):
        await wire.socket.close()
    await until(lambda: metric(server, "rooms") == metric(server, "connections") == 0)
    ana = await (await dial(server)).sit("create", game="dream-duel", token=ana.token)
    assert metric(server, "conflicts_total") == 1

    await ana.ask("fold")
    for _ in range(3):
        with pytest.raises(InvalidStatus):
            await dial(server, origin="https://a.test")
    await ana.socket.send("x" * 5000)
    await until(lambda: metric(server, "limits_reached_total", limit="max-message-bytes") == 1)
    assert metric(server, "limits_reached_total", limit="allow-origin") == 3
    assert metric(server, "refusals_total", code="bad_message") == metric(server, "refusals_total") == 1

    assert server.stop() == 0
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert all({"time", "level", "logger", "pid", "message"} <= line.keys() for line in lines)
    assert [(line["limit"], line["address"]) for line in lines if "limit" in line] == [
        ("allow-origin", "127.0.0.1"),
        ("max-message-bytes", "127.0.0.1"),
    ]


def test_metrics_are_off_unless_asked_for(server):
    links = psutil.Process(server.process.pid).net_connections("tcp")
    assert [link.laddr.port for link in links if link.status == psutil.CONN_LISTEN] == [server.port]


def test_a_metrics_port_that_is_taken_is_named():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(DuelhallError, match=r"in use.*--metrics-port"),
        metrics.shown(metrics.PrometheusMeter().registry, "127.0.0.1", taken.getsockname()[1]),
    ):
        pass
