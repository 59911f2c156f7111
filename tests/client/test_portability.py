"""Joining a match needs nothing that only Unix has."""

import subprocess
import sys

import pytest

# Only Duelhall's own imports are refused: a library picks its modules by the real platform.
IMPORT_EVERYTHING = """
import builtins, importlib, pkgutil
import duelhall_client

UNIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "rattler", "resource", "termios", "tty", "uvloop"}
usual = builtins.__import__

def refusing(name, importer=None, *rest, **more):
    module = (importer or {}).get("__name__", "")
    assert not (module.startswith("duelhall") and name.partition(".")[0] in UNIX_ONLY), (module, name)
    return usual(name, importer, *rest, **more)

builtins.__import__ = refusing
for each in pkgutil.walk_packages(duelhall_client.__path__, "duelhall_client."):
    if not each.name.endswith("__main__"):
        importlib.import_module(each.name)
"""


@pytest.mark.long
def test_no_module_of_the_client_imports_anything_unix_only():
    result = subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
