"""The key, the reference and the hints in plain text, as real processes."""

import pytest

from duelhall_client.presentation.reference import reference_of
from tests.support.games import GAMES
from tests.support.processes import DUELHALL
from tests.support.ptys import Pty


@pytest.mark.long
async def test_a_person_is_taught_and_can_look_things_up(started, tmp_path):
    ana = started(Pty(tmp_path / "ana", [*DUELHALL, "solo", "splendor-duel", "--plain", "--name", "Ana"]))
    await ana.expect("Tip: Take up to 3 tokens")
    for typed, answer in (
        (" Cards  Pyramid Level 3", "[in the pyramid]"),
        ("cards dragon", 'Nothing matches "dragon".'),
        ("key crowns", "♛: Crowns."),
        ("list top level 2", "Reserve the top card of the level 2 deck"),
        ("tips maybe", "Tips are on."),
        ("hints OFF", "Tips are off, in every game."),
    ):
        ana.type(f"{typed}\n")
        await ana.expect(answer)
    ana.type("quit\n")
    assert await ana.exit_code() == 0
    assert '"is_on": false' in (tmp_path / "ana" / "hints.json").read_text()


@pytest.mark.long
def test_a_pipe_is_given_no_hint_and_uses_none_up(finished, tmp_path):
    output = finished("ana", "solo", "dream-duel", lines=["cards gate", "1", "1"])
    assert ("2 copies in each deck" in output, "Your move" in output, "Tip" in output) == (True, True, False)
    assert not (tmp_path / "ana" / "hints.json").exists()


def test_the_cards_are_listed_outside_a_match_with_no_marks(finished):
    output = finished("ana", "rules", "Splendor", "Duel", "--cards")
    sections = reference_of("splendor-duel", GAMES["splendor-duel"].catalogue)
    assert [len(section.entries) for section in sections] == [67, 4, 4, 7]
    assert all(f"{entry.term}: {entry.text}\n" in output for each in sections for entry in each.entries)
