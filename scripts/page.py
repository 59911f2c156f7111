"""Builds the browser client from client/web/ into the server's package: .venv/bin/python scripts/page.py"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "client" / "web"
BUILT = ROOT / "server" / "duelhall_server" / "web"


def _bundle(*arguments: str | Path) -> None:
    deno = shutil.which("deno", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    assert deno
    subprocess.run([deno, "bundle", "--quiet", "--frozen", "--minify", *arguments], cwd=SOURCE, check=True)


def _with_hashed_name(path: Path) -> str:
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:10]
    return path.rename(path.with_stem(f"{path.stem}-{digest}")).name


def build() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        assets = Path(scratch, "assets")
        _bundle("--platform", "browser", "--code-splitting", "--outdir", assets, "src/main.tsx")
        _bundle("--output", assets / "main.css", "src/main.css")
        shutil.copy(SOURCE / "icon.svg", assets)
        index = (SOURCE / "index.html").read_text(encoding="utf-8")
        for name in ("main.js", "main.css", "icon.svg"):
            index = index.replace(f'"assets/{name}"', f'"assets/{_with_hashed_name(assets / name)}"')
        Path(scratch, "index.html").write_text(index, encoding="utf-8")
        shutil.rmtree(BUILT, ignore_errors=True)
        shutil.copytree(scratch, BUILT)
        BUILT.chmod(0o755)


if __name__ == "__main__":
    build()
