"""`keyrank methods`."""


def methods() -> None:
    """List the ranking methods."""
    from keyrank.methods import METHODS

    width = max(map(len, METHODS))
    for name, method in METHODS.items():
        print(f"{name:{width}}  {method.summary}")
