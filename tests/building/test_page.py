"""What the build makes of the browser client's source."""

import gzip
import json
import re
import socket
import sys
from pathlib import Path

import pytest

from scripts import page
from tests.support.installs import ROOT, output_of, with_no_registry

SOURCE = ROOT / "client" / "web"


@pytest.fixture(scope="module")
def files():
    page.build()
    return {name: body.decode() for name, body in page.built_files().items()}


def test_the_first_page_is_preloaded_and_under_100_kb(files):
    index = files["index.html"]
    first = set(re.findall(r'(?<!"license" )(?:href|src)="([^"]+)"', index))
    for name in first:
        imports = re.findall(r'(?:from|import)\s*"\./([^"]+)"', files[name])
        assert {f"assets/{each}" for each in imports} <= first
    assert sum(len(gzip.compress(files[name].encode(), 6)) for name in {"index.html", *first}) < 100_000


def test_nothing_is_loaded_from_elsewhere(files):
    loads = {
        ".html": r'(?:href|src)="([^"]+)"',
        ".css": r"""(?:url\(|@import)\s*["']?([^"')]+)""",
        ".js": r"""(?:\bimport\s*\(?|[}*\w]\s*from)\s*"((?:\.|/|\w+:)[^"]+)\"""",
        ".svg": r'href="([^"]+)"',
    }
    for name, text in files.items():
        for target in re.findall(loads.get(Path(name).suffix, "$^"), text):
            if not target.startswith(("#", "data:")):
                assert (Path(name).parent / target).as_posix() in files, f"{name} loads {target}"
        if name.endswith(".js"):
            assert not re.findall(r"""\b(?:fetch|WebSocket|Worker|EventSource)\(["'`](?:\w+:)?//\w""", text)


def test_the_page_links_to_the_licence_of_each_library_that_it_imports(files):
    licences = files[re.search(r'rel="license" href="([^"]+)"', files["index.html"])[1]]
    sections = dict(re.findall(r"^(\S+) [\d.]+\n=+\n\n(?=((?:.*\n){1,30}))", licences, re.MULTILINE))
    source = "".join(
        path.read_text() for path in SOURCE.glob("src/**/*.ts*") if not path.stem.endswith("_test")
    )
    libraries = json.loads((SOURCE / "deno.json").read_text())["imports"].keys() - {"@/"}
    assert {"preact"} <= {each for each in libraries if f'from "{each}' in source} <= sections.keys()
    assert all("Copyright" in text for text in sections.values())


@pytest.mark.long
def test_a_first_build_elsewhere_gives_the_same_files_and_fetches_no_tools(files, tmp_path, monkeypatch):
    monkeypatch.setenv("DENO_DIR", str(tmp_path))
    assert page.bundle(is_patient=True) == page.built_files()
    fetched = {path.name for path in tmp_path.glob("npm/*/*")}
    assert "preact" in fetched
    assert not fetched & {"axe-core", "json-schema-to-typescript", "prettier"}


def test_a_changed_chunk_renames_the_files_that_lead_to_it_and_no_others():
    def names(board):
        assets = {
            "main.js": b'import"./chunk-AAAAAAAA.js";import("./game-BBBBBBBB.js")',
            "chunk-AAAAAAAA.js": b"shared",
            "game-BBBBBBBB.js": b'import"./main.js";' + board,
        }
        return sys.modules["asset_names"].lay_out("", assets).keys()

    assert sorted(name.partition("-")[0] for name in names(b"1") - names(b"2")) == [
        "assets/game",
        "assets/main",
    ]


def test_the_lock_file_names_no_registry():
    assert "://" not in (SOURCE / "deno.lock").read_text()


def test_an_install_does_not_wait_for_a_registry_that_says_nothing(tmp_path, monkeypatch):
    bundling = sys.modules[page.bundle.__module__]
    monkeypatch.setattr(bundling, "FIRST_ANSWER_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        registry = {"NPM_CONFIG_REGISTRY": f"http://127.0.0.1:{silent.getsockname()[1]}/"}
        for name, value in (with_no_registry(tmp_path) | registry).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(page.CannotBuild, match="does not answer") as failure:
            page.bundle(is_patient=False)
    assert failure.value.cause == "unreachable"


def test_the_unit_tests_of_the_browser_client_pass():
    deno = Path(sys.executable).with_name("deno")
    # scripts/check checks the types.
    output = output_of(deno, "test", "--frozen", "--no-check", "--allow-read", cwd=SOURCE, NO_COLOR="1")
    assert re.search(r"ok \| [1-9]\d* passed", output)
