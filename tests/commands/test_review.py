"""`duelhall review`, and the review, the hint and Play from here in plain text, as real processes."""

import json
import subprocess

import psutil
import pytest
from pydantic import TypeAdapter

from duelhall_protocol.reviews import Review
from duelhall_server.kit import random_match
from tests.support.games import GAMES
from tests.support.processes import DUELHALL, environment, is_alive, until
from tests.support.ptys import Pty

RESIGNED = {"winner": 1, "reason": "resigned", "scores": [0, 0]}


def write_record(folder, game="dream-duel", **fields):
    path = folder / "match.json"
    path.write_text(json.dumps({"format": 1, "game": game, "players": ["Ana", "Ben"], **fields}))
    return path


def first_moves(count):
    *_, end = random_match(GAMES["dream-duel"], 4)
    return {**vars(end.story), "moves": end.story.moves[:count], "outcome": RESIGNED}


@pytest.mark.long
def test_json_is_alone_on_the_output_and_a_pipe_gets_the_whole_review(tmp_path, finished):
    path = write_record(tmp_path, **first_moves(2))
    command = [*DUELHALL, "review", path, "--json"]
    result = subprocess.run(command, env=environment(tmp_path / "ana"), capture_output=True, check=True)
    review = TypeAdapter(Review).validate_json(result.stdout)
    assert [[move["seat"], move["action"]] for move in review["moves"]] == json.loads(path.read_text())[
        "moves"
    ]
    assert result.stderr.startswith(b"Judging 2 moves.")
    output = finished("ana", "review", path)
    assert f"accuracy {round(review['players'][review['moves'][0]['seat']]['accuracy'] * 100)}%" in output
    assert all(words in output for words in (" 50% ", "Every move:", "against the opponent's likely mix"))


def test_a_match_that_is_not_over_is_refused(tmp_path, finished):
    path = write_record(tmp_path, **{**first_moves(2), "outcome": None})
    assert finished("ana", "review", path, "--json", code=1).startswith("This match is not over")


@pytest.mark.long
async def test_ctrl_c_leaves_no_process_and_no_traceback(started, tmp_path):
    *_, end = random_match(GAMES["splendor-duel"], 4)
    path = write_record(tmp_path, "splendor-duel", **vars(end.story))
    ana = started(Pty(tmp_path / "ana", [*DUELHALL, "review", str(path), "--plain"]))
    await ana.expect("Judging")
    command = psutil.Process(ana.process.pid)
    await until(lambda: len(command.children(recursive=True)) > 1)
    processes = command.children(recursive=True)
    ana.type("\x03")
    assert await ana.exit_code() == 130
    await until(lambda: not any(map(is_alive, processes)))
    assert b"Traceback" not in ana.output


@pytest.mark.long
def test_a_hint_the_review_and_practice_from_it_in_one_sitting(run):
    ana = run("ana", "solo", "seven-wonders-duel", "--rival", "easy", "--plain", has_keyboard=True)
    ana.expect("Type a number")
    ana.type("review")
    ana.expect("A match can be reviewed once it is over.")
    ana.type("hint")
    ana.expect("marks this match as practice")
    ana.type("yes")
    hinted = ana.expect(r"Hint: (Draft .*)\n.*Type (\d) to play it")
    ana.type(hinted[2])
    ana.expect("Type a number")
    ana.type("resign", "yes")
    ana.expect("(?s)Practice: a hint was taken.*Or type")
    ana.type("review")
    ana.expect(r"(?s)Review of 7 Wonders Duel.*Type a move's number")
    ana.type("moves")
    number = ana.expect(rf"(\d)\. .*: {hinted[1]}\.")[1]
    ana.type(number, "play")
    ana.expect(rf"(?s)Before move {number}, as .* saw it:.*On offer.*Played: {hinted[1]}.*\"play easy\"")
    ana.type("play easy")
    ana.expect(rf"(?s)Practice starts here.*\d\. {hinted[1]}.*Type a number")
    ana.type("board")
    ana.expect("Practice: it began from a position, so")
    ana.type("quit")
    ana.expect("(?s)The match is saved.*Review of 7 Wonders Duel")
    assert (ana.end(), ana.output.count("Judging")) == (0, 1)
