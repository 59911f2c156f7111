"""Where this copy of Duelhall came from, if a friend could install it from there too."""

import json
import re
import subprocess
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from duelhall_protocol.invites import Address

_ON_GITHUB = re.compile(r"\w+://(?:git@|www\.)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.IGNORECASE)


def install_source() -> str | None:
    return source_of(distribution("duelhall").read_text("direct_url.json"))


def source_of(direct_url: str | None) -> str | None:
    """What `uvx --from` takes, given the `direct_url.json` that installers write (PEP 610)."""
    with suppress(ValueError, KeyError, TypeError):
        origin = json.loads(direct_url or "")
        if "dir_info" in origin:
            return _repository(_cloned_from(Path(url2pathname(urlsplit(origin["url"]).path))), None)
        if "vcs_info" in origin:
            vcs = origin["vcs_info"]
            # uv knows no other kind of repository.
            return _repository(origin["url"], vcs.get("requested_revision")) if vcs["vcs"] == "git" else None
        return _public(origin["url"])
    return None


def _repository(remote: str, revision: str | None) -> str | None:
    if (url := _public(remote)) is None:
        return None
    if on_github := _ON_GITHUB.fullmatch(url):
        # An archive needs neither git nor an ssh key.
        return f"https://github.com/{on_github[1]}/archive/{quote(revision or 'HEAD')}.tar.gz"
    # uv refuses git's own protocol.
    return None if url.startswith("git:") else f"git+{url}" + (f"@{revision}" if revision else "")


def _public(url: str) -> str | None:
    """The URL without its user, password and query, or None if another machine could not use it."""
    parts = urlsplit(url)
    if parts.scheme not in ("https", "http", "ssh", "git") or not url.isprintable():
        return None
    if not parts.hostname or Address(parts.hostname).is_loopback:
        return None
    user = "git@" if parts.scheme == "ssh" and parts.username == "git" else ""
    return f"{parts.scheme}://{user}{parts.netloc.rpartition('@')[2]}{parts.path}"


def _cloned_from(checkout: Path) -> str:
    command = ["git", "config", "--file", str(checkout / ".git" / "config"), "remote.origin.url"]
    try:
        url = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout.strip()
    except OSError:
        return ""
    # Git's short form for ssh, as in git@example.org:duelhall.git.
    return f"ssh://{url.replace(':', '/', 1)}" if url.startswith("git@") else url
