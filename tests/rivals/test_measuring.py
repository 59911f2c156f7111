"""The tools that measure the rivals and the review."""

import numpy as np
import pytest

from bench.releases import NotInHistory
from duelhall_server.rivals.arena import Contest
from tuning import calibrate, plant
from tuning.duel import play_pair
from tuning.matches import load, points_of_first_seat, save
from tuning.release import released_rival


def test_saved_matches_play_again_to_the_points_that_were_scored(tmp_path):
    contest = Contest(game="splendor-duel", bots=("easy", "random"), options={})
    pair = play_pair(contest, (1, 1), seed=4)
    assert pair.points == contest.pair(4)
    save(tmp_path / "matches", pair.matches)
    straight, swapped = (points_of_first_seat(match.play()) for match in load(tmp_path / "matches"))
    assert (straight, 1 - swapped) == pair.points


def test_the_released_rival_runs_none_of_todays_code():
    try:
        rival = released_rival("dream-duel", "standard")
    except NotInHistory as error:
        pytest.skip(str(error))
    assert rival.__globals__["Turn"].__module__ == "released_server.rivals.turn"
    contest = Contest(game="dream-duel", bots=("released-standard", "random"), options={})
    assert play_pair(contest, (1, 1), seed=0).points == (1, 1)


def test_calibration_finds_chances_that_are_too_bold(capsys):
    # Of five movers at 90%, three win. Of five at 10%, two do. No lead says anything.
    rows = [(0.9, 0, index < 3) for index in range(5)] + [(0.1, 0, index < 2) for index in range(5)]
    calibrate.report(np.array(rows, float), np.arange(10))
    low, high, brier, _ = capsys.readouterr().out.splitlines()[1:]
    assert low.split()[3:6] == ["10.0%", "40.0%", "+30.0"]
    assert high.split()[2:5] == ["90.0%", "60.0%", "-30.0"]
    assert brier == "Brier score: 0.330, and 0.250 for the bare score difference."


@pytest.mark.long
def test_a_planted_move_is_named_only_if_the_review_finds_its_cost(monkeypatch):
    contest = Contest(game="dream-duel", bots=("standard", "standard"), options={"edition": "2"})
    match = play_pair(contest, (1, 1), seed=1).matches[0]
    trial = plant.plant(1, 30, (0, match))
    assert (trial.cost > 0.2, trial.is_named) == (True, True)
    assert trial.action != match.actions[trial.step]
    monkeypatch.setattr(plant, "judge", lambda question: plant.Judgement(question.played, 0.5, 0.04, 0))
    assert not plant.plant(1, 30, (0, match)).is_named
