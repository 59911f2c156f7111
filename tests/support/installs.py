"""Copies of this checkout, and environments to install them in that borrow the dependencies from this one."""

import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from tests.support.processes import free_port

ROOT = Path(__file__).parents[2]


def copy_of_checkout(folder):
    """What a clone would have if everything were committed, less the tests and the docs."""
    left_out = shutil.ignore_patterns("__pycache__", "node_modules")
    for name in ("client", "protocol", "server", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    for name in (".gitignore", "LICENSE", "README.md", "constraints.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    shutil.rmtree(folder / "server/duelhall_server/web", ignore_errors=True)
    return folder


def borrowing_environment(folder):
    """Return its Python. It cannot import this checkout, since Python reads no .pth file that it borrows."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n")
    return folder / "bin" / "python"


def with_no_node(folder):
    """Variables for a machine that has the system's programs, but neither Node nor deno."""
    programs = folder / "programs"
    programs.mkdir()
    found = {path.name: path for each in os.defpath.split(os.pathsep) for path in Path(each).iterdir()}
    for name in found.keys() - {"node", "nodejs", "npm", "npx", "deno", "git"}:
        (programs / name).symlink_to(found[name])
    (programs / "git").symlink_to(shutil.which("git"))
    return {"PATH": str(programs)}


def with_no_registry(folder):
    return {
        "DENO_DIR": str(folder / "empty-deno-cache"),
        "NPM_CONFIG_REGISTRY": f"http://127.0.0.1:{free_port()}/",
        "NO_PROXY": "127.0.0.1",
    }


def output_of(*command, cwd=None, code=0, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == code, done.stdout
    return done.stdout
