"""Make an editable install find `helpers` through a module, and not through a .pth file.

Python before 3.12.4 reads a .pth file in the locale's encoding, so a clone under Users/김민준 would
stop it from starting. And it skips one that is marked hidden, as iCloud marks all that is in .venv.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SIGNPOST = '''\
"""Gives its place to the `helpers` package of the clone that was installed here."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, os.fsdecode({path!r}))
sys.modules[__name__] = package = module_from_spec(spec)
spec.loader.exec_module(package)
'''


class Signpost(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        if version == "editable":
            path = os.fsencode(Path(self.root, "helpers", "__init__.py"))
            module = Path(self.scratch.name, "helpers.py")
            module.write_text(SIGNPOST.format(path=path), encoding="ascii")
            build_data["force_include_editable"] = {str(module): module.name}
            # hatchling writes a .pth file for any package that it is told to include.
            self.build_config.target_config["only-include"] = ["pyproject.toml"]

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
