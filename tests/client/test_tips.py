"""What is remembered of the tips, and what happens when it cannot be."""

import json
import shutil
from pathlib import Path

import pytest

from duelhall_client.presentation.tips import Tips
from tests.support.scenes import scenes

GAME = "dream-duel"
SAMPLE = Path(__file__).parents[1] / "stored" / "hints-format-1" / "hints.json"


@pytest.fixture(scope="module")
def match():
    return list(scenes(GAME, seeds=[0], viewers=[0]))


def taught(tips, match):
    shown = [(scene.prompt["id"], tip.kind) for scene in match if (tip := tips.tip_for(scene))]
    return [kind for _, kind in dict.fromkeys(shown)]


def test_each_hint_comes_once_and_not_again_in_a_later_run(tmp_path, match):
    kinds = taught(Tips(tmp_path, GAME), match)
    assert {"call", "lock", "spark", "barred"} <= set(kinds)
    assert len(kinds) == len(set(kinds))
    assert not {"call", "lock", "spark", "barred"} & set(taught(Tips(tmp_path, GAME), match))


def test_a_hint_comes_back_if_the_player_left_before_deciding(tmp_path, match):
    scene = next(each for each in match if each.prompt)
    assert Tips(tmp_path, GAME).tip_for(scene) == Tips(tmp_path, GAME).tip_for(scene) is not None


@pytest.mark.parametrize("damage", [b"", b"\xff\x00{", b"[]", b'{"seen": {"dream-duel": 3}}', None])
def test_a_damaged_or_unwritable_file_stops_nothing(tmp_path, match, damage):
    expected = taught(Tips(tmp_path, GAME), match)
    path = tmp_path / "hints.json"
    path.unlink()
    path.mkdir() if damage is None else path.write_bytes(damage)
    assert taught(Tips(tmp_path, GAME), match) == expected


def test_a_stored_file_is_read_and_another_games_hints_are_kept(tmp_path, match):
    shutil.copy(SAMPLE, tmp_path)
    kinds = taught(Tips(tmp_path, GAME), match)
    assert ("call" in kinds, "lock" in kinds, "spark" in kinds) == (False, False, True)
    assert json.loads((tmp_path / "hints.json").read_text())["seen"]["splendor-duel"] == ["take"]


def test_a_later_releases_file_is_left_alone_and_no_hint_repeats(tmp_path, match):
    (tmp_path / "hints.json").write_text(text := '{"format": 2, "seen": "in another shape"}')
    kinds = taught(Tips(tmp_path, GAME), match)
    assert len(kinds) == len(set(kinds)) > 0
    assert (tmp_path / "hints.json").read_text() == text


def test_turning_tips_on_starts_them_afresh(tmp_path, match):
    expected = taught(tips := Tips(tmp_path, GAME), match)
    tips.switch(on=False)
    assert not Tips(tmp_path, "splendor-duel").is_on
    tips.switch(on=True)
    assert taught(Tips(tmp_path, GAME), match) == expected
