"""The hatchling hook that adds machine code to the wheel."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrecompileHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """If precompiling fails, the wheel has the kernels that were finished, and compiles the rest at first use."""
        self.folder = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        # Not through PYTHONPATH: pip's build isolation removes src from it where keyrank is installed as editable.
        paths = [str(Path(self.root, "src")), self.root]
        code = f"import sys; sys.path[:0] = {paths!r}; from wheelbuild.precompile import main; main(sys.argv[1])"
        if subprocess.run([sys.executable, "-c", code, self.folder.name]).returncode:
            self.app.display_warning("keyrank could not precompile all its kernels; it will compile at first use.")
        for path in sorted(Path(self.folder.name).glob("*.kernel")):
            build_data["force_include"][str(path)] = f"keyrank/compiled/precompiled/{path.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
