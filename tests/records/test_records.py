"""Replaying and verifying records."""

import asyncio
import copy
import json
import subprocess
from random import Random

import pytest

from duelhall_client.library import Session, Ticket
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_server.kit import random_match
from duelhall_server.records import replay, verify
from duelhall_server.records.compare import first_difference
from duelhall_server.rooms.frames import state_frame
from tests.support.games import VARIANTS, part
from tests.support.processes import DUELHALL, environment, until

TABLE_GAME = {
    "format": 1,
    "game": "dream-duel",
    "players": ["Zoë", "小明"],
    "shuffles": {"first-player": [0, 1], "deck-0": ["keeps", "keeps", "gate"], "deck-1": ["forum"]},
    "moves": [[0, "call age"], [1, "lock forum spark"], [0, " Lock  KEEPS spark"]],
}


def last_state(fields):
    played = replay(parse_record(fields))
    return played.state(len(played.steps) - 1, None)


@pytest.fixture
def command(tmp_path):
    def run(name, content, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = subprocess.run(
            [*DUELHALL, name, path, *flags],
            env=environment(tmp_path),
            input="",
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def played(server):
    async def play(game="dream-duel", options=None, style=None, moves=None):
        choose = style(Random(1)) if style else lambda seat, actions: actions[0]
        async with (
            Session(Ticket.to_create(server.address, game, name="Ana", options=options)) as ana,
            Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
        ):

            async def take_turns(session):
                async for prompt in session.turns():
                    if session is ana and prompt["id"] == moves:
                        await session.resign()
                    else:
                        await session.act(choose(session.seat, prompt["actions"]))

            await asyncio.gather(take_turns(ana), take_turns(ben))
            return [json.loads(json.dumps(await session.record())) for session in (ana, ben)]

    return play


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_scripted_shuffles_replay_a_whole_match(game, options):
    *_, end = random_match(game, 3, options=options, style=part(game, "census").style)
    story = end.story
    fields = {
        "format": 1,
        "game": game.id,
        "options": options,
        "shuffles": story.shuffles,
        "moves": story.moves,
    }
    state = last_state(
        json.loads(json.dumps(fields | {"players": ["Ana", "Ben"], "outcome": end.room.outcome}))
    )
    expected = state_frame(end.room, None, end.log)
    assert [state[key] for key in ("view", "events", "outcome")] == [
        expected[key] for key in ("view", "events", "outcome")
    ]


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
async def test_both_players_records_of_a_real_match_verify(played, game, options):
    for record in await played(game.id, options, part(game, "census").style):
        assert "you were shown was true" in verify(parse_record(record))[-1]


async def test_the_last_state_is_the_one_that_a_spectator_was_sent(server, duel, dial):
    ana, _ = await duel(server)
    await ana.ask("resign")
    watcher = await (await dial(server)).sit("watch", room=ana.room)
    record = (await watcher.ask("record"))["record"]
    assert last_state(record) == watcher.state
    assert "no guard against a chosen deal" in " ".join(verify(parse_record(record)))


@pytest.mark.parametrize(
    ("reason", "winner"), [("resigned", 1), ("agreed", None), ("timeout", 0), ("timeout", None)]
)
async def test_a_match_that_ended_early_verifies(played, reason, winner):
    record, _ = await played(moves=5)
    outcome = record["outcome"] | {"reason": reason, "winner": winner}
    record["outcome"] = outcome
    for seen in record["witness"]["seen"]:
        seen["outcome"] = seen["outcome"] and outcome
    record["witness"]["asked"] = ["resign", "draw"]
    assert verify(parse_record(record))


@pytest.mark.parametrize("has_guest", [False, True])
async def test_a_room_that_was_given_up_before_the_deal_verifies(server, dial, has_guest):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        if has_guest:
            await (await dial(server)).sit("join", room=ana.ticket.room, pledge="ab" * 32)
            await until(lambda: ana.state["unrevealed"] == [1])
        await ana.resign()
        assert verify(parse_record(await ana.record())) == ["The match ended before the deal."]


async def test_a_field_added_later_breaks_no_old_record(played):
    record, _ = await played()
    for seen in record["witness"]["seen"]:
        if seen["view"]:
            del seen["view"]["barred"], seen["view"]["sides"][0]["deck_size"]
            seen["view"]["from_a_newer_server"] = True
    assert verify(parse_record(record))


def test_leaving_an_item_out_of_a_map_is_a_difference():
    assert first_difference({"red": 1}, {"red": 1, "blue": 2}, dict[str, int], "view") == "view"


@pytest.mark.long
async def test_the_commands_name_the_first_fault_and_its_move(played, command):
    record, _ = await played()
    assert command("verify", record).returncode == 0
    bad = copy.deepcopy(record)
    bad["moves"][4][1] = bad["moves"][7][1] = "lock gate spark"
    for name in ("verify", "replay"):
        result = command(name, bad)
        assert (result.returncode, result.stdout) == (1, "")
        assert "Move 5 (" in result.stderr
        assert "has no power" in result.stderr


@pytest.mark.long
def test_a_scripted_record_replays_but_never_verifies(command):
    told = command("replay", TABLE_GAME).stdout
    assert all(words in told for words in ("Move 3 of 3", "小明 claims Cracked Forum", "Clash 2 of 12"))
    result = command("verify", TABLE_GAME)
    assert (result.returncode, "not pledged" in result.stderr) == (1, True)


@pytest.mark.long
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_that_a_windows_editor_saved_reads_the_same(command, encoding):
    text = json.dumps(TABLE_GAME, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert json.loads(command("replay", text.encode(encoding), "--json").stdout) == last_state(TABLE_GAME)


@pytest.mark.long
def test_a_file_that_is_not_json_is_placed(command):
    result = command("replay", b'{"format": 1,\n "moves": [[0 "call age"]]}', "--json")
    assert (result.returncode, "line 2, column 15" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"format": 6}, "newer Duelhall"),
        ({"rules": 2}, "rules 2 of Dream Duel"),
        ({"game": "chess"}, 'no game "chess"'),
        ({"options": {"draft": "pass"}}, 'no option "draft"'),
        ({"players": ["Ana", "\x1b[2J"]}, "players.1"),
        ({"shuffles": {"deck-0": ["gate"] * 3}}, '"deck-0" lists "gate" too often'),
        ({"moves": [[0, "call age"], [2, "lock gate"]]}, "Move 2 is not a seat and an action"),
        ({"moves": [[1, "call age"]]}, "Move 1 .* not your move"),
        (
            {"outcome": {"winner": 0, "reason": "five-claims", "scores": [5, 0]}},
            "after move 3, the match is not over",
        ),
        ({"outcome": {"winner": 0, "reason": "agreed", "scores": [0, 1]}}, "impossible"),
        ({"entropy": {"server": "00" * 32, "seats": [None, None]}}, "both `shuffles` and `entropy`"),
    ],
)
def test_a_damaged_record_gets_a_message_that_names_the_place(damage, fault):
    with pytest.raises(BadRecord, match=fault):
        last_state(TABLE_GAME | damage)
