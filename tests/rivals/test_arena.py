import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from duelhall_server.rivals.arena import Contest, score
from tests.support.processes import PATIENCE

BOTS = """
def first(turn):
    return turn.actions[0].upper()

def cheat(turn):
    return "lock gate spark"

def crash(turn):
    return 1 / 0
"""


@pytest.fixture
def arena(run, tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    def play(*arguments, code=0):
        terminal = run("home", "arena", "dream-duel", *arguments, cwd=tmp_path)
        assert terminal.end() == code, terminal.output
        return terminal.output

    return play


def test_a_pair_is_one_deal_from_both_seats():
    contest = Contest(game="dream-duel", bots=("standard", "random"), options={})
    straight, swapped = contest.match(3), contest.match(3, swapped=True)
    assert straight[0].room.position == swapped[0].room.position != contest.match(4)[0].room.position
    assert [steps[-1].room.outcome["winner"] for steps in (straight, swapped)] == [0, 1]


@pytest.mark.long
def test_a_run_is_repeatable_on_any_number_of_processes(arena):
    outputs = {arena("mine:first", "easy", "--matches", 20, "--processes", count) for count in (1, 2)}
    (output,) = outputs
    scores = re.findall(r"([\d.]+)% \(95% interval", output)
    assert ("20 matches" in output, sum(map(float, scores))) == (True, 100)


def test_a_bot_against_itself_scores_exactly_half(arena):
    assert arena("mine.py:first", "mine:first", "--matches", 10).count(" 50.0% (") == 2


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("mine:cheat", r'mine:cheat, at move \d of seed 0, chose "lock gate spark"'),
        ("mine:crash", r"raised ZeroDivisionError.*mine.py, line 9"),
        ("mine:absent", "Cannot load mine:absent"),
        ("genius", "is not random, easy"),
    ],
)
def test_a_bots_fault_is_named(arena, bot, fault):
    assert re.search(fault, arena(bot, "random", code=1))


def test_the_interval_covers_the_true_score_about_95_times_in_100():
    rng = Random(0)

    def covers():
        luck = [rng.choice([0.5, 0.9]) for _ in range(60)]
        result = score([(float(rng.random() < each), float(rng.random() < each)) for each in luck])
        return result.low <= 0.7 <= result.high

    assert 930 <= sum(covers() for _ in range(1000)) <= 970


@pytest.mark.long
def test_the_example_bot_plays_a_match(server, run):
    ana = run("ana", "host", "dream-duel", "--server", server.address)
    example = Path(__file__).parents[2] / "examples" / "bot.py"
    invite = ana.invite()
    ana.type(*["1"] * 40)
    bot = subprocess.run([sys.executable, example, invite], capture_output=True, text=True, timeout=PATIENCE)
    assert "'winner'" in bot.stdout, bot.stderr
    ana.expect("Verified")
