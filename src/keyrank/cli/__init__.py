"""The command line."""

from keyrank.cli.app import main

__all__ = ["main"]
