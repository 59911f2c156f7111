"""The words that run this copy of Duelhall, for the commands that its messages suggest."""

import json
import shlex
import sys
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from typing import Any


def own_command() -> str:
    """What this user types to run Duelhall again. `uvx` runs it from a cache, and installs no command."""
    installed = distribution("duelhall")
    is_cached = any((folder / "CACHEDIR.TAG").exists() for folder in Path(sys.prefix).parents[:3])
    if not (is_cached and (installed.read_text("INSTALLER") or "").strip() == "uv"):
        return "duelhall"
    with suppress(ValueError, KeyError, TypeError):
        origin = json.loads(installed.read_text("direct_url.json") or "")
        return f"uvx --from {shlex.quote(_as_installed(origin))} duelhall"
    return "uvx duelhall"


def _as_installed(origin: dict[str, Any]) -> str:
    if not (vcs := origin.get("vcs_info")):
        return str(origin["url"])
    revision = vcs.get("requested_revision")
    return f"{vcs['vcs']}+{origin['url']}" + (f"@{revision}" if revision else "")
