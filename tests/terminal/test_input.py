"""Odd input to the real client, on a pseudo-terminal."""

import os

import pytest

from tests.support.processes import DUELHALL, until

CHAT_IS_OPEN = "Type a line"


def kitty(letter, on_key):
    """A letter as the kitty keyboard protocol reports it, with the English letter of its key."""
    return f"\x1b[{ord(letter)}::{ord(on_key)};;{ord(letter)}u"


async def sent_line(ana, ben, keys):
    count = len(ana.chat)
    ben.type(keys)
    ben.type("\r")
    await until(lambda: len(ana.chat) > count, "the chat line")
    return ana.chat[-1]["text"]


@pytest.mark.long
async def test_odd_bytes_and_old_mouse_reports_are_not_keys(ana, on_pty):
    ben = on_pty(*DUELHALL, "resume")
    await ben.expect("Clash 1 of 12")
    # The mouse is at column 112 and then 81, which is the byte of Q.
    ben.type(b"\x1b[MC\x900\x1b[MCq0\xff\x1b[9999999u\x1b[1;5:1A")
    ben.type("m")
    await ben.expect(CHAT_IS_OPEN)
    assert await sent_line(ana, ben, b"a\x1b[MC\x900\x1b[MC\xc3\xabb") == "ab"
    from_an_input_method = "你好，我们再来一局吧"
    codes = ":".join(str(ord(each)) for each in from_an_input_method)
    assert await sent_line(ana, ben, f"\x1b[0;;{codes}u") == from_an_input_method
    ben.type("\x03")
    assert await ben.exit_code() == 0


@pytest.mark.long
async def test_a_russian_layout_presses_keys_and_still_types_russian(ana, on_pty):
    ben = on_pty(*DUELHALL, "resume")
    await ben.expect("\x1b[>29u")
    await ben.expect("Clash 1 of 12")
    ben.type(kitty("ь", on_key="m"))
    await ben.expect(CHAT_IS_OPEN)
    assert await sent_line(ana, ben, kitty("й", on_key="q") + "Q\x1b[104;65;72u") == "йQH"
    ben.type("\x1b[1089::99;5u")
    assert await ben.exit_code() == 0


@pytest.mark.long
async def test_ctrl_c_works_on_a_russian_layout_that_names_no_other_key(invite, on_pty):
    ben = on_pty(*DUELHALL, "watch", invite)
    await ben.expect("Quit")
    ben.type("\x1b[1089;5u")
    assert await ben.exit_code() == 0


@pytest.mark.long
async def test_escape_alone_is_a_key(invite, on_pty):
    ben = on_pty(*DUELHALL, "watch", invite)
    await ben.expect("Quit")
    ben.type("h")
    await ben.expect("Close")
    ben.type("\x1b")
    await ben.expect("Quit")


async def test_plain_text_survives_odd_bytes_and_a_terminal_left_non_blocking(ana, on_pty):
    ben = on_pty(*DUELHALL, "resume", "--plain")
    os.set_blocking(ben.far, False)
    await ben.expect("Waiting for")
    assert await sent_line(ana, ben, b"say a\x90b") == "a\ufffdb"
    assert await sent_line(ana, ben, "say still here") == "still here"


@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=["screen", "plain"])
async def test_without_a_utf8_locale_the_match_is_readable_and_on_turn_runs(ana, on_pty, tmp_path, flags):
    told = tmp_path / "told"
    ben = on_pty(
        *(*DUELHALL, "resume", *flags, "--on-turn", f'echo "$DUELHALL_OPPONENT" > {told}'),
        LC_ALL="C",
        PYTHONUTF8="0",
    )
    await ben.expect("Dream Duel")
    await ana.act("call age")
    await until(lambda: told.exists() and told.read_text() == "Zo? ?\n", "the --on-turn command")
    # The die is two cells wide.
    await until(lambda: b"Zoe ??" in ben.output)
    if not flags:
        await until(lambda: b"locale is not UTF-8" in ben.output and b"+-----" in ben.output)
    assert b"???" not in ben.output
    assert ben.output.isascii()
