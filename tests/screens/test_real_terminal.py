"""The full-screen client on a pseudo-terminal, byte for byte."""

import os
import pty
import re
import select
import subprocess
import termios

import pytest

from tests.support.processes import DUELHALL, PATIENCE, environment, wait_until

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])(?:;\d+)*m")


@pytest.mark.parametrize(("no_color", "has_colour"), [("", True), ("1", False)])
def test_no_color_is_honoured_and_quitting_says_how_to_return(
    server, run, started, tmp_path, no_color, has_colour
):
    invite = run("ana", "host", "dream-duel", "--server", server.address, "--sealed").invite()
    near, far = pty.openpty()
    termios.tcsetwinsize(far, (24, 80))
    variables = environment(tmp_path / "ben", TERM="xterm-256color", NO_COLOR=no_color)
    ben = started(
        subprocess.Popen([*DUELHALL, "join", invite], env=variables, stdin=far, stdout=far, stderr=far)
    )
    output = bytearray()

    def shows(words):
        while select.select([near], [], [], 0)[0]:
            output.extend(os.read(near, 65536))
        return words in output

    wait_until(lambda: shows(b"Enter: Sit down"))
    os.write(near, b"\r")
    wait_until(lambda: shows(b"Clash 1 of 12") and shows(b"More"))
    os.write(near, b"q")
    wait_until(lambda: shows(b"duelhall resume"))
    assert ben.wait(PATIENCE) == 0
    assert bool(COLOUR.search(output)) == has_colour
    os.close(near)
    os.close(far)
