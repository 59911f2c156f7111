"""Runs deno to turn the browser client's source into its files.

Every start of `scripts/play` imports this, so slow imports wait until they are needed.
"""

import json
import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

from asset_names import lay_out

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "client" / "web"
FIRST_ANSWER_SECONDS = 10

_DOWNLOAD_SECONDS = 120
_ENTRY = "src/main.tsx"
_WORKER = "src/offline/worker.ts"
_PROGRESS = re.compile(r"^(Download |.* is experimental).*\n", re.MULTILINE)
_FAILED_FETCH = re.compile("error sending request|Failed (loading|caching)|npm package|esbuild package")


class CannotBuild(Exception):
    def __init__(self, cause: str, details: str) -> None:
        """`cause` is a key of the explanations in `page_files`."""
        super().__init__(f"The browser client could not be built.\n{details.strip()}")
        self.cause = cause


def deno_requirement() -> str:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return next(str(each) for each in project["optional-dependencies"]["dev"] if each.startswith("deno=="))


def _find_deno() -> str | None:
    """The pinned one if it is installed, or else the machine's own."""
    from importlib import metadata

    folders = [str(ROOT / ".venv" / "bin"), os.environ.get("PATH", os.defpath)]
    # In pip's isolated build, the package's own `find_deno_bin` looks in the wrong environment.
    for package in metadata.distributions(name="deno"):
        programs = (file for file in package.files or () if file.name in ("deno", "deno.exe"))
        folders[:0] = [str(Path(file.locate()).resolve().parent) for file in programs]
    return shutil.which("deno", path=os.pathsep.join(folders))


def bundle(*, is_patient: bool) -> dict[str, bytes]:
    """The page's files, by their paths. Unless it `is_patient`, it gives up on a slow network."""
    try:
        return _bundle(is_patient)
    except (OSError, LookupError, ValueError) as error:
        # Such as a full disk, or a deno of another version that describes the source differently.
        raise CannotBuild("failed", f"{type(error).__name__}: {error}") from error


def _bundle(is_patient: bool) -> dict[str, bytes]:
    import tempfile

    deno = partial(_deno, is_patient=is_patient)
    with tempfile.TemporaryDirectory() as scratch:
        config, out = ("--frozen", "--config", str(_write_config(Path(scratch)))), Path(scratch, "out")
        common = ("bundle", *config, "--minify", "--platform", "browser")
        deno(*common, "--code-splitting", "--outdir", str(out), _ENTRY)
        deno(*common, "--output", str(out / "main.css"), "src/main.css")
        graph = json.loads(deno("info", *config, "--json", _ENTRY))
        worker = deno(*common, "--format", "iife", _WORKER).encode()
        assets = {path.name: path.read_bytes() for path in out.iterdir()}
    assets["icon.svg"] = (SOURCE / "icon.svg").read_bytes()
    for path in (Path(module["local"]) for module in graph["modules"] if module.get("local")):
        if not path.is_relative_to(SOURCE / "src"):
            raise CannotBuild("failed", f"{path} is outside src/, so a change to it would go unnoticed.")
    assets["licences.txt"] = _licences(graph)
    # A service worker's address must never change, and its folder bounds the pages that it may answer for.
    return lay_out((SOURCE / "index.html").read_text(encoding="utf-8"), assets) | {"worker.js": worker}


def _write_config(folder: Path) -> Path:
    """deno.json and its lock, less the libraries of tests and tools. Deno would fetch all that they list."""
    config, lock = (json.loads((SOURCE / name).read_bytes()) for name in ("deno.json", "deno.lock"))
    paths = (path for path in SOURCE.glob("src/**/[!.]*.ts*") if not path.stem.endswith("_test"))
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    libraries = {
        name: target for name, target in config["imports"].items() if name != "@/" and f'"{name}' in source
    }
    config["imports"] = libraries | {"@/": f"{(SOURCE / 'src').as_uri()}/"}
    lock["specifiers"] = {target: lock["specifiers"][target] for target in libraries.values()}
    lock["workspace"]["dependencies"] = sorted(lock["specifiers"])
    keys = [f"{target[4:].rpartition('@')[0]}@{version}" for target, version in lock["specifiers"].items()]
    for key in keys:
        # The lock gives a dependency's version only if it holds several.
        needs = lock["npm"][key].get("dependencies", ())
        keys += [
            each for each in lock["npm"] if {each, each.rpartition("@")[0]} & {*needs} and each not in keys
        ]
    lock["npm"] = {key: lock["npm"][key] for key in sorted(keys)}
    for name, content in (("deno.json", config), ("deno.lock", lock)):
        (folder / name).write_text(f"{json.dumps(content, indent=2)}\n", encoding="utf-8")
    return folder / "deno.json"


def _licences(graph: dict[str, Any]) -> bytes:
    """Of Duelhall, and of each library that the page imports."""
    packages = graph["npmPackages"]
    used = [module["npmPackage"] for module in graph["modules"] if module["kind"] == "npm"]
    for key in used:
        used.extend(each for each in packages[key]["dependencies"] if each not in used)
    texts = {"Duelhall": ROOT / "LICENSE"}
    for package in (packages[key] for key in sorted(set(used))):
        title, folder = f"{package['name']} {package['version']}", Path(package["localPath"])
        found = sorted(path for path in folder.iterdir() if re.match("licen[cs]e", path.name, re.IGNORECASE))
        if not found:
            raise CannotBuild("failed", f"{title} has no licence file, so it cannot be shipped.")
        texts[title] = found[0]
    return "\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n{path.read_text(encoding='utf-8').strip()}\n"
        for title, path in texts.items()
    ).encode()


def _deno(*arguments: str, is_patient: bool) -> str:
    if (deno := _find_deno()) is None:
        raise CannotBuild("no-deno", f"It needs deno: `pip install {deno_requirement()}`, or one on PATH.")
    try:
        process = subprocess.Popen(
            [deno, *arguments],
            cwd=SOURCE,
            env=_deno_variables(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except OSError as error:
        raise CannotBuild("no-deno", f"{deno} does not run here: {error}") from None
    with process:
        try:
            output, log = process.communicate() if is_patient else _wait_briefly(process)
        finally:
            process.kill()
    if not process.returncode:
        return output.decode()
    errors = _PROGRESS.sub("", log.decode(errors="replace"))
    if "invalid peer certificate" in errors:
        raise CannotBuild("certificate", errors)
    raise CannotBuild("unreachable" if _FAILED_FETCH.search(errors) else "failed", errors)


def _wait_briefly(process: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
    """Deno waits for minutes on a network that drops its packets, and an install should not."""
    unanswered = 0
    for _ in range(_DOWNLOAD_SECONDS):
        try:
            return process.communicate(timeout=1)
        except subprocess.TimeoutExpired as waited:
            # Deno names each download as it starts, and the first is a small one that goes alone.
            unanswered += (waited.stderr or b"").count(b"Download ") == 1
        if unanswered >= FIRST_ANSWER_SECONDS:
            raise CannotBuild("unreachable", "The npm registry does not answer.")
    raise CannotBuild("unreachable", f"Its libraries did not arrive within {_DOWNLOAD_SECONDS} seconds.")


def _deno_variables() -> dict[str, str]:
    """Deno trusts only its own list of authorities, unless it is told of those that pip and npm trust."""
    defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1"}
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "PIP_CERT", "NODE_EXTRA_CA_CERTS"):
        if Path(path := os.environ.get(name, "")).is_file():
            defaults["DENO_CERT"] = str(Path(path).resolve())
    if registry := os.environ.get("npm_config_registry"):  # noqa: SIM112
        defaults["NPM_CONFIG_REGISTRY"] = registry
    return defaults | dict(os.environ) | {"NO_COLOR": "1", "RUST_BACKTRACE": "0"}
