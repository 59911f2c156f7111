"""Reads the browser client as scripts/page.py built it, or says why this installation has none."""

import hashlib
import json
from pathlib import Path

BUILT = Path(__file__).parent.parent / "web"

# Visitors read these too, so they name no path and no address.
_CAUSES = {
    "no-deno": ("deno, which builds it, could not be installed", "Put deno on PATH"),
    "unreachable": (
        "its libraries could not be fetched from the npm registry",
        "Check the network, or name a mirror in NPM_CONFIG_REGISTRY",
    ),
    "certificate": (
        "the npm registry's certificate was not trusted",
        "Name your authority's file in DENO_CERT",
    ),
    "skipped": ("DUELHALL_BUILD_PAGE=skip left it out", "Unset that"),
    "failed": ("its build failed", None),
    "absent": ("it was never built", None),
    "damaged": ("some of its files are missing or changed", None),
}
_REBUILD = "run `.venv/bin/python scripts/page.py` in the checkout"
_REINSTALL = (
    "install Duelhall again with DUELHALL_BUILD_PAGE=require, which shows any error "
    "(give pip `--force-reinstall --no-cache-dir`)"
)


class NoPage(Exception):
    def __init__(self, cause: str, folder: Path) -> None:
        why, first = _CAUSES.get(cause, _CAUSES["failed"])
        is_checkout = (folder.parent.parent.parent / "scripts" / "page.py").exists()
        then = _REBUILD if is_checkout else _REINSTALL
        advice = f"{first}. Then {then}" if first else f"To get it, {then}"
        super().__init__(f"This installation has no browser client, because {why}. {advice}.")


def read_files(folder: Path) -> dict[str, bytes]:
    """By their paths in the folder. They are all of one build, even if another is being written."""
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
    except FileNotFoundError:
        raise NoPage("absent", folder) from None
    except (OSError, ValueError):
        raise NoPage("damaged", folder) from None
    if "missing" in manifest:
        raise NoPage(manifest["missing"], folder)
    try:
        files = {name: (folder / name).read_bytes() for name in manifest["files"]}
    except OSError:
        raise NoPage("damaged", folder) from None
    if {name: hashlib.sha256(body).hexdigest() for name, body in files.items()} != manifest["files"]:
        raise NoPage("damaged", folder)
    return files
