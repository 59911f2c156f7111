"""Release 0.1's rivals, from git history. Its packages are renamed so that they load beside today's."""

import re
import sys
import tarfile
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from bench.releases import CHECKOUT, RELEASE_0_1, export
from duelhall_server.rivals import Rival

_FOLDER = Path(sys.prefix, "releases", "0.1-renamed")
_SOURCES = ("duelhall/protocol/", "duelhall/server/")


@cache
def released_rival(game: str, level: str) -> Rival:
    _FOLDER.parent.mkdir(exist_ok=True)
    with FileLock(_FOLDER.parent / "0.1-renamed.lock"):
        if not (ready := _FOLDER / "ready").exists():
            _unpack()
            ready.touch()
    sys.path.append(str(_FOLDER))
    rival: Rival = import_module(f"released_server.rivals.{game.replace('-', '_')}").RIVALS[level]
    return rival


def _unpack() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        tarfile.open(export(RELEASE_0_1, CHECKOUT, Path(scratch))) as tar,
    ):
        for member in tar:
            if member.name.startswith(_SOURCES) and (file := tar.extractfile(member)):
                path = _FOLDER / _renamed(member.name.split("/", 2)[2])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(_renamed(file.read().decode()), encoding="utf-8")


def _renamed(text: str) -> str:
    return re.sub("duelhall_(server|protocol)", r"released_\1", text)
