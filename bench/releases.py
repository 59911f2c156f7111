"""Installs an earlier release from git history, for the benchmark and the tests to run beside this checkout.

A release gets a virtual environment of its own inside this one. It borrows this one's packages, so
installing it needs no network.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from bench.processes import BenchError

CHECKOUT = Path(__file__).resolve().parents[1]
_CACHE = Path(sys.prefix, "releases")


@dataclass(frozen=True)
class Release:
    name: str
    commit: str


RELEASE_0_1 = Release("0.1", "d3f276a61b0bcb2e6ed960fe85850d1cde0f5682")


class NotInHistory(BenchError):
    """A source archive or a shallow clone does not have the release's commit."""


@dataclass(frozen=True)
class Installation:
    folder: Path

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def duelhall(self) -> Path:
        return self.folder / "bin" / "duelhall"


def install(release: Release, *, checkout: Path = CHECKOUT, cache: Path = _CACHE) -> Installation:
    """Install it, unless that has been done. Several processes may ask at once."""
    installation = Installation(cache / release.name)
    stamp, wanted = installation.folder / "ready", f"{release.commit} {sys.version}"
    cache.mkdir(exist_ok=True)
    with FileLock(cache / f"{release.name}.lock"):
        if not stamp.exists() or stamp.read_text() != wanted:
            with tempfile.TemporaryDirectory() as scratch:
                _install(export(release, checkout, Path(scratch)), installation)
            stamp.write_text(wanted)
    return installation


def export(release: Release, checkout: Path, folder: Path) -> Path:
    """A tar file of the release's source, under `duelhall/`."""
    git = ("git", "-C", checkout)
    try:
        _run(*git, "cat-file", "-e", f"{release.commit}^{{commit}}")
    except (BenchError, FileNotFoundError) as error:
        raise NotInHistory(
            f"Release {release.name} is installed from git history, and git cannot find"
            f" commit {release.commit[:7]} in {checkout}."
        ) from error
    archive = folder / "duelhall.tar"
    _run(*git, "archive", "--prefix=duelhall/", "--output", archive, release.commit)
    return archive


def _install(archive: Path, installation: Installation) -> None:
    shutil.rmtree(installation.folder, ignore_errors=True)
    venv.create(installation.folder, symlinks=True)
    pip, offline = (sys.executable, "-m", "pip", "--isolated"), ("--no-index", "--no-deps", "--no-cache-dir")
    _run(*pip, "wheel", *offline, "--no-build-isolation", "--wheel-dir", archive.parent, archive)
    _run(*pip, "--python", installation.python, "install", *offline, *archive.parent.glob("*.whl"))
    # Python reads no .pth file in a folder that is added this way. One of those files is what makes the
    # checkout importable, so neither the release nor any child process of it can import today's code.
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(installation.folder)}))
    (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n")


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise BenchError(f"`{' '.join(map(str, command))}` failed:\n{done.stderr[-2000:]}")
