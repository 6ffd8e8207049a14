"""The key of a phrase that a user names."""

import numpy as np

from keyrank._util import checks
from keyrank.compiled import kernel
from keyrank.records import Keys, Strings, Tokens
from keyrank.text.detection.routing import route
from keyrank.text.inputs import checked_text
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Analysis
from keyrank.text.languages.names import language_code
from keyrank.text.phrases.candidates import write_key


def key(phrase: str, language: str = "en") -> str:
    """The `key` that a result with this text would have, in a document of this language."""
    phrases = [checked_text(checks.string("phrase", phrase))]
    ((chosen, _),) = route(phrases, language_code(checks.string("language", language)))
    return phrase_keys(chosen.analyze(phrases))[0]


def phrase_keys(analysis: Analysis) -> list[str]:
    """The key of each document, as one phrase."""
    return [composed(each) for each in _write_keys(analysis.text, analysis.tokens, analysis.keys).tolist()]


@kernel
def _write_keys(text: Strings, tokens: Tokens, keys: Keys) -> Strings:
    room = len(text.chars)
    for word in tokens.word:
        room += keys.text.offsets[word + 1] - keys.text.offsets[word] + 1
    out = Strings(np.empty(room, np.uint32), np.zeros(len(tokens.offsets), np.int32))
    for row in range(len(tokens.offsets) - 1):
        chars, start, end = text.chars[text.offsets[row] :], tokens.offsets[row], tokens.offsets[row + 1]
        out.offsets[row + 1] = write_key(chars, tokens, keys, start, end, out.chars, out.offsets[row])
    return Strings(out.chars[: out.offsets[-1]], out.offsets)
