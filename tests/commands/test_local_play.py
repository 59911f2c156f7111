"""`solo` and `hotseat`, and saves side by side, as real processes."""

import json
import re
import signal

import psutil
import pytest
import redis

from tests.support.games import GAMES
from tests.support.processes import PATIENCE, processes_of
from tests.support.wire import new_token


def private_redis(home):
    (process,) = processes_of(home / "redis")
    return redis.Redis(
        unix_socket_path=next(link.laddr for link in process.net_connections("unix") if link.laddr)
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_solo_match_opens_no_port_and_leaves_nothing_running(run, tmp_path, game):
    ana = run("ana", "solo", game, "--name", "Ana")
    ana.expect("Your move")
    client = psutil.Process(ana.process.pid)
    family = [client, *client.children(recursive=True)]
    assert [link for process in family for link in process.net_connections("inet")] == []
    ana.type(*["1"] * 400)
    ana.expect("Match over", timeout=120)
    assert (ana.end(), "Standard rival" in ana.output, "Verified" in ana.output) == (0, True, True)
    assert not processes_of(tmp_path)
    assert not (tmp_path / "ana" / "local.log").exists()


@pytest.mark.long
def test_a_killed_solo_match_keeps_its_deal_and_its_spent_spark_and_waits_to_be_continued(run, finished):
    ana = run("ana", "solo", "dream-duel", "--rival", "EASY", "--name", "Ana")
    while "with a Spark" not in (listed := ana.expect(r"(?s)Your move:(.*?)Type a number")[1]):
        ana.type("1")
    ana.type(re.search(r"(\d+)\. Lock .* with a Spark", listed)[1])
    ana.expect("Ana shows .* with a Spark")
    ana.kill()
    draws = re.findall("Ana draws.*", ana.output)

    paused = finished("ana", "resume")
    assert re.findall("Ana draws.*", paused)[: len(draws)] == draws
    assert re.search(r"Ana \(you\): claims \d of 5.*, Sparks 2", paused)
    assert "Paused" in paused
    again = run("ana", "resume")
    again.type("continue")
    again.expect("Continuing")
    again.type("rules")
    again.expect("Paused")


@pytest.mark.long
@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT, signal.SIGKILL], ids=lambda each: each.name)
def test_a_solo_match_that_is_cut_short_leaves_no_redis_behind(run, finished, tmp_path, ending):
    # A signal that is ignored here, as under nohup, would be ignored there too.
    usual = {each: signal.signal(each, lambda *_: None) for each in (signal.SIGHUP, signal.SIGINT)}
    ana = run("ana", "solo", "dream-duel", "--rival", "easy")
    for each, handler in usual.items():
        signal.signal(each, handler)
    ana.expect("Your move")
    ana.process.send_signal(ending)
    ana.process.wait(PATIENCE)
    if ending == signal.SIGINT:
        ana.expect("The match is saved")
    if ending == signal.SIGKILL:
        finished("ana", "stop")
    assert not processes_of(tmp_path / "ana" / "redis")


@pytest.mark.long
async def test_local_rooms_never_expire_and_no_network_server_reaches_them(finished, serve, dial, tmp_path):
    finished("ana", "solo", "dream-duel")
    (ticket,) = (json.loads(path.read_text()) for path in tmp_path.glob("ana/seats/*.json"))
    server = serve(home="ana")
    wire = await dial(server)
    for token in (ticket["token"], new_token()):
        assert (await wire.ask("join", room=ticket["room"], name="Ben", token=token))[
            "code"
        ] == "no_such_room"
    with private_redis(server.home) as store:
        assert [store.ttl(key) for key in store.keys("*:room") + store.keys("*:log")] == [-1, -1]
    assert "key_prefix" in finished("ana", "serve", "--key-prefix", "duelhall/local", code=1)


@pytest.mark.long
def test_hot_seat_covers_between_players_and_owns_up_to_the_scrollback(finished):
    output = finished(
        "ana", "hotseat", "dream-duel", "--name", "Ana", "--second-name", "Ben", lines=["", "1"] * 60
    )
    assert all(words in output for words in ("cannot hide the scrollback", "Match over", "Verified"))
    for page in output.split("\n" * 50)[1:-1]:
        cover = re.search(r"(Ana|Ben), your turn\. (Ana|Ben), look away", page)
        assert "Your hand" not in page[: cover.start()]
        assert set(re.findall(r"(Ana|Ben) to move", page)) == {cover[1]}
    assert not re.search("(Ana|Ben) (draws|locks (?!a card))", output)


@pytest.mark.long
def test_saves_lie_side_by_side_and_one_is_deleted_after_a_question(server, finished, serve, tmp_path):
    finished("ana", "solo", "splendor-duel", "--rival", "easy", "--name", "Ana")
    finished("ana", "host", "dream-duel", "--server", server.address, "--name", "Ana")
    played = finished("ana", "hotseat", "seven-wonders-duel", lines=["1"])
    assert "look away" not in played
    mover = re.findall(r"(Player \d) to move", played)[-1]

    menu = finished("ana", lines=["delete", "3", "no", "delete", "3", "yes"], code=1)
    before, _, after = menu.split("What would you like to do?")[1:]
    assert re.search(rf"7 Wonders Duel, Player 1 against Player 2: \S+ {mover} to move, hotseat", before)
    assert re.search(r"Splendor Duel as Ana against Easy rival: \S+ (your|their) move.*solo", before)
    assert ("Splendor" in after, after.count("Resume")) == (False, 2)
    with private_redis(serve(home="ana").home) as store:
        assert len(store.keys("*:room")) == 1
    resumed = finished("ana", lines=["1", ""])
    assert resumed.index("Paused") < resumed.index(f"{mover} to move:")
