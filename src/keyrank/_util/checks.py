"""Checks of arguments, each with a message that names the argument and what was given."""

import numbers
from collections.abc import Iterable, Mapping


def whole(name: str, value: object, least: int, most: float = float("inf")) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {shown(value)}")
    _check_range(name, int(value), least, most)
    return int(value)


def number(name: str, value: object, least: float = 0, most: float = 1) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    _check_range(name, float(value), least, most)
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return value


def string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {shown(value)}")
    return value


def several(name: str, value: object, kind: str = "strings") -> Iterable[object]:
    """Refuse a bare string, which Python would take apart letter by letter, and a table, which would give its names."""
    if isinstance(value, str | bytes | Mapping) or hasattr(value, "columns") or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of {kind}, not {shown(value)}")
    return value


def strings(name: str, value: object) -> tuple[str, ...]:
    items = tuple(string(f"each of {name}", item) for item in several(name, value))
    return tuple(sorted(items)) if isinstance(value, set | frozenset) else items


def shown(value: object) -> str:
    if isinstance(value, str):
        return f"the string {value[:30]!r}"
    return repr(value) if value is None or isinstance(value, int | float) else type(value).__name__


def _check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        allowed = f"at least {least}" if most == float("inf") else f"from {least} to {most}"
        raise ValueError(f"{name} must be {allowed}, not {value}")
