"""What the other tests here rely on: that the old release is really the one that runs."""

import subprocess
from pathlib import Path

import psutil
import pytest

from bench.releases import CHECKOUT, RELEASE_0_1, NotInHistory, install
from duelhall_client.library import Ticket
from tests.releases.players import play

pytestmark = pytest.mark.long


def git(*arguments):
    return subprocess.run(
        ["git", *arguments], cwd=CHECKOUT, capture_output=True, text=True, check=True
    ).stdout


async def test_the_command_its_background_server_and_a_rival_run_only_the_releases_files(
    old, run, sit, tmp_path
):
    logs = tmp_path / "imports"
    logs.mkdir()
    host = run(
        "ana",
        *("host", "dream-duel", "--host", "127.0.0.1", "--port", "0"),
        launcher=[old.duelhall],
        PYTHONPATH=str(Path(__file__).with_name("import_log")),
        IMPORT_LOG=str(logs),
    )
    address = host.invite().partition("/")[0]
    await play(await sit(Ticket.to_create(address, "dream-duel", name="Ben", rival="easy")), moves=3)

    command = psutil.Process(host.process.pid)
    [server] = command.children()
    [rival] = [child for child in server.children() if (logs / str(child.pid)).exists()]
    assert {int(log.name) for log in logs.iterdir()} >= {command.pid, server.pid, rival.pid}
    files = {Path(line) for log in logs.iterdir() for line in log.read_text().splitlines()}
    assert not [file for file in files if not file.is_relative_to(old.folder)]
    released = {line.split()[2] for line in git("ls-tree", "-r", RELEASE_0_1.commit).splitlines()}
    assert set(git("hash-object", *files).split()) <= released


def test_a_release_is_installed_only_once(old, tmp_path):
    """The folder has no history to install from."""
    assert install(RELEASE_0_1, checkout=tmp_path) == old


@pytest.mark.parametrize("has_git", [True, False])
def test_without_the_history_the_missing_commit_is_named(tmp_path, monkeypatch, has_git):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    if not has_git:
        monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NotInHistory, match="git cannot find commit d3f276a"):
        install(RELEASE_0_1, checkout=tmp_path, cache=tmp_path / "cache")
