"""The build backend: hatchling, with keyrank's own dependencies added for a wheel, whose build runs keyrank.

Hatchling's setting for that would also install them for an editable install, which compiles nothing.
"""

import tomllib
from pathlib import Path
from typing import Any

from hatchling import build


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*build.get_requires_for_build_wheel(config_settings), *project["dependencies"]]


def __getattr__(name: str) -> Any:
    """Every other hook is hatchling's."""
    return getattr(build, name)
