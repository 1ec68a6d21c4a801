"""Hatch runs this as it builds a wheel, to add the bundled templates in compiled form."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrecompileTemplates(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "compiler")))
        from mdcforge.targets.markup.precompiled import FOLDER, precompile

        precompile(Path(self.root, "templates"), Path(self._scratch.name))
        build_data["force_include"][self._scratch.name] = f"mdcforge/_bundled/{FOLDER}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
