"""Build the tables of what is known about English terms and words: python -m training.terms DATA

They come from WordNet, from YSO's subject headings with how often libraries use each, and from counts of word pairs.
"""

import argparse
import functools
import gzip
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from keyrank.compiled.hashing import hash_all
from keyrank.records import EVALUATIVE, STOP, VAGUE, Strings
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.knowledge import STEP, PhraseFacts, WordFacts
from keyrank.text.terms.matching import Terms
from training import wordnet
from training.store import packed, save

OWN_TERMS = Path(__file__).parent / "languages" / "en-terms.txt"
CATEGORIES = {
    "abstract": (4, 7, 9, 10, 11, 12, 16, 22, 24, 26),
    "person": (14, 18),
    "place": (15,),
    "measure": (23, 28),
}
"""WordNet's lexicographer files of nouns, grouped."""
LINKED = re.compile(r"[a-z']+(?: [a-z']+)* (?:of|and|for|in|on|to|de)(?: the)? [a-z']+(?: [a-z']+)*")
LETTERED = re.compile(r"[a-z]{3,}(?: [a-z]+)* (?:[a-z]|[ivx]+|[a-z]?\d+)(?: [a-z]{3,})*")
LEADING = ("due", "first", "given", "least", "most", "next", "second", "third", "whole", "down", "own", "still")
LOOSE = re.compile(
    r"(?:capital|number|piece|kind|sort|unit|period|amount|part|point|end|form|set|group|way|time) (?:of|in) .*"
    r"|(?:first|second|third) (?:step|half|period|state|appearance|reading|moment|thought|team|light|water|best)"
    r"|whole (?:name|works|step|rest)|own right|time to come|size of it|people in power|number 1"
    r"|next friend|.* (?:in|on|to|for|and) (?:the )?(?:one|it|all|time|hand)"
    r"|(?:january|february|march|april|may|june|july|august|september|october|november|december) \d+"
)
"""WordNet's entries whose words mostly stand together by chance."""


def keys_of(phrases: Iterable[str]) -> list[str]:
    return Terms.of(load_language("en").analyze(list(phrases))).keys.tolist()


def fixed_terms(folder: Path) -> list[str]:
    """The terms that a grammar of adjectives and nouns would cut."""
    lemmas = [lemma for lemma in wordnet.senses(folder, "noun") if " " in lemma and not LOOSE.fullmatch(lemma)]
    lemmas = [w for w in lemmas if LINKED.fullmatch(w) or LETTERED.fullmatch(w) or w.split()[0] in LEADING]
    lexicon = load_language("en").lexicon
    firsts = lexicon.traits[lexicon.entries([lemma.split()[0] for lemma in lemmas])]
    lemmas = [w for w, traits in zip(lemmas, firsts, strict=True) if w.split()[0] in LEADING or not traits & STOP]
    own = re.split(r"[,\n]", re.sub(r"#.*", "", OWN_TERMS.read_text(encoding="utf-8")))
    spelled = [term.strip() for term in (*lemmas, *own) if term.strip()]
    return sorted(set(keys_of([*spelled, *(term.replace(" and ", " & ") for term in spelled)])))


def subject_uses(data: Path) -> Counter[str]:
    """For each heading's key, one more than the number of catalogue records that have it."""
    with gzip.open(data / "subjects" / "yso.tsv.gz", "rt", encoding="utf-8") as lines:
        labels = dict(line.rstrip("\n").split("\t")[:2] for line in lines)
    with gzip.open(data / "subjects" / "yso.train.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = Counter(uri for line in lines for uri in json.loads(line)["subjects"])
    uses = Counter[str]()
    for uri, key in zip(labels, keys_of(re.sub(r" *\(.*", "", label) for label in labels.values()), strict=True):
        uses[key] += 1 + records[uri.strip("<>")]
    return uses


def collocations() -> dict[str, float]:
    """The pointwise mutual information, in bits, of common pairs of content words."""
    lexicon, pairs = load_language("en").lexicon, wordnet.word_pairs()
    first, second = (lexicon.entries(list(words)) for words in zip(*pairs, strict=True))
    share = np.array(list(pairs.values())) / sum(pairs.values())
    information = np.log2(share) - (lexicon.zipf[first] + lexicon.zipf[second] - 18) * np.log2(10)
    is_content = (np.minimum(first, second) >= 0) & ((lexicon.traits[first] | lexicon.traits[second]) & STOP == 0)
    is_content &= (lexicon.traits[first] & (VAGUE | EVALUATIVE) == 0) & (information > 2)
    kept = [" ".join(pair) for pair, is_kept in zip(pairs, is_content, strict=True) if is_kept]
    return dict(sorted(zip(keys_of(kept), information[is_content].tolist(), strict=True)))


def phrase_facts(folder: Path, fixed: list[str], uses: Counter[str]) -> dict[str, PhraseFacts]:
    nouns, lemmas = wordnet.synsets(folder, "noun"), wordnet.senses(folder, "noun")
    terms = [lemma for lemma in lemmas if " " in lemma or "-" in lemma]
    is_name = [any(symbol == "@i" for symbol, _ in nouns[lemmas[term][0]].pointers) for term in terms]
    names = dict.fromkeys(fixed, False) | dict(zip(keys_of(terms), is_name, strict=True))
    paired = collocations()
    return {
        key: PhraseFacts(
            known_term=key in names,
            known_name=names.get(key, False),
            subject_use=math.log2(1 + uses[key]) / 3,
            collocation=paired.get(key, 0) / 6,
        )
        for key in sorted({*names, *uses, *paired} - {""})
    }


def word_facts(folder: Path, uses: Counter[str]) -> list[WordFacts]:
    nouns, adjectives = wordnet.synsets(folder, "noun"), wordnet.synsets(folder, "adj")
    noun_senses, adjective_senses, verb_senses = (wordnet.senses(folder, part) for part in ("noun", "adj", "verb"))
    in_subjects: dict[str, int] = defaultdict(int)
    for key, count in uses.items():
        for word in key.split():
            in_subjects[word] += count

    @functools.cache
    def descendants(offset: int) -> int:
        return 1 + sum(descendants(target) for symbol, target in nouns[offset].pointers if symbol == "~")

    def share(offsets: list[int], holds: Iterable[bool]) -> float:
        """Earlier senses are commoner, and weigh more."""
        return float(np.average(list(holds), weights=1 / np.arange(1, len(offsets) + 1) ** 2)) if offsets else 0.0

    def facts(word: str, key: str) -> WordFacts:
        own, described = noun_senses.get(key) or noun_senses.get(word, []), adjective_senses.get(word, [])
        verbs = len(verb_senses.get(key, []))
        return WordFacts(
            generality=max((math.log2(descendants(offset)) for offset in own[:2]), default=0) / 5,
            senses=math.log2(1 + len(own) + len(described) + verbs) / 2,
            **{
                name: share(own, (nouns[offset].category in files for offset in own))
                for name, files in CATEGORIES.items()
            },
            relational=share(described, (adjectives[offset].category == 1 for offset in described)),
            verb_senses=verbs / max(len(own) + len(described) + verbs, 1),
            in_subjects=math.log2(1 + in_subjects[key.rpartition(" ")[2]]) / 4,
        )

    words = load_language("en").words.tolist()
    return [facts(word, key.strip()) for word, key in zip(words, keys_of(words), strict=True)]


def word_classes(folder: Path) -> np.ndarray:
    """For each lexicon word, whether it is a common word, and whether it is an adjective and nothing else."""
    nouns, words = wordnet.synsets(folder, "noun"), load_language("en").words.tolist()
    noun_senses, adjectives, verbs = (wordnet.senses(folder, part) for part in ("noun", "adj", "verb"))
    keys = [key.strip() for key in keys_of(words)]
    common = [key in noun_senses and key in nouns[noun_senses[key][0]].lemmas for key in keys]
    only_adjective = [key in adjectives and key not in noun_senses and key not in verbs for key in keys]
    return np.packbits([common, only_adjective], axis=1)


def quantized(rows: Iterable[Iterable[float]]) -> np.ndarray:
    return np.clip(np.round(np.array(list(rows), np.float64) / STEP), -127, 127).astype(np.int8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--wordnet", type=Path, default=wordnet.FOLDER)
    args = parser.parse_args()
    fixed, uses = fixed_terms(args.wordnet), subject_uses(args.data)
    phrases = phrase_facts(args.wordnet, fixed, uses)
    digests = hash_all(Strings.of(list(phrases)))
    order = np.argsort(digests)
    save(
        "en/terms",
        {
            **packed(fixed),
            "digests": digests[order],
            "phrase_facts": quantized(phrases.values())[order],
            "classes": word_classes(args.wordnet),
            "word_facts": quantized(word_facts(args.wordnet, uses)),
        },
        recipe="training/terms.py",
        sources=f"{wordnet.SOURCES}; YSO by the National Library of Finland (CC BY 4.0), with Finna's records (CC0)",
        licence="LicenseRef-WordNet AND CC-BY-3.0 AND CC-BY-4.0 AND CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
