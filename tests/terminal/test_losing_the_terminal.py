"""Job control under a real shell, and terminals that go away."""

import shlex
import signal

import psutil
import pytest

from tests.support.processes import DUELHALL, is_alive, until
from tests.support.ptys import ENTERS_FULL_SCREEN, LEAVES_FULL_SCREEN

pytestmark = pytest.mark.long

PROMPT = "ready>"
FRONT_ENDS = pytest.mark.parametrize("flags", [[], ["--plain"]], ids=["screen", "plain"])


@pytest.fixture
async def shell(on_pty):
    terminal = on_pty("bash", "--norc", "--noprofile", "--noediting", "-i", PS1=PROMPT, HISTFILE="")
    await terminal.expect(PROMPT)
    return terminal


def client_of(shell):
    return psutil.Process(shell.process.pid).children(recursive=True)[-1]


async def stops(shell):
    await shell.expect("Stopped")
    await shell.expect(PROMPT)
    await until(lambda: client_of(shell).status() == psutil.STATUS_STOPPED)


@FRONT_ENDS
async def test_a_match_runs_on_after_ctrl_z_and_bg_and_is_shown_again_by_fg(ana, shell, tmp_path, flags):
    told = tmp_path / "told"
    # Under a launcher that waits for it, as uvx does.
    launcher = ["sh", "-c", '"$@"; exit $?', "sh"]
    shell.type(shlex.join([*launcher, *DUELHALL, "resume", *flags, "--on-turn", f"touch {told}"]) + "\n")
    await shell.expect("Waiting for" if flags else "Quit")

    shell.type("\x1a")
    if not flags:
        await shell.expect(LEAVES_FULL_SCREEN)
    await stops(shell)
    assert not shell.is_raw

    shell.type("bg\n")
    await until(lambda: client_of(shell).status() != psutil.STATUS_STOPPED)
    shell.type("echo $((6 * 7))\n")
    await shell.expect("42\r\n")
    await ana.act("call age")
    await until(told.exists, "the --on-turn command")
    assert shell.output.count(ENTERS_FULL_SCREEN.encode()) == (not flags)

    shell.type("fg\n")
    if not flags:
        await shell.expect(ENTERS_FULL_SCREEN)
        await shell.expect("Your move")
        assert shell.is_raw
    else:
        await shell.expect("--on-turn")
        shell.type("say back\n")
        await until(lambda: ana.chat, "the chat line")
    shell.type("quit\n" if flags else "\x03")
    await shell.expect(PROMPT)
    shell.type("echo code $?\n")
    await shell.expect("code 0")


async def test_signals_from_elsewhere_stop_continue_and_end_the_screen_cleanly(invite, shell):
    shell.type(f"{shlex.join([*DUELHALL, 'watch', invite])}\n")
    await shell.expect("Quit")
    client = client_of(shell)
    for number in (signal.SIGTSTP, signal.SIGSTOP):
        client.send_signal(number)
        await stops(shell)
        shell.type("fg\n")
        await shell.expect(ENTERS_FULL_SCREEN)
        await shell.expect("Quit")
    client.terminate()
    await shell.expect(LEAVES_FULL_SCREEN)
    await until(lambda: not is_alive(client))


async def test_ctrl_z_with_no_shell_to_return_to_covers_a_hot_seat_match_and_plays_on(on_pty):
    ben = on_pty(*DUELHALL, "hotseat", "splendor-duel")
    await ben.expect("Quit")
    ben.type("\x1a")
    await ben.expect(LEAVES_FULL_SCREEN)
    await ben.expect("Space: continue")
    ben.type("q")
    assert await ben.exit_code() == 0


@FRONT_ENDS
@pytest.mark.parametrize("command", ["resume", "watch"])
async def test_the_client_leaves_when_its_terminal_goes_with_no_signal(ana, invite, on_pty, command, flags):
    def is_there():
        return ana.presence and (ana.presence["connected"][1] or ana.presence["spectators"])

    ben = on_pty(*DUELHALL, command, *[invite] * (command == "watch"), *flags, is_controlling=False)
    await ben.expect("help" if flags else "Quit")
    await until(is_there)
    ben.hang_up()
    assert await ben.exit_code() == 0
    await until(lambda: not is_there())


async def test_the_screen_is_drawn_when_errors_go_to_a_file(invite, on_pty, tmp_path):
    with (tmp_path / "errors").open("wb") as errors:
        ben = on_pty(*DUELHALL, "watch", invite, stderr=errors)
    await ben.expect("Quit")
    ben.type("Q")
    assert await ben.exit_code() == 0
    assert (tmp_path / "errors").read_bytes() == b""
