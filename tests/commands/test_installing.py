"""A machine with no checkout and no Redis. The first test downloads packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.installs import with_no_registry
from tests.support.pages import fetch_page
from tests.support.processes import free_port

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
HOST = ("host", "dream-duel", "--host", "127.0.0.1", "--port", "0")


@pytest.mark.timeout(600)
def test_a_wheel_installed_elsewhere_fetches_redis_and_hosts_a_match(run, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")

    def python(*arguments, cwd=elsewhere, **variables):
        subprocess.run([sys.executable, "-m", *arguments], cwd=cwd, env=os.environ | variables, check=True)

    python("hatchling", "build", "--target", "sdist", "--directory", elsewhere, cwd=ROOT)
    shutil.unpack_archive(*elsewhere.glob("*.tar.gz"), elsewhere / "sdist")
    # The sdist has the page, so a wheel needs none of its libraries.
    (source,), offline = (elsewhere / "sdist").iterdir(), with_no_registry(elsewhere)
    python("hatchling", "build", "--target", "wheel", "--directory", elsewhere, cwd=source, **offline)
    python("venv", "--without-pip", "venv")
    (wheel,) = elsewhere.glob("*.whl")
    python(
        "pip", "--python", "venv", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", wheel
    )

    programs = elsewhere / "venv" / "bin"
    options = {"launcher": [programs / "duelhall"], "cwd": elsewhere, "PATH": str(programs)}
    ana = run("ana", *HOST, **options)
    ana.expect("No Redis is installed. Fetching")
    invite = ana.expect(r"duelhall join (\S+)", timeout=300)[1]
    assert 'data-front="code"' in fetch_page(f"http://{invite.removeprefix('http://')}")
    ben = run("ben", "join", invite, **options)
    for terminal in (ana, ben):
        terminal.type(*["1"] * 40)
    for terminal in (ana, ben):
        terminal.expect("Match over")
        assert terminal.end() == 0


def test_a_failed_fetch_gives_the_commands_that_install_redis(run, tmp_path):
    dead_end = f"http://127.0.0.1:{free_port()}"
    offline = dict.fromkeys(("https_proxy", "HTTPS_PROXY"), dead_end) | {"no_proxy": "", "NO_PROXY": ""}
    ana = run("ana", *HOST, PATH=str(tmp_path), **offline)
    ana.expect("sudo apt install redis-server.*brew install redis", timeout=120)
    assert ana.end() == 1
