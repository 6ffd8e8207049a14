"""Each language by its code, loaded once."""

import functools

from keyrank import assets
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.languages.language import Language, description


@functools.cache
def load_language(code: str) -> Language:
    if "like" not in description(code):
        return BuiltIn(code)
    from keyrank.text.languages.generic import Generic  # Imports the stemmers.

    if not (assets.FOLDER / code / "tagger.safetensors").exists():
        return Generic(code)
    from keyrank.text.languages.tagged import Tagged

    return Tagged(code)
