"""Clocks, chat, offers, spectators and the lobby through the real commands, on two server processes."""

import re
import secrets

import pytest

from tests.support.games import GAMES
from tests.support.processes import free_port, wait_until

pytestmark = pytest.mark.long


@pytest.fixture
def seated(run, server, second_server):
    def seat_both(game, *flags):
        ana = run("ana", "host", game, "--server", server.address, "--name", "Ana", *flags, has_keyboard=True)
        code = ana.invite()[-9:]
        ben = run("ben", "join", f"{second_server.address}/{code}", "--name", "Ben", has_keyboard=True)
        ben.sit_down()
        ana.expect("Ben is connected")
        ben.expect("Ana is connected")
        return ana, ben, code

    return seat_both


@pytest.mark.parametrize("game", GAMES)
def test_two_players_and_a_spectator_chat_draw_and_play_again(seated, run, server, finished, tmp_path, game):
    ana, ben, code = seated(game, "--clock", "10+5")
    cat = run("cat", "join", f"{server.address}/{code}", has_keyboard=True)
    cat.expect("already has two players.\nWatch the match")
    cat.type("yes", "say hello")
    cat.expect("A spectator cannot move or chat")
    ana.expect("1 watching")

    ben.type("mute")
    ben.expect("chat is hidden")
    ana.type("SAY  Good luck, $(Ben) \x1b[2J", "time", "draw", "yes")
    cat.expect(r"Chat, Ana: Good luck, \$\(Ben\) \ufffd\[2J")
    ana.expect(r"Time left: Ana (10:00|9:\d\d), Ben (10:00|9:\d\d)")
    ben.expect('Ana offers a draw. Type "draw" to accept')
    assert "Good luck" not in ben.output
    ben.type("draw", "y")
    for player in (ana, ben):
        player.expect(r'(?s)A draw by agreement.*Verified.*Type "rematch"')
        player.type("rematch")
    for terminal in (ana, ben, cat):
        terminal.expect(r"(?s)The clock is 10:00 each, plus 5 s.*Matches won: Ana 0, Ben 0, drawn 1")
    ben.type("resign", "yes")
    for terminal in (ana, ben, cat):
        terminal.expect("Matches won: Ana 1, Ben 0, drawn 1")
        terminal.type("quit")
        assert terminal.process.wait() == 0
    ana.end()
    assert ana.output.count("Verified") == 2
    records = list(tmp_path.glob("ana/records/*.json"))
    assert ["Verified." in finished("ana", "verify", record) for record in records] == [True, True]


def test_an_offer_of_a_rematch_outlasts_its_player_and_the_old_invite_leads_on(seated, run, finished, server):
    ana, ben, code = seated("dream-duel")
    ana.type("rematch", "resign", "yes")
    ben.expect("Ana offers a rematch")
    ana.type("quit")
    ana.expect("Your offer of a rematch stands")
    assert "you offered a rematch" in finished("ana", "status")
    ben.type("rematch")
    ben.expect("Waiting for Ana to join the rematch")
    assert "the rematch has begun and waits for you" in finished("ana", "status")
    assert "The rematch is in room" in finished("ana", "resume")
    ben.expect("The cards are dealt")
    assert "Matches won: Ana 0, Ben 1" in finished("ana", "join", f"{server.address}/{code}")
    assert finished("ana", "status").count("Dream Duel as Ana against Ben") == 1


def test_a_player_is_warned_and_then_loses_on_time_and_the_record_verifies(seated, run, server):
    ana, ben, code = seated("dream-duel", "--clock", "0.08")
    watcher = run("cat", "watch", f"{server.address}/{code}")
    assert (watcher.end(), "on time" in watcher.output) == (0, True)
    for player in (ana, ben):
        player.expect(r"(?s)on time.*Verified")
    assert sum("Time is short" in player.output for player in (ana, ben)) == 1


def test_public_rooms_are_listed_to_join_or_watch(serve, redis, run, finished):
    server = serve("--redis-url", redis.url, "--key-prefix", secrets.token_hex(4))
    assert "no public rooms" in finished("ben", "rooms", server.address)
    finished("ana", "host", "dream-duel", "--server", server.address, "--remember")
    ana = run("ana", "host", "splendor-duel", "--name", "[b]Ana", "--public", "--clock", "3+2")
    invite = ana.invite()
    assert invite.startswith(server.address)
    assert (
        finished("ana", "rooms")
        == f"Join [b]Ana (Splendor Duel, clock 3+2, {invite[-9:]}): duelhall join {invite}\n"
    )

    run("ben", "--name", "Ben").type("rooms", server.address, "1")
    ana.expect("Ben is connected")
    cat = run("cat")
    cat.type("rooms", server.address, "1")
    cat.expect(r"(?s)1\. Watch \[b\]Ana against Ben.*You are watching")


def test_a_remembered_server_can_be_passed_over_and_forgotten(server, finished, tmp_path):
    finished("ana", "host", "dream-duel", "--server", f" HTTP://{server.address}/ ", "--remember")
    finished("ana", "host", "dream-duel", "--server", f"127.0.0.1:{free_port()}", "--remember", code=1)
    assert f"opened on {server.address}" in finished("ana", "status")
    (tmp_path / "ana" / "server.txt").write_text(f"{server.address}\r\n", encoding="utf-16")
    assert f"join {server.address}/" in finished("ana", "host", "dream-duel")
    local = ("host", "dream-duel", "--host", "127.0.0.1", "--port", "0")
    assert "runs in the background" in finished("ana", *local, "--here", "--remember")
    assert "opened on" not in finished("ana", "status")


def test_a_notifier_gets_names_as_data(run, server, tmp_path):
    note, name = tmp_path / "note", "$(touch x); `id` \"'"
    command = f'printf "%s|%s\\n" "$DUELHALL_MESSAGE" "$DUELHALL_ROOM" >> {note}'
    ana = run("ana", "host", "dream-duel", "--server", server.address, "--on-turn", command, cwd=tmp_path)
    invite = ana.invite()
    ben = run("ben", "join", invite, "--name", name, "--on-turn", "no-such-notifier")
    for player in (ana, ben):
        player.type(*["1"] * 40)
    assert (ana.end(), ben.end()) == (0, 0)
    lines = wait_until(lambda: note.exists() and note.read_text().splitlines())
    assert set(lines) == {f"Your move in Dream Duel against {name}|{invite[-9:]}"}
    assert not (tmp_path / "x").exists()
    assert "--on-turn command failed: it was not found" in ben.output


@pytest.mark.parametrize("command", ["solo", "hotseat"])
def test_a_local_match_can_be_played_again(run, command):
    terminal = run("ana", command, "splendor-duel", has_keyboard=True)
    terminal.expect("Type a number")
    terminal.type("resign", "yes")
    terminal.expect('Type "rematch"')
    terminal.type("rematch")
    terminal.expect("The rematch is in room")
    terminal.expect("Type a number")
    terminal.type("resign", "yes")
    assert sum(map(int, terminal.expect(r"Matches won: .* (\d), .* (\d)\.").groups())) == 2
    assert not re.search("Paused|CHECK FAILED", terminal.output)
