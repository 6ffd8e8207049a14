"""The recipes' settings for a language."""

import tomllib
from pathlib import Path
from typing import Any


def settings(code: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "languages" / f"{code}.toml").read_text(encoding="utf-8"))
