"""No line that a person types in plain text is refused or passed over without cause."""

import re

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.match.forms import HotSeatForm
from duelhall_client.plain import form as plain_form
from duelhall_client.plain import terminal
from tests.support.processes import DUELHALL, until
from tests.support.ptys import Pty


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "lines", "answer"),
    [("solo", "say oops\npause\n", "Paused."), ("hotseat", "say oops\n", "has no chat")],
    ids=["solo", "hotseat"],
)
async def test_a_command_that_was_typed_ahead_does_not_cost_the_next_move(
    started, tmp_path, command, lines, answer
):
    ana = started(Pty(tmp_path / "ana", [*DUELHALL, command, "splendor-duel", "--plain"]))
    # The last line comes with a line of chat, or is waiting when the first turn begins.
    ana.type(lines)
    await ana.expect(answer)
    # Once more, since a line that follows an answer within a moment still counts as typed ahead.
    ana.type(lines.splitlines(keepends=True)[-1])
    await ana.expect(answer)
    ana.type("9999\n")
    await until(lambda: re.search(rb"no action 9999|not your move|was not played", ana.output))
    assert b"was not played" not in ana.output


def test_the_form_takes_a_name_that_differs_only_in_its_capitals(monkeypatch, tmp_path):
    lines = iter(["first name", "Ana", "second name", "1", ""])
    monkeypatch.setattr(plain_form, "read_line", lambda: next(lines))
    form = HotSeatForm(CliContext(tmp_path, "ana", asked_for_plain=True), None)
    assert plain_form.fill_in(form)
    assert [row.word for row in form.rows[-2:]] == ["Ana", "Player 2"]


def test_a_line_with_no_letters_picks_no_choice(monkeypatch, capsys):
    lines = iter(["_", "Solo"])
    monkeypatch.setattr(terminal, "read_line", lambda: next(lines))
    assert terminal.choose("What now?", ["A saved match", "Solo"], ["", "solo"]) == 1
    assert '"_" is not a choice' in capsys.readouterr().out
