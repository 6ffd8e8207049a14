"""From the value of the `coreference` option to a resolver."""

import os
from pathlib import Path
from typing import Any

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.coreference.clusters import Linker

RESOLVERS = ("fast", "contextual")


def resolver_for(option: Any, name: str = "coreference") -> Linker | None:
    """The resolver that an option of this `name` asks for, or None."""
    if option is False:
        return None
    if option is True or isinstance(option, str | os.PathLike):
        return _built_in("fast" if option is True else option)
    if isinstance(option, type) or not callable(getattr(option, "clusters", None)):
        raise TypeError(
            f"{name} must be True, 'fast', 'contextual', a model's folder or an object with a clusters(text) method, "
            f"not {checks.shown(option)}"
        )
    from keyrank.coreference.resolvers.outside import OutsideResolver

    return OutsideResolver(option)


def _built_in(name: str | os.PathLike[str]) -> Linker:
    from keyrank.coreference.resolvers.contextual import ContextualResolver
    from keyrank.coreference.resolvers.fast import FastResolver

    if isinstance(name, str) and name.lower() in RESOLVERS:
        return FastResolver() if name.lower() == "fast" else ContextualResolver(None)
    folder = Path(name).expanduser()
    if name and folder.is_dir():
        return ContextualResolver(folder.absolute())
    if isinstance(name, str) and len(folder.parts) <= 1:
        raise ValueError(unknown("resolver", name, RESOLVERS))
    raise FileNotFoundError(f"there is no folder {name} to read the contextual resolver's model from")
