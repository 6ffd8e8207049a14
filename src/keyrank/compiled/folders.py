"""Where machine code is kept."""

import os
import sys
from pathlib import Path

import platformdirs

PRECOMPILED = Path(__file__).parent / "precompiled"
"""Only a wheel has this folder."""


def cache_folders() -> list[Path]:
    """Where to save what is compiled, in order of preference."""
    if chosen := os.environ.get("KEYRANK_CACHE_DIR"):
        return [Path(chosen)]
    users = platformdirs.user_cache_path("keyrank")
    if getattr(sys, "frozen", False):  # A frozen application may be unpacked into a new folder for each run.
        return [users]
    return [Path(__file__).parent.parent / "__pycache__", users]
