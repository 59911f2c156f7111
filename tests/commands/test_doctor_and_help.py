"""`duelhall doctor`, `--help`, `--version` and shell completion."""

import asyncio
import re
import socket

import pytest
import typer.main
from typer.testing import CliRunner

from duelhall_client.cli.main import app
from duelhall_client.library import Session, Ticket
from tests.support.processes import free_port, until


@pytest.mark.long
def test_a_sound_machine_and_a_good_invite(finished, server, redis):
    invite = re.search(r"join (\S+)", finished("ana", "host", "dream-duel", "--server", server.address))[1]
    output = finished("ben", "doctor", invite.lower(), DUELHALL_REDIS_URL=redis.url, DUELHALL_PORT="0")
    assert all(
        words in output for words in ("takes writes", "(Dream Duel) has a free seat", "Nothing is wrong")
    )
    assert "There is no room" in finished(
        "ben", "doctor", f"{server.address}/ZZZZ-ZZZZ", DUELHALL_PORT="0", code=1
    )


@pytest.mark.long
async def test_the_seat_that_is_kept_for_a_rematch_is_not_called_free(finished, server):
    async with (
        Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana,
        Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await ana.resign()
        await ana.offer("rematch")
        await ben.offer("rematch")
        invite = f"{server.address}/{await until(lambda: ben.state['rematch'])}"
    output = await asyncio.to_thread(finished, "cy", "doctor", invite, DUELHALL_PORT="0", code=1)
    assert "You have no seat in it here" in output


@pytest.mark.long
def test_each_fault_is_named_with_what_to_do(finished, tmp_path):
    (tmp_path / "ana/seats").mkdir(parents=True)
    (tmp_path / "ana/seats/broken.json").write_text("{")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        variables = {
            "DUELHALL_PORT": str(taken.getsockname()[1]),
            "DUELHALL_REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}",
        }
        output = finished("ana", "doctor", code=1, **variables)
        assert re.findall(r"PROBLEM (\w+)", output) == ["Files", "Redis", "Port"]
        assert "hunter2" not in output
        output = finished("ben", "doctor", f"127.0.0.1:{free_port()}/K7QF-2M9X", code=1, **variables)
    assert re.findall(r"PROBLEM (\w+)", output) == ["Server"]
    assert "Check that the host is running" in output


@pytest.mark.long
def test_a_redis_that_was_fetched_is_found(finished, redis_program, tmp_path):
    fetched = tmp_path / "ana/redis/conda/bin/redis-server"
    fetched.parent.mkdir(parents=True)
    fetched.symlink_to(redis_program)
    (tmp_path / "ana/redis/program").write_text("conda/bin/redis-server")
    assert f"Redis: {fetched}" in finished("ana", "doctor", DUELHALL_PORT="0")


def test_every_command_and_flag_has_help():
    def unexplained(command):
        yield from [command.name] * (not command.help)
        yield from (f"{command.name} {each.name}" for each in command.params if not each.help)
        for child in getattr(command, "commands", {}).values():
            yield from unexplained(child)

    assert list(unexplained(typer.main.get_command(app))) == []


def test_help_cuts_no_summary_short_and_names_no_python_type():
    def help_of(*command):
        result = CliRunner().invoke(app, [*command, "--help"], terminal_width=78)
        assert result.exit_code == 0
        return result.output

    assert "..." not in help_of().partition("Commands:")[2] + help_of("seat").partition("Commands:")[2]
    assert re.search(r"(?m)^  INVITE +Such as", help_of("join"))
    assert re.search(r"(?m)^  ROOM +A room's code", help_of("seat", "export"))


def test_help_loads_neither_the_server_nor_the_screens(finished):
    output = finished("ana", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "duelhall_client.cli.commands" in output
    assert not re.search(r"duelhall_server|textual|pydantic|\|\s+redis", output)


@pytest.mark.long
def test_version_and_completion(finished):
    assert re.fullmatch(r"duelhall \d+\.\d+\.\d+\n", finished("ana", "--version"))
    asking = {"_DUELHALL_COMPLETE": "complete_bash", "COMP_CWORD": "2"}
    assert finished("ana", COMP_WORDS="duelhall host --cl", **asking).split() == ["--clock"]
    assert finished("ana", COMP_WORDS="duelhall solo s", **asking).split() == [
        "seven-wonders-duel",
        "splendor-duel",
    ]
