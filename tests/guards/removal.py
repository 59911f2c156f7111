"""A copy of the source, from which one guard at a time is removed."""

import io
import multiprocessing
import os
import re
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
_PACKAGES = ("protocol/duelhall_protocol", "server/duelhall_server", "client/duelhall_client")
# The shared fixtures and the other plug-ins would take longer to load than these tests take to run.
_OPTIONS = "-qx --tb=line --show-capture=no --assert=plain --noconftest --timeout=60 -p no:cacheprovider"
_PLUGINS = ["pytest_asyncio.plugin", "pytest_timeout"]
# Each run is a new process that has these already, and none of Duelhall.
_LIBRARIES = [*_PLUGINS, "filelock", "msgspec", "nacl.signing", "pydantic.main", "websockets.asyncio.server"]
# These come of a slip in the table, or of a test that hangs, and show nothing about the guard.
_NO_EVIDENCE = re.compile(r"NameError|UnboundLocalError|Timeout \(")


class Guard(NamedTuple):
    file: str
    text: str
    replacement: str
    test: str
    """The name of a function in tests/sealed, with any parameter in brackets."""


@cache
def sealed_tests():
    """The files that have a test of each name."""
    found = {}
    for path in sorted(ROOT.glob("tests/sealed/test_*.py")):
        for name in re.findall(r"def (test_\w+)\(", path.read_text(encoding="utf-8")):
            found.setdefault(name, []).append(path.relative_to(ROOT).as_posix())
    return found


def without(guard, source):
    return source.replace(guard.text, guard.replacement)


def _run_tests(folder, names):
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path[:0] = [str((folder / each).parent) for each in _PACKAGES]
    sys.dont_write_bytecode, sys.pycache_prefix = False, None
    options = [*_OPTIONS.split(), f"--basetemp={folder / 'temporary'}", *(f"-p{each}" for each in _PLUGINS)]
    with redirect_stdout(io.StringIO()) as output:
        code = pytest.main([*options, *names])
    assert Path(sys.modules["duelhall_protocol"].__file__).is_relative_to(folder), "The copy was not used."
    return code, output.getvalue()


class Copy:
    def __init__(self, folder):
        self._folder = folder
        for name in _PACKAGES:
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "web"))
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(_LIBRARIES)

    def run(self, *tests):
        """Returns pytest's exit code and output."""
        names = [f"{sealed_tests()[test.partition('[')[0]][0]}::{test}" for test in tests]
        with ProcessPoolExecutor(1, self._context) as process:
            return process.submit(_run_tests, self._folder, names).result()

    def fault_in(self, guard):
        """None if its test fails without it, as it should."""
        path = self._folder / guard.file
        source = path.read_text(encoding="utf-8")
        _write(path, without(guard, source))
        try:
            code, output = self.run(guard.test)
        finally:
            _write(path, source)
        if code == pytest.ExitCode.OK:
            return "passes without it."
        if code != pytest.ExitCode.TESTS_FAILED or _NO_EVIDENCE.search(output):
            return f"did not run properly:\n{output}"
        return None


def _write(path, source):
    path.write_text(source, encoding="utf-8")
    # Python would take the compiled file of a source with the same size and second.
    (path.parent / "__pycache__" / Path(cache_from_source(path)).name).unlink(missing_ok=True)
