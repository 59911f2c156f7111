"""Where this copy of Duelhall came from, if a friend could install it from there too."""

import json
import subprocess
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def install_source() -> str | None:
    return source_of(distribution("duelhall").read_text("direct_url.json"))


def source_of(direct_url: str | None) -> str | None:
    """What `uvx --from` takes, given the `direct_url.json` that installers write (PEP 610)."""
    with suppress(ValueError, KeyError, TypeError):
        origin = json.loads(direct_url or "")
        if "dir_info" in origin:
            url = _public(_cloned_from(Path(url2pathname(urlsplit(origin["url"]).path))))
            return url and f"git+{url}"
        if (url := _public(origin["url"])) and (vcs := origin.get("vcs_info")):
            revision = vcs.get("requested_revision")
            return f"{vcs['vcs']}+{url}" + (f"@{revision}" if revision else "")
        return url
    return None


def _public(url: str) -> str | None:
    """The URL without its user, password and query, or None if another machine could not use it."""
    parts = urlsplit(url)
    if parts.scheme not in ("https", "http", "ssh", "git") or not url.isprintable():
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
