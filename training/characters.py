"""Build the character table: python -m training.characters

Keys depend on it, so it is tied to one version of Unicode, that of Python 3.11.
"""

import unicodedata

import numpy as np

from keyrank.text.tokens import characters as kinds
from training.store import save

UNICODE = "14.0.0"
LISTED = {
    kinds.TAB: "\t",
    kinds.NEWLINE: "\n\r\v\x85\u2028",
    kinds.PAGE: "\f\u2029",
    kinds.SPACE: "\u200b",
    kinds.TERMINATOR: ".!?…。｡．！？‼⁇⁈⁉।॥؟۔։።။។\u037e",
    kinds.DASH: "-\u2010\u2011\ufe63\uff0d\u05be",
    kinds.APOSTROPHE: "'’ʼ＇´",
    kinds.CLOSER: '"”»›“',
    kinds.BULLET: "*•‣◦▪▫■□●○◆◇►▶➢➤→✓✔☐☑·⁃–—\uf0b7\uf0a7",
    kinds.SUPERSCRIPT: "⁰¹²³⁴⁵⁶⁷⁸⁹",
    kinds.NUMERAL: "₀₁₂₃₄₅₆₇₈₉",
    kinds.IGNORED: "".join(map(chr, range(0xFE00, 0xFE10))) + "\u0640",  # variation selectors, tatweel
    kinds.PICTURE: "ℹ\u20e3",  # emoji that count as a letter and as a mark
    kinds.PUNCTUATION: "°",
}
KIND_OF = {char: kind for kind, chars in LISTED.items() for char in chars}
BY_CATEGORY = {
    **dict.fromkeys(["Ll", "Lo", "Lm"], kinds.LOWER),
    **dict.fromkeys(["Lu", "Lt", "Nl"], kinds.UPPER),
    **dict.fromkeys(["Mn", "Mc", "Me"], kinds.MARK),
    **dict.fromkeys(["So", "Sk", "Cc", "Cs", "Co", "Cn"], kinds.PICTURE),
    **dict.fromkeys(["Pe", "Pf"], kinds.CLOSER),
    "Nd": kinds.NUMERAL,
    "Cf": kinds.IGNORED,
    "Zs": kinds.SPACE,
}
FOLDS = {"İ": "i", "“": '"', "”": '"', "‘": "'", "—": "--", "–": "--"}


def kind(char: str) -> int:
    return KIND_OF.get(char, BY_CATEGORY.get(unicodedata.category(char), kinds.PUNCTUATION))


def folded(char: str) -> str:
    by_kind = {kinds.IGNORED: "", kinds.DASH: "-", kinds.APOSTROPHE: "'", kinds.PICTURE: "\ufffd"}
    if kind(char) in by_kind:
        return by_kind[kind(char)]
    if kinds.SPACE <= kind(char) <= kinds.PAGE:
        return ""
    form = FOLDS.get(char) or unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())
    return form if len(form) <= kinds.MAX_FOLDED and " " not in form else char


def main() -> None:
    if unicodedata.unidata_version != UNICODE:
        raise SystemExit(f"this recipe needs Unicode {UNICODE}, which Python 3.11 has")
    packed, pool, places = [], [], {}
    for char in map(chr, range(kinds.TABLED)):
        form = folded(char)
        if form not in places:
            places[form] = kinds.TABLED + len(pool)
            pool += map(ord, form)
        packed.append(places[form] << 8 | len(form) << 5 | kind(char))
    save(
        "characters",
        {"table": np.array(packed + pool, np.uint32)},
        recipe="training/characters.py",
        sources=f"Unicode Character Database {UNICODE}",
        licence="Unicode-3.0",
    )


if __name__ == "__main__":
    main()
