"""Finds a Redis program to run, or installs conda-forge's. Run as a module, it is that installer."""

import asyncio
import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.text import excerpt

_INSTALL_SECONDS = 300

_log = logging.getLogger(__name__)


def known_program(folder: Path) -> Path | None:
    """The program for this data folder: always the same one, since an older Redis cannot read newer files."""
    note = folder / "program"
    remembered = note.exists() and shutil.which(folder / note.read_text(encoding="utf-8"))
    program = remembered or shutil.which("redis-server") or shutil.which("valkey-server")
    return Path(program).absolute() if program else None


def find_program(folder: Path) -> Path:
    """The known program, or else one that is fetched now."""
    folder = folder.absolute()
    program = known_program(folder) or _install(folder / "conda")
    # A program of our own is noted by its relative path, so that the home can be moved.
    noted = str(program.relative_to(folder) if program.is_relative_to(folder) else program)
    note = folder / "program"
    if not note.exists() or note.read_text(encoding="utf-8") != noted:
        note.write_text(noted, encoding="utf-8")
    return program


def _install(prefix: Path) -> Path:
    _log.warning("No Redis is installed. Fetching conda-forge's redis-server, once, into %s", prefix)
    shutil.rmtree(prefix, ignore_errors=True)
    # In its own process, so that the server does not carry the package solver for life.
    command = [sys.executable, "-P", "-m", __name__, str(prefix)]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_INSTALL_SECONDS)
    except subprocess.CalledProcessError as error:
        cause = excerpt(error.stderr.strip().rpartition("\n")[2], 200)
    except subprocess.TimeoutExpired:
        cause = "the download took too long"
    else:
        return prefix / "bin" / "redis-server"
    raise DuelhallError(
        f"Redis could not be fetched ({cause}).\n"
        "Install it with `sudo apt install redis-server` or `brew install redis`, and try again."
    )


async def _fetch(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        packages = await solve(
            ["conda-forge"],
            ["redis-server"],
            gateway=Gateway(cache_dir=Path(cache, "index")),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(packages, prefix, cache_dir=Path(cache, "packages"), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_fetch(Path(sys.argv[1])))
    except Exception as failure:
        sys.exit(" ".join(str(failure).split()))
