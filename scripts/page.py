"""Builds the browser client from client/web/ into the server's package: .venv/bin/python scripts/page.py

It needs nothing but Python and deno, because the set-up script and the build hook use it too. What it writes
is read by `duelhall_server.gateway.page_files`.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "client" / "web"
BUILT = ROOT / "server" / "duelhall_server" / "web"
SWITCH = "DUELHALL_BUILD_PAGE"
# Deno waits for minutes on a network that drops its packets, and an install should not.
INSTALL_SECONDS = 60

_MANIFEST = "manifest.json"
_ENTRY = "src/main.tsx"
_STATIC_IMPORT = re.compile(r'(?:\bfrom|\bimport)\s*"\./([^"]+)"')


class CannotBuild(Exception):
    def __init__(self, cause: str, details: str) -> None:
        """`cause` is a key of the explanations in `page_files`."""
        super().__init__(f"The browser client could not be built.\n{details.strip()}")
        self.cause = cause


def build(seconds: float | None = None) -> None:
    """Build it if it is stale or missing. After a failure there is no page, only a note of the cause."""
    with locked():
        if is_built():
            return
        source = fingerprint()
        try:
            write(bundle(seconds), source, BUILT)
        except CannotBuild as error:
            write_failure(error.cause, source, BUILT)
            raise


def wish() -> str:
    value = os.environ.get(SWITCH, "").strip().lower() or "try"
    if value not in ("try", "require", "skip"):
        sys.exit(f"{SWITCH} must be try, require or skip, not {value!r}.")
    return value


def fingerprint() -> str:
    paths = [Path(__file__).resolve(), *sorted(SOURCE.glob("*")), *sorted((SOURCE / "src").rglob("*"))]
    digest = hashlib.sha256()
    for path in paths:
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith("~"):
            digest.update(f"{path.relative_to(ROOT).as_posix()} {_digest(path.read_bytes())}\n".encode())
    return digest.hexdigest()


def is_built() -> bool:
    """Whether the page is whole, and made from today's source."""
    manifest = _manifest()
    if "files" not in manifest or manifest["source"] != fingerprint():
        return False
    try:
        return all(_digest((BUILT / name).read_bytes()) == each for name, each in manifest["files"].items())
    except OSError:
        return False


def has_failed() -> bool:
    """Whether the last attempt failed, on the same source."""
    manifest = _manifest()
    return "missing" in manifest and manifest["source"] == fingerprint()


def built_files() -> dict[str, bytes]:
    return {name: (BUILT / name).read_bytes() for name in _manifest()["files"]}


@contextmanager
def locked() -> Iterator[None]:
    with Path(__file__).open() as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def write(files: dict[str, bytes], source: str, folder: Path) -> None:
    digests = {name: _digest(body) for name, body in sorted(files.items())}
    _replace(folder, files, {"source": source, "files": digests})


def write_failure(cause: str, source: str, folder: Path) -> None:
    _replace(folder, {}, {"source": source, "missing": cause})


def deno_requirement() -> str:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return next(str(each) for each in project["optional-dependencies"]["dev"] if each.startswith("deno=="))


def find_deno() -> str | None:
    """The pinned one if it is installed, or else the machine's own."""
    from importlib import metadata

    folders = [str(ROOT / ".venv" / "bin"), os.environ.get("PATH", os.defpath)]
    # In pip's isolated build, the package's own `find_deno_bin` looks in the wrong environment.
    for package in metadata.distributions(name="deno"):
        programs = (file for file in package.files or () if file.name in ("deno", "deno.exe"))
        folders[:0] = [str(Path(file.locate()).resolve().parent) for file in programs]
    return shutil.which("deno", path=os.pathsep.join(folders))


def bundle(seconds: float | None) -> dict[str, bytes]:
    """The page's files, by their paths. Each run of deno may take `seconds`."""
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        common = ("bundle", "--frozen", "--minify", "--platform", "browser")
        _deno(seconds, *common, "--code-splitting", "--outdir", scratch, _ENTRY)
        _deno(seconds, *common, "--output", str(Path(scratch, "main.css")), "src/main.css")
        assets = {path.name: path.read_bytes() for path in Path(scratch).iterdir()}
    assets["icon.svg"] = (SOURCE / "icon.svg").read_bytes()
    graph = json.loads(_deno(seconds, "info", "--frozen", "--json", _ENTRY))
    for path in (Path(module["local"]) for module in graph["modules"] if module.get("local")):
        if not path.is_relative_to(SOURCE / "src"):
            raise CannotBuild("failed", f"{path} is outside src/, so a change to it would go unnoticed.")
    assets["licences.txt"] = _licences(graph)

    index = (SOURCE / "index.html").read_text(encoding="utf-8")
    chunks = _static_chunks("main.js", assets)
    preloads = "".join(f'  <link rel="modulepreload" href="assets/{name}">\n  ' for name in sorted(chunks))
    # The bundler has already put a hash in the name of each chunk.
    for name in re.findall(r'"assets/([^"]+)"', index):
        hashed = name.replace(".", f"-{_digest(assets[name])[:10]}.")
        assets[hashed] = assets.pop(name)
        index = index.replace(f'"assets/{name}"', f'"assets/{hashed}"')
    index = index.replace("</head>", f"{preloads}</head>")
    return {f"assets/{name}": body for name, body in assets.items()} | {"index.html": index.encode()}


def _static_chunks(name: str, assets: dict[str, bytes]) -> set[str]:
    found, unread = set(), [name]
    while unread:
        for chunk in _STATIC_IMPORT.findall(assets[unread.pop()].decode()):
            if chunk in assets and chunk not in found:
                found.add(chunk)
                unread.append(chunk)
    return found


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


def _deno(seconds: float | None, command: str, *arguments: str) -> str:
    if (deno := find_deno()) is None:
        raise CannotBuild("no-deno", f"It needs deno: `pip install {deno_requirement()}`, or one on PATH.")
    try:
        done = subprocess.run(
            [deno, command, "--quiet", *arguments],
            cwd=SOURCE,
            env=_deno_variables(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise CannotBuild("unreachable", f"Its libraries did not arrive within {seconds} seconds.") from None
    except OSError as error:
        raise CannotBuild("no-deno", f"{deno} does not run here: {error}") from None
    if not done.returncode:
        return done.stdout
    if "certificate" in done.stderr and "error sending request" in done.stderr:
        raise CannotBuild("certificate", done.stderr)
    is_fetching = re.search("error sending request|Failed (loading|caching)|npm package", done.stderr)
    raise CannotBuild("unreachable" if is_fetching else "failed", done.stderr)


def _deno_variables() -> dict[str, str]:
    """Deno trusts only its own list of authorities, unless it is told of those that pip and npm trust."""
    defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1"}
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "PIP_CERT", "NODE_EXTRA_CA_CERTS"):
        if Path(path := os.environ.get(name, "")).is_file():
            defaults["DENO_CERT"] = str(Path(path).resolve())
    if registry := os.environ.get("npm_config_registry"):  # noqa: SIM112
        defaults["NPM_CONFIG_REGISTRY"] = registry
    return defaults | dict(os.environ) | {"NO_COLOR": "1", "RUST_BACKTRACE": "0"}


def _manifest() -> dict[str, Any]:
    try:
        return dict(json.loads((BUILT / _MANIFEST).read_bytes()))
    except (OSError, ValueError):
        return {}


def _replace(folder: Path, files: dict[str, bytes], manifest: dict[str, Any]) -> None:
    """The manifest comes last, and a reader checks each file against it, so none takes half a page."""
    files = files | {_MANIFEST: json.dumps(manifest, indent=2).encode()}
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "unfinished").write_bytes(body)
        (folder / "unfinished").replace(folder / name)
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).as_posix() not in files:
            path.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    try:
        build()
    except CannotBuild as failure:
        sys.exit(str(failure))
