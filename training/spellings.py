"""Build the table of English spellings that share a key: python -m training.spellings

British spellings take the American key. A compound that is written both solid and with a hyphen takes the solid key
if that spelling is common ("e-mail" is "email"), and else the open one ("longterm" is "long term").
"""

import argparse
import re
from pathlib import Path

import numpy as np

from keyrank.records import STOP, Words
from keyrank.text.keys.singulars import MAX_GROWTH
from keyrank.text.languages.loading import load_language
from keyrank.text.tokens.lexicon import UNKNOWN_ZIPF
from keyrank.text.vectors.built_in import SCALE
from training import wordnet
from training.store import packed, save

SURE_RULES = [
    (r"(?<=\w{2})is(?=e$|ed$|er$|ing$|ation|able$|ability$)", "iz"),
    (r"(?<=ly)s(?=e$|ed$|er$|ing$)", "z"),
    (r"(?<=\w[bdglimnprtv])our", "or"),
    (r"^haem|(?<=\w{2})aem(?=i)", lambda match: match[0].replace("ae", "e")),
    (r"(?:paed|anaesth|aetiol|gynaec|palaeo|^faec|^caesare|^caesiu)", lambda match: match[0].replace("ae", "e")),
    (r"(?:^oesoph|^oestr|^oedem|^foet|rrhoea|pnoea|^coeliac)", lambda match: match[0].replace("oe", "e")),
    (r"sulph", "sulf"),
    (r"(?<=\w{2}[ea])ll(?=ed$|ing$)", "l"),
]
"""These need only a similar vector, since WordNet lacks inflected forms and many technical words."""
OTHER_RULES = [
    (r"(?<=[tb])re$", "er"),
    (r"ogue$", "og"),
    (r"ence$", "ense"),
    (r"ll(?=er$|or$|ous$|en$)", "l"),
    (r"(?<=[aeiou])l(?=ment$|ful$)", "ll"),
]
"""These need a WordNet synset that holds both spellings."""
IRREGULAR = """
acknowledgement:acknowledgment aeroplane:airplane ageing:aging aluminium:aluminum artefact:artifact centred:centered
chilli:chili cosy:cozy doughnut:donut grey:gray greyscale:grayscale jewellery:jewelry judgement:judgment kerb:curb
manoeuvre:maneuver mould:mold moulded:molded moulding:molding mouldy:moldy moustache:mustache omelette:omelet
plough:plow programme:program pyjama:pajama pyjamas:pajamas sceptic:skeptic sceptical:skeptical scepticism:skepticism
speciality:specialty tyre:tire yoghurt:yogurt timbre:timbre
agoura:agoura hangin:hangin layin:layin fibreglass:fiberglass datacentre:datacenter
"""
OPEN = """
child:care cyber:attack data:set day:care file:system health:care life:cycle
long:term real:time full:time part:time open:source skin:care time:frame t:shirt
touch:screen x:ray
"""
"""Common both solid and as two words, so all three spellings take the open key."""
DISTINCT = """
coop recover resign resent recreation reform repress reserve resort release relay remark resolve restore retreat return
recount recollect redress refund represent reprove research reside resource review unionized manslaughter
"""
"""With a hyphen, each is another word."""
PREFIXES = ("anti", "bio", "co", "cyber", "e", "micro", "multi", "non", "post", "pre", "re", "semi", "sub")
COMMON = 3.5
"""The frequency from which the solid spelling is the usual one."""
LEAST_COSINE, LEAST_COSINE_TO_PARTS = 0.65, 0.5
RARER = 0.7
"""How much rarer than the British spelling the American one may be, in powers of ten."""


class Speller:
    def __init__(self, folder: Path) -> None:
        language = load_language("en")
        self.words, self.lexicon = language.words.tolist(), language.lexicon
        self.entry = {word: entry for entry, word in enumerate(self.words)}
        self.vectors, self.senses = language.vectors.rows / SCALE, wordnet.all_senses(folder)
        self.pairs = wordnet.word_pairs()
        self.fixed = dict(pair.split(":") for pair in IRREGULAR.split())
        self.fixed |= {pair.replace(":", ""): pair.replace(":", " ") for pair in OPEN.split()}
        every = Words(
            language.words, np.arange(len(self.words), dtype=np.int32), self.lexicon.traits, self.lexicon.zipf
        )
        self.keys = [key.strip() for key in language.literal_keys(every).text.tolist()]

    def american(self, word: str) -> str:
        other = word
        for pattern, replacement in SURE_RULES:
            other = re.sub(pattern, replacement, other)
        if other != word and self._is_same(word, other):
            return other
        options = (re.sub(pattern, replacement, word) for pattern, replacement in OTHER_RULES)
        return next((other for other in options if other != word and self._share_sense(word, other)), word)

    def opened(self, word: str) -> str:
        """A rare solid compound as two words, if those are known to stand together in the same sense."""
        if word not in self.entry or self.lexicon.zipf[self.entry[word]] >= COMMON:
            return word
        for cut in range(1, len(word) - 1):
            parts = [word[:cut], word[cut:]]
            spellings = [each for each in (" ".join(parts), "-".join(parts)) if each in self.senses]
            if word in self.senses:
                is_same = any(self._share_sense(word, each) for each in spellings)
            else:
                is_known = bool(spellings) or (tuple(parts) in self.pairs and min(map(len, parts)) > 2)
                is_same = is_known and self._cosine(word, *parts) >= LEAST_COSINE_TO_PARTS
            if is_same:
                return " ".join(self.american(self.keys[self.entry[p]] if p in self.entry else p) for p in parts)
        return word

    def is_solid(self, entry: int, key: str) -> bool:
        """Whether the word with a hyphen takes this key. Not for a slip: "heat-pump" is no "heatpump"."""
        word, zipf = self.words[entry], self.lexicon.zipf[entry]
        if not word.isalpha() or len(word) <= 3 or key in DISTINCT.split() or self.lexicon.traits[entry] & STOP:
            return False
        return bool(zipf >= COMMON or " " in key or key in self.senses or self._has_prefix(key))

    def _has_prefix(self, word: str) -> bool:
        return any(word.startswith(prefix) and word[len(prefix) :] in self.senses for prefix in PREFIXES)

    def _share_sense(self, word: str, other: str) -> bool:
        return bool(self.senses.get(word, set()) & self.senses.get(other, set()))

    def _cosine(self, word: str, *others: str) -> float:
        """Between a word's vector and the sum of the others', or 0 if any has none."""
        if not {word, *others} <= self.entry.keys():
            return 0
        total = sum(self.vectors[self.entry[other]] for other in others)
        return float(self.vectors[self.entry[word]] @ total / np.linalg.norm(total))

    def _is_same(self, word: str, other: str) -> bool:
        zipf, other_zipf = (
            self.lexicon.zipf[self.entry[w]] if w in self.entry else UNKNOWN_ZIPF for w in (word, other)
        )
        if other_zipf < zipf - RARER:  # "advertizing"
            return False
        if word in self.senses and other in self.senses:
            return self._share_sense(word, other)
        return "isation" in word or (len(word) > 5 and self._cosine(word, other) >= LEAST_COSINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=wordnet.FOLDER)
    speller = Speller(parser.parse_args().wordnet)
    spelled = [speller.fixed.get(key) or speller.opened(speller.american(key)) for key in speller.keys]
    changed = [entry for entry, key in enumerate(speller.keys) if spelled[entry] != key]
    assert all(len(spelled[entry]) <= len(speller.words[entry]) + MAX_GROWTH for entry in changed)
    is_solid = [speller.is_solid(entry, key) for entry, key in enumerate(spelled)]
    save(
        "en/spellings",
        {
            **packed([spelled[entry] for entry in changed]),
            "entry": np.array(changed, np.int32),
            "solid": np.packbits(is_solid),
        },
        recipe="training/spellings.py",
        sources=f"The lexicon (CC BY-SA 4.0); {wordnet.SOURCES}",
        licence="CC-BY-SA-4.0 AND LicenseRef-WordNet AND CC-BY-3.0",
    )


if __name__ == "__main__":
    main()
