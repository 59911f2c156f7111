"""Builds the browser client from client/web/ into the server's package: .venv/bin/python scripts/page.py

It needs nothing but Python and deno, because the set-up script and the build hook use it too. What it writes
is read by `duelhall_server.gateway.page_files`.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# This file is also imported from outside its folder.
sys.path.append(str(Path(__file__).parent))
from bundling import ROOT, SOURCE, CannotBuild, bundle

BUILT = ROOT / "server" / "duelhall_server" / "web"
SWITCH = "DUELHALL_BUILD_PAGE"

_MANIFEST = "manifest.json"


def build(*, is_patient: bool = True) -> None:
    """Build it if it is stale or missing. After a failure there is no page, only a note of the cause."""
    with locked():
        if is_built():
            return
        source = fingerprint()
        try:
            write(bundle(is_patient=is_patient), source, BUILT)
        except CannotBuild as error:
            write_failure(error.cause, source, BUILT)
            raise


def wish() -> str:
    value = os.environ.get(SWITCH, "").strip().lower() or "try"
    if value not in ("try", "require", "skip"):
        sys.exit(f"{SWITCH} must be try, require or skip, not {value!r}.")
    return value


def fingerprint() -> str:
    names = ["LICENSE", "scripts/asset_names.py", "scripts/bundling.py", "scripts/page.py"]
    names += [f"client/web/{name}" for name in ("deno.json", "deno.lock", "icon.svg", "index.html")]
    for folder, _, files in os.walk(SOURCE / "src"):
        relative = Path(folder).relative_to(ROOT).as_posix()
        # An editor's own files come and go, and are in no sdist.
        names += [f"{relative}/{name}" for name in files if name[0] not in ".#" and name[-1] != "~"]
    return _digest(
        "".join(f"{name} {_digest((ROOT / name).read_bytes())}\n" for name in sorted(names)).encode()
    )


def is_built() -> bool:
    """Whether the page is whole, and made from today's source."""
    manifest = _manifest()
    if "files" not in manifest or manifest["source"] != fingerprint():
        return False
    try:
        return all(_digest((BUILT / name).read_bytes()) == each for name, each in manifest["files"].items())
    except OSError:
        return False


def has_failed() -> bool:
    """Whether the last attempt failed, on the same source."""
    manifest = _manifest()
    return "missing" in manifest and manifest["source"] == fingerprint()


def built_files() -> dict[str, bytes]:
    return {name: (BUILT / name).read_bytes() for name in _manifest()["files"]}


@contextmanager
def locked() -> Iterator[None]:
    with Path(__file__).open() as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def write(files: dict[str, bytes], source: str, folder: Path) -> None:
    digests = {name: _digest(body) for name, body in sorted(files.items())}
    _replace(folder, files, {"source": source, "files": digests})


def write_failure(cause: str, source: str, folder: Path) -> None:
    _replace(folder, {}, {"source": source, "missing": cause})


def _manifest() -> dict[str, Any]:
    try:
        return dict(json.loads((BUILT / _MANIFEST).read_bytes()))
    except (OSError, ValueError):
        return {}


def _replace(folder: Path, files: dict[str, bytes], manifest: dict[str, Any]) -> None:
    """The manifest comes last, and a reader checks each file against it, so none takes half a page."""
    files = files | {_MANIFEST: json.dumps(manifest, indent=2).encode()}
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "unfinished").write_bytes(body)
        (folder / "unfinished").replace(folder / name)
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    try:
        build()
    except CannotBuild as failure:
        sys.exit(str(failure))
