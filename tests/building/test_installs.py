"""Each way to install, on a machine with no Node. They download the build's own requirements."""

import re
import shlex
import shutil
import subprocess
import sys
import urllib.error
import zipfile
from pathlib import Path

import pytest

from tests.support.installs import (
    ROOT,
    borrowing_environment,
    copy_of_checkout,
    output_of,
    with_no_node,
    with_no_registry,
)
from tests.support.pages import fetch_page

pytestmark = pytest.mark.long

UV = Path(sys.executable).with_name("uv")
WHEEL = (sys.executable, "-m", "hatchling", "build", "--target", "wheel")


@pytest.fixture
def clone(tmp_path):
    return copy_of_checkout(tmp_path / "clone")


@pytest.fixture
def python(tmp_path):
    return borrowing_environment(tmp_path / "venv")


@pytest.fixture
def page_served_by(redis, serve):
    def fetch(launcher, **variables):
        server = serve("--redis-url", redis.url, launcher=[launcher], **variables)
        return fetch_page(f"http://{server.address}/K7QF-2M9X")

    return fetch


def pip_install(python, *arguments, **options):
    # Without --ignore-installed, pip would take the borrowed Duelhall for this environment's own.
    flags = ("--ignore-installed", "--no-deps", "--no-compile")
    return output_of(python, "-m", "pip", "install", *flags, *arguments, **options)


def uv_install(python, *arguments, **options):
    return output_of(UV, "pip", "install", "--python", python, "--no-deps", *arguments, **options)


def test_uv_installs_the_page_from_a_git_url(clone, python, page_served_by, tmp_path):
    author = ("-c", "user.name=Ana", "-c", "user.email=ana@example.org", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*author, "commit", "--message", "All")):
        output_of("git", *command, cwd=clone)
    uv_install(python, f"git+{clone.as_uri()}", **with_no_node(tmp_path))
    assert 'data-front="rooms"' in page_served_by(python.with_name("duelhall"))


def test_pip_installs_the_page_as_the_dockerfile_does(clone, python, page_served_by, tmp_path):
    rules = (ROOT / ".dockerignore").read_text().split()
    assert rules[0] == "*"
    for path in clone.iterdir():
        if f"!{path.name}" not in rules:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    dockerfile = (ROOT / "deploy/Dockerfile").read_text()
    variables = dict(re.findall(r"^ARG (\w+)=(.*)", dockerfile, re.MULTILINE))
    assert variables == {"DUELHALL_BUILD_PAGE": "require"}
    arguments = shlex.split(re.search("pip install --no-cache-dir (.*)", dockerfile)[1])
    pip_install(python, *arguments, cwd=clone, **variables, **with_no_node(tmp_path))
    shutil.rmtree(clone)
    assert 'data-front="rooms"' in page_served_by(python.with_name("duelhall"))


def test_without_the_libraries_the_terminal_game_works_and_says_why_there_is_no_page(
    clone, python, run, finished, tmp_path
):
    pip_install(python, "--no-build-isolation", clone, **with_no_registry(tmp_path))
    why = "no browser client, because its libraries could not be fetched.*NPM_CONFIG_REGISTRY.*install"
    options = {"launcher": [python.with_name("duelhall")]}
    ana = run("ana", "host", "dream-duel", "--host", "127.0.0.1", "--port", "0", **options)
    invite = ana.invite()
    with pytest.raises(urllib.error.HTTPError, match="503") as refusal:
        fetch_page(f"http://{invite.removeprefix('http://')}")
    with refusal.value as response:
        assert re.search(why, response.read().decode())
    assert re.search(f"note +Page: .*{why}", finished("ana", "doctor", **options))
    ben = run("ben", "join", invite, **options)
    for terminal in (ana, ben):
        terminal.type(*["1"] * 40)
    for terminal in (ana, ben):
        terminal.expect("Match over")
    assert re.search(why, ana.output)


def test_a_stale_page_is_never_shipped_and_a_release_fails_without_one(clone, tmp_path):
    shutil.copytree(ROOT / "server/duelhall_server/web", clone / "server/duelhall_server/web")
    # Only the project's own settings keep the folder out of a build that has no .gitignore.
    (clone / ".gitignore").unlink()
    (clone / "client/web/src/new.ts").write_text("export {};\n")
    offline = with_no_registry(tmp_path)
    refusal = output_of(*WHEEL, cwd=clone, code=1, DUELHALL_BUILD_PAGE="require", **offline)
    assert "Connection refused" in refusal
    assert not list(clone.glob("dist/*"))
    output_of(*WHEEL, cwd=clone, **offline)
    with zipfile.ZipFile(*clone.glob("dist/*.whl")) as wheel:
        assert [name for name in wheel.namelist() if "/web/" in name] == ["duelhall_server/web/manifest.json"]


@pytest.mark.skipif(sys.platform != "linux", reason="pretends to be another Linux")
def test_deno_is_asked_for_only_where_it_has_a_wheel(clone):
    asking = (
        sys.executable,
        "-c",
        "from hatchling import build; print(build.get_requires_for_build_wheel())",
    )
    assert "deno==" in output_of(*asking, cwd=clone, _PYTHON_HOST_PLATFORM="linux-aarch64")
    assert "deno" not in output_of(*asking, cwd=clone, _PYTHON_HOST_PLATFORM="linux-riscv64")
    assert "deno" not in output_of(*asking, cwd=clone, DUELHALL_BUILD_PAGE=" Skip")


def test_play_in_a_clone_builds_what_has_changed_and_does_not_retry_what_failed(
    clone, page_served_by, tmp_path
):
    python = borrowing_environment(clone / ".venv")
    machine = with_no_node(tmp_path) | {"PYTHON": str(python)}
    uv_install(python, "--editable", clone, **machine)
    assert (clone / "server/duelhall_server/web/index.html").exists()
    # The dependencies are borrowed, so the set-up is told that they are there.
    stamp = output_of(
        python, "-c", "import environment; print(environment.fingerprint())", cwd=clone / "scripts"
    )
    (clone / ".venv/ready-play").write_text(stamp.strip())
    play, index = (clone / "scripts/play", "--version"), clone / "client/web/index.html"
    offline = machine | with_no_registry(tmp_path)
    version = output_of(*play, **offline)
    assert re.fullmatch(r"duelhall \S+\n", version)

    index.write_text(index.read_text().replace("<title>", "<title>First "))
    assert re.search(f"(?s)could not be built.*scripts/page.py\n{version}", output_of(*play, **offline))
    assert output_of(*play, **offline) == version

    index.write_text(index.read_text().replace("First", "Second"))
    other_build = subprocess.Popen([python, clone / "scripts/page.py"])
    try:
        assert "<title>Second " in page_served_by(play[0], **machine)
    finally:
        assert other_build.wait() == 0
