"""The line that installs Duelhall for a friend."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.install_source import source_of
from duelhall_client.cli.match.join import resume
from duelhall_client.cli.match.summary import print_interrupted
from duelhall_client.cli.saves.transfer import import_seat
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.presentation.context import Invitation
from duelhall_protocol.invites import Invite

GIT = {"vcs": "git", "commit_id": "0" * 40}


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://example.org/d.git", "vcs_info": GIT}, "git+https://example.org/d.git"),
        (
            {"url": "https://me:secret@example.org/d", "vcs_info": GIT | {"requested_revision": "v1"}},
            "git+https://example.org/d@v1",
        ),
        ({"url": "https://example.org/d.whl?token=secret", "archive_info": {}}, "https://example.org/d.whl"),
        ({"url": "file:///home/ana/d.whl", "archive_info": {}}, None),
        ({"url": "file:///home/ana/d", "vcs_info": GIT}, None),
        ({"url": "file:///no/such/checkout", "dir_info": {}}, None),
        ([], None),
        ({"url": "git://example.org/d.git", "vcs_info": GIT}, None),
        ({"url": "https://example.org/d", "vcs_info": GIT | {"vcs": "hg"}}, None),
        ({"url": "http://localhost:8000/d.whl", "archive_info": {}}, None),
        (
            {"url": "https://github.com/ana/d.git", "vcs_info": GIT | {"requested_revision": "v1"}},
            "https://github.com/ana/d/archive/v1.tar.gz",
        ),
    ],
)
def test_only_a_source_that_another_machine_can_reach_is_named_and_never_a_credential(origin, source):
    assert source_of(json.dumps(origin)) == source


@pytest.mark.parametrize(
    ("remote", "source"),
    [
        ("https://token@example.org/d.git", "git+https://example.org/d.git"),
        ("git@example.org:ana/d.git", "git+ssh://git@example.org/ana/d.git"),
        ("/home/ana/d", None),
        ("git://example.org/d.git", None),
        ("git@github.com:ana/d.git", "https://github.com/ana/d/archive/HEAD.tar.gz"),
        ("https://token@github.com/ana/d/", "https://github.com/ana/d/archive/HEAD.tar.gz"),
    ],
)
def test_a_checkout_names_where_it_was_cloned_from(tmp_path, remote, source):
    (tmp_path / ".git").mkdir()
    subprocess.run(
        ["git", "config", "--file", tmp_path / ".git/config", "remote.origin.url", remote], check=True
    )
    assert source_of(json.dumps({"url": tmp_path.as_uri(), "dir_info": {"editable": True}})) == source


def test_the_message_has_both_lines():
    invitation = Invitation(Invite.parse("wss://a.test/K7QF-2M9X"), "anywhere", "git+https://example.org/d;x")
    assert invitation.message.splitlines() == [
        "duelhall join wss://a.test/K7QF-2M9X",
        "With uv and git installed: uvx --from 'git+https://example.org/d;x' duelhall join wss://a.test/K7QF-2M9X",
    ]
    assert replace(invitation, source="https://example.org/d.whl").installing.startswith("With only uv ")


@pytest.mark.parametrize(
    ("folder", "command"),
    [
        ("cache/archive-v0/a1b2", "uvx --from https://example.org/d.whl duelhall"),
        ("tools/duelhall", "duelhall"),
    ],
)
def test_a_player_who_came_by_uvx_is_told_to_resume_by_uvx(tmp_path, monkeypatch, capsys, folder, command):
    """The folders and files are those that `uvx` and `uv tool install` make."""
    metadata = tmp_path / folder / "duelhall-0.1.0.dist-info"
    metadata.mkdir(parents=True)
    (tmp_path / "cache").mkdir(exist_ok=True)
    for marked in (tmp_path / "cache", tmp_path / folder):
        (marked / "CACHEDIR.TAG").touch()
    (metadata / "METADATA").write_text("Name: duelhall")
    (metadata / "INSTALLER").write_text("uv")
    (metadata / "direct_url.json").write_text('{"url": "https://example.org/d.whl", "archive_info": {}}')
    monkeypatch.syspath_prepend(metadata.parent)
    monkeypatch.setattr(sys, "prefix", str(metadata.parent))
    ticket = Ticket.to_join("a.test/K7QF-2M9X", name="Ben").changed(seat=1)
    print_interrupted(ticket)
    assert capsys.readouterr().out.endswith(f": {command} resume K7QF-2M9X\n")

    cli, exported = CliContext(tmp_path / "home", None, asked_for_plain=True), tmp_path / "seat.json"
    with pytest.raises(DuelhallError, match=f"`{command} join INVITE`"):
        resume(cli, None)
    exported.write_text(ticket.model_dump_json())
    import_seat(cli, str(exported))
    assert f"To play: {command} resume K7QF-2M9X\n" in capsys.readouterr().out
    with pytest.raises(DuelhallError, match=f"`{command} status`"):
        resume(cli, "AAAA-AAAA")
