"""A finished match as the history stores it, in format 1. Never made again."""

import shutil
from pathlib import Path

from duelhall_client.cli.saves.history import read_history


def test_a_stored_match_is_listed(tmp_path):
    shutil.copytree(Path(__file__).parent / "history-1", tmp_path / "history")
    (match,) = read_history(tmp_path, []).matches
    assert (match.game, match.opponent, match.result) == ("seven-wonders-duel", "Ana", "lost")
