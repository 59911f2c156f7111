"""The full-screen client on a pseudo-terminal, byte for byte."""

import re

import pytest

from tests.support.processes import DUELHALL, until
from tests.support.ptys import Pty

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])(?:;\d+)*m")


@pytest.mark.parametrize(("no_color", "has_colour"), [("", True), ("1", False)])
async def test_no_color_is_honoured_and_quitting_says_how_to_return(
    server, run, started, tmp_path, no_color, has_colour
):
    invite = run("ana", "host", "dream-duel", "--server", server.address, "--sealed").invite()
    ben = started(Pty(tmp_path / "ben", [*DUELHALL, "join", invite], NO_COLOR=no_color))
    await ben.expect("Enter: Sit down")
    ben.type("\r")
    await until(lambda: b"Clash 1 of 12" in ben.output and b"More" in ben.output)
    ben.type("q")
    await ben.expect("duelhall resume")
    assert await ben.exit_code() == 0
    assert bool(COLOUR.search(ben.output)) == has_colour
