"""`keyrank methods`."""

from keyrank.rankers.registry import METHODS


def methods() -> None:
    """List the ranking methods."""
    width = max(map(len, METHODS))
    for name, method in METHODS.items():
        print(f"{name:{width}}  {method.summary}")
