"""Every command that takes an invite, a code or an address takes the message that it came in."""

import pytest
import typer

from duelhall_client.cli.commands import lobby
from duelhall_client.cli.main import app
from duelhall_client.cli.match import join, watch
from duelhall_client.library import DuelhallError
from duelhall_protocol.invites import Address, Invite

INVITE = Invite(Address("127.0.0.1", 81), "K7QF-2M9X")
MESSAGE = f"Join me -> „{INVITE}“, or: uvx --from git+https://a.test/b duelhall join {INVITE} -- Ana"


@pytest.fixture
def taken(tmp_path, monkeypatch):
    """Runs a command in this process, and returns what it would have dialled."""
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))
    dialled = []
    for module, name in ((join, "join"), (watch, "watch"), (lobby, "rooms")):
        monkeypatch.setattr(module, name, lambda cli, place: dialled.append(place) or True)

    def run(*arguments, lines=()):
        typed = iter(lines)
        monkeypatch.setattr("duelhall_client.plain.terminal._read", lambda: next(typed, None))
        app(["--plain", *arguments], standalone_mode=False)
        return dialled.pop()

    return run


@pytest.mark.parametrize("words", [[MESSAGE], MESSAGE.split()], ids=["quoted", "unquoted"])
@pytest.mark.parametrize("command", ["join", "watch", "resume", "rooms"])
def test_a_command_takes_a_whole_message(taken, command, words):
    assert taken(command, *words) == (INVITE.address if command == "rooms" else INVITE)


def test_a_misspelt_flag_is_not_taken_for_a_word(taken):
    with pytest.raises(typer.BadParameter, match="--nmae"):
        taken("join", str(INVITE), "--nmae", "Ana")


def test_resume_finds_a_code(taken):
    with pytest.raises(DuelhallError, match="no saved seat in room K7QF-2M9X"):
        taken("resume", "room", "«k7qf-2m9x»,", "and/or")


def test_the_plain_menu_reads_on_to_the_line_with_the_invite(taken):
    assert taken(lines=["join", "back", "join", "Hello!", "", MESSAGE]) == INVITE


def test_doctor_sees_a_missing_character(tmp_path, monkeypatch, server, capsys):
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))
    monkeypatch.setenv("DUELHALL_PORT", "0")
    monkeypatch.setenv("DUELHALL_HOST", "127.0.0.1")
    assert app(["doctor", "try", "->", f"{server.address}/K7QF-2M9"], standalone_mode=False) == 1
    assert "a character is missing" in capsys.readouterr().out
