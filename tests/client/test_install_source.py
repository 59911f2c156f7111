"""The line that installs Duelhall for a friend."""

import json
import subprocess

import pytest

from duelhall_client.cli.hosting.install_source import source_of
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
        "With only uv installed: uvx --from 'git+https://example.org/d;x' duelhall join wss://a.test/K7QF-2M9X",
    ]
