"""A rival in a room, with real workers."""

import json
import textwrap

import psutil
import pytest

from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.games import GAMES
from tests.support.processes import is_alive, until
from tests.support.wire import finish, new_token


async def play_out(wire):
    while not wire.state["outcome"]:
        await (wire.act() if wire.state["prompt"] else wire.expect("state"))


async def until_the_rival_is_due(wire):
    while 1 not in wire.state["waiting_for"]:
        await wire.act()


@pytest.fixture
def with_rival(tmp_path):
    """Variables for a server on which Dream Duel's easy rival is this function body."""

    def install(body):
        site = tmp_path / "site"
        (site / "odd-1.dist-info").mkdir(parents=True)
        (site / "odd-1.dist-info" / "METADATA").write_text("Name: odd\nVersion: 1\n")
        (site / "odd-1.dist-info" / "entry_points.txt").write_text(
            "[duelhall.rivals]\ndream-duel = odd:RIVALS\n"
        )
        head = f"import json, os, pathlib, time\nHERE = pathlib.Path({str(tmp_path)!r})\n"
        head += "ONCE = HERE / 'once'\ndef easy(turn):\n"
        (site / "odd.py").write_text(
            head + textwrap.indent(textwrap.dedent(body), "  ") + "\nRIVALS = {'easy': easy}"
        )
        return {"PYTHONPATH": str(site)}

    return install


WAITS_FOR_A_SIGN = """
    (HERE / f"thinking-{os.getpid()}").touch()
    for _ in range(3000):
        if (HERE / "go").exists():
            break
        time.sleep(0.01)
    return turn.rng.choice(turn.actions)
"""


@pytest.mark.parametrize("game", GAMES)
async def test_a_rival_plays_a_whole_match_that_verifies(server, dial, game):
    ana = await (await dial(server)).sit("create", game=game, rival="standard")
    assert (ana.state["status"], ana.state["players"][1]) == ("playing", {"name": "Standard rival"})
    await ana.see_connected(True, True)
    assert (await (await dial(server)).ask("join", room=ana.room, name="Ben", token=new_token()))[
        "code"
    ] == "room_full"
    await play_out(ana)
    assert verify(parse_record((await ana.ask("record"))["record"]))
    assert "failed" not in server.log


async def test_an_unknown_level_is_refused(server, dial):
    error = await (await dial(server)).ask(
        "create", game="dream-duel", name="A", token=new_token(), rival="godlike"
    )
    assert (error["code"], "standard" in error["message"]) == ("bad_message", True)


async def test_a_rival_is_handed_what_its_seat_is_sent_in_a_process_of_its_own(
    redis, serve, dial, with_rival, tmp_path
):
    notes = """
        facts = {name: value for name, value in vars(turn).items() if name not in ("rng", "deadline")}
        (HERE / "turn").write_text(json.dumps(facts | {"process": os.getpid()}))
        return turn.actions[0]
    """
    server = serve("--redis-url", redis.url, **with_rival(notes))
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    await play_out(ana)
    turn = json.loads((tmp_path / "turn").read_text())
    assert turn.pop("process") != server.process.pid
    assert set(turn) == {"seat", "view", "actions", "events", "options", "catalogue", "seconds"}
    assert set(turn["view"]) == set(ana.state["view"])
    my_locks = [event["text"] for event in turn["events"] if event["kind"] == "lock" and event["seat"] == 0]
    assert set(my_locks) == {"Ana locks a card."}


@pytest.mark.long
async def test_other_rooms_do_not_wait_and_the_pool_is_bounded(
    redis, serve, dial, duel, with_rival, tmp_path
):
    server = serve("--redis-url", redis.url, "--rival-workers", "1", **with_rival(WAITS_FOR_A_SIGN))
    solos = [await (await dial(server)).sit("create", game="dream-duel", rival="easy") for _ in range(3)]
    for wire in solos:
        await until_the_rival_is_due(wire)
    await until(lambda: list(tmp_path.glob("thinking-*")))
    await finish(*await duel(server))
    (worker,) = psutil.Process(server.process.pid).children()
    (tmp_path / "go").touch()
    for wire in solos:
        await play_out(wire)
    server.kill()
    await until(lambda: not is_alive(worker), "the worker to follow its server")


@pytest.mark.long
async def test_a_rivals_turn_survives_a_restart_and_is_played_once_by_two_servers(
    redis, serve, dial, with_rival, tmp_path
):
    variables = with_rival(WAITS_FOR_A_SIGN)
    first, second = (serve("--redis-url", redis.url, **variables) for _ in range(2))
    ana = await (await dial(first)).sit("create", game="dream-duel", rival="easy")
    await until_the_rival_is_due(ana)
    await until(lambda: list(tmp_path.glob("thinking-*")))
    first.kill()
    first.start()

    ana = await (await dial(first)).sit("join", room=ana.room, token=ana.token)
    await (await dial(second)).sit("watch", room=ana.room)
    await until(lambda: len(list(tmp_path.glob("thinking-*"))) == 3, "both servers to take up the turn")
    (tmp_path / "go").touch()
    await play_out(ana)
    record = (await ana.ask("record"))["record"]
    assert len(record["moves"]) == 3 * ana.state["view"]["clash"]
    assert "ERROR" not in first.log + second.log


@pytest.mark.long
@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("raise KeyError(turn.view['hand'])", "KeyError"),
        ("return 'cheat'", "an illegal action"),
        (
            "if not ONCE.exists(): ONCE.touch(); os._exit(1)\nreturn turn.actions[0]",
            "BrokenWorker",
        ),
        (
            "if not ONCE.exists(): ONCE.touch(); time.sleep(60)\nreturn turn.actions[0]",
            "Timeout",
        ),
    ],
    ids=["raises", "cheats", "dies", "hangs"],
)
async def test_the_match_goes_on_when_a_rival_fails(redis, serve, dial, with_rival, body, fault):
    server = serve("--redis-url", redis.url, **with_rival(body))
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    await play_out(ana)
    assert fault in server.log
    assert "[" not in server.log
    assert server.stop() == 0
