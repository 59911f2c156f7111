"""Makes or updates the checkout's virtual environment and browser client, with nothing but Python itself."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

import page
from bundling import CannotBuild

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def fingerprint() -> str:
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()


def pip_command() -> list[str]:
    if find_spec("ensurepip"):
        return [str(PYTHON), "-m", "pip"]
    # Debian and Ubuntu keep ensurepip in a package of its own.
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    sys.exit("This Python has neither ensurepip nor pip. On Debian or Ubuntu: sudo apt install python3-venv")


def pip_install(pip: list[str], *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*pip, "install", "--quiet", "--no-compile", "--constraint", "constraints.txt", *arguments],
        cwd=ROOT,
        # The page is built afterwards, by a deno that stays for the next time.
        env=os.environ | {page.SWITCH: "skip"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def prepare(purpose: str) -> None:
    stamp, origin = VENV / f"ready-{purpose}", VENV / "origin"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint():
        return
    print("Setting up Duelhall in .venv. This happens once.", file=sys.stderr)
    pip = pip_command()
    # An environment holds absolute paths, so it cannot follow a checkout that moved.
    if not (PYTHON.exists() and origin.exists() and origin.read_bytes() == bytes(ROOT)):
        shutil.rmtree(VENV, ignore_errors=True)
        venv.create(VENV, with_pip=find_spec("ensurepip") is not None, symlinks=True)
        origin.write_bytes(bytes(ROOT))
    target = ".[dev]" if purpose == "dev" else "."
    install = pip_install(pip, "--editable", target)
    if install.returncode:
        sys.exit(f"{install.stderr}\nThe packages could not be installed. Check your network and try again.")
    for satisfied in {purpose, "play"}:
        (VENV / f"ready-{satisfied}").write_text(fingerprint())


def prepare_page(purpose: str) -> None:
    """A failure stops nothing unless the page is required, and a player does not wait for it twice."""
    wish = page.wish()
    is_optional = purpose == "play" and wish == "try"
    if wish == "skip" or page.is_built() or (is_optional and page.has_failed()):
        return
    if purpose == "play":
        print("Building the browser client.", file=sys.stderr)
        # Where there is no wheel this fails, and the build looks on PATH.
        pip_install(pip_command(), "--only-binary", "deno", "--retries", "0", "--timeout", "15", "deno")
    try:
        page.build(is_patient=wish == "require")
    except (CannotBuild, OSError) as error:
        if wish == "require":
            sys.exit(str(error))
        advice = "The game works in a terminal without it. To try again: .venv/bin/python scripts/page.py"
        print(f"{error}\n{advice}", file=sys.stderr)


if __name__ == "__main__":
    # Two terminals may be started together.
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            prepare(sys.argv[1])
            prepare_page(sys.argv[1])
        except KeyboardInterrupt:
            sys.exit(130)
