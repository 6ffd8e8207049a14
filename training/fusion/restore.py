"""Put capitals and hyphens back into text that a data set has stripped of them."""

import re
from collections import Counter

PREFIXES = {"non", "multi", "semi", "self", "quasi", "pre", "co"}


class Restorer:
    """Spells each word, and each pair of words, as a model text mostly does."""

    def __init__(self, model: str) -> None:
        forms = Counter(re.findall(r"(?<=[a-z,] )[A-Za-z]+|(?<=\()[A-Z]+", model))
        self.spelling = {form.lower(): form for form, _ in reversed(forms.most_common())}
        self.hyphenated = Counter(re.findall(r"\b(?=([a-z]+)-([a-z]+)\b)", model.lower()))
        self.spaced = Counter(re.findall(r"\b(?=([a-z]+) ([a-z]+)\b)", model.lower()))

    def __call__(self, text: str) -> str:
        pieces = re.split(r"([a-z]+)", text)  # Words are at odd places.
        for place in range(1, len(pieces) - 2, 2):
            pair = pieces[place], pieces[place + 2]
            is_based = pair[1] == "based" and len(pair[0]) > 3 and pieces[place + 4 : place + 5] != ["on"]
            if pieces[place + 1] == " " and (
                self.hyphenated[pair] > self.spaced[pair] or is_based or pair[0] in PREFIXES
            ):
                pieces[place + 1] = "-"
        for place in range(1, len(pieces), 2):
            word = pieces[place]
            pieces[place] = self.spelling.get(word) or (word.upper() if len(word) <= 4 else word)
        return re.sub(r"(^|[.?!]\s+|\n\n)([a-z])", lambda match: match[1] + match[2].upper(), "".join(pieces))
