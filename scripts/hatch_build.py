"""Puts the browser client into a wheel or an sdist, or else a note of why it is missing."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

sys.path.insert(0, str(Path(__file__).parent))
import page
from bundling import ROOT, CannotBuild, bundle, deno_requirement

# Deno's sdist fails everywhere else, and would take the install with it. A dependency's marker cannot
# stand in for this list, since markers know neither musl nor the version of glibc.
_DENO_WHEELS = {
    "macosx_10_12_x86_64",
    "macosx_11_0_arm64",
    "manylinux_2_27_aarch64",
    "manylinux_2_27_x86_64",
    "win_amd64",
}


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    _folder: Path | None = None

    def dependencies(self) -> list[str]:
        if page.wish() == "skip" or page.is_built() or _DENO_WHEELS.isdisjoint(platform_tags()):
            return []
        return [deno_requirement()]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wish = page.wish()
        try:
            if version != "editable":
                self._pack(build_data, wish)
            elif wish != "skip":
                page.build(is_patient=wish == "require")
        except CannotBuild as error:
            if wish == "require":
                self._clean_up()
                self.app.abort(f"{error}\n{page.SWITCH}=require forbids a package without it.")
            self.app.display_warning(f"{error}\nThe game works in a terminal without it.")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._clean_up()

    def _pack(self, build_data: dict[str, Any], wish: str) -> None:
        """In a folder of its own, since the source may be read-only, or be built again meanwhile."""
        self._folder = folder = Path(tempfile.mkdtemp(prefix="duelhall-page-"))
        top = ROOT if self.target_name == "sdist" else ROOT / "server"
        build_data["force_include"][str(folder)] = page.BUILT.relative_to(top).as_posix()
        source = page.fingerprint()
        if wish == "skip":
            page.write_failure("skipped", source, folder)
            return
        with page.locked():
            files = page.built_files() if page.is_built() else None
        try:
            page.write(files or bundle(is_patient=wish == "require"), source, folder)
        except CannotBuild as error:
            page.write_failure(error.cause, source, folder)
            raise

    def _clean_up(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder)
