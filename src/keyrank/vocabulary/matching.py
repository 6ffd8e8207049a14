"""Find the names of a vocabulary's concepts in text, in any form."""

import functools

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import EMPTY, extend, find, find_all, hash_all
from keyrank.compiled.sparse import Sparse
from keyrank.records import (
    ADJ,
    APART,
    AUX,
    CASELESS,
    GERUND,
    INNER_CAPITAL,
    ORDINARY,
    PARTICIPLE,
    SKIPPED,
    STOP,
    VERB,
    Ints,
    Keys,
    Mask,
    Tokens,
)
from keyrank.text.key import phrase_keys
from keyrank.text.languages.language import Analysis, Language, description
from keyrank.text.terms.matches import Matches, filled_matches, new_matches, selected, set_match, united
from keyrank.text.terms.matching import Terms, phrase_strings
from keyrank.vocabulary.concepts import Vocabulary, split_qualifier

VERBS = 1 << VERB | 1 << GERUND | 1 << PARTICIPLE
SHORTEST_INSIDE, SHORTEST_ACROSS = 2, 3
"""The fewest ideographs of a term that is found inside a word, and of one that cuts a word and goes on into others."""


class Names:
    """A vocabulary as the documents of one language see it. A name is a label without its qualifier."""

    def __init__(self, vocabulary: Vocabulary, language: Language) -> None:
        self.language, self.concepts, size = language, vocabulary.concepts, len(vocabulary)
        listed = [concept.names(language.code) for concept in self.concepts]
        self.labels = [own[0] for own in listed]
        written = self.labels + [name for own in listed for name in own[1:]]
        self.texts, self.qualifiers = map(list, zip(*map(split_qualifier, written), strict=True)) if size else ([], [])
        self.analysis = analysis = language.analyze(self.texts)
        self.terms = Terms.of(analysis)
        self.digests = hash_all(self.terms.keys)
        first = find_all(self.terms.table, self.digests)
        self.keys, self.same = self._concept_keys(first)
        self.owner = self.same[np.append(np.arange(size), np.repeat(np.arange(size), [len(own) - 1 for own in listed]))]
        """The concept of each name."""
        rows = np.sort(np.unique(first.astype(np.int64) * size + self.owner, return_index=True)[1])
        self.senses = Sparse.of(len(first), first[rows], rows, 1)
        """For the first name with each key, one name of each concept that has such a name."""
        self.is_acronym = self._acronyms(first)

    def _concept_keys(self, first: Ints) -> tuple[list[str], Ints]:
        """A key for each concept that no other has. Of terms without a URI, variants are the same as the first."""
        keys, same, known = phrase_keys(self.analysis)[: len(self.labels)], list[int](), dict[tuple[int, str], int]()
        for index, (name, qualifier) in enumerate(zip(first[: len(keys)].tolist(), self.qualifiers, strict=False)):
            earliest, uri = known.setdefault((name, qualifier.casefold()), index), self.concepts[index].uri
            keys[index] += f" ({qualifier.casefold()})" * bool(qualifier) + f" <{uri}>" * bool(
                earliest != index and uri
            )
            same.append(index if uri else earliest)
        return keys, np.array(same, np.int32)

    def _acronyms(self, first: Ints) -> Mask:
        """The names such as "CAP" and "WHO", which in small letters are other words."""
        tokens, is_upper = self.analysis.tokens, np.array(list(map(str.isupper, self.texts)), np.bool_)
        single = np.flatnonzero(is_upper & (np.diff(tokens.offsets) == 1) & (2 * is_upper.sum() <= len(is_upper)))
        is_acronym = np.zeros(len(first), np.bool_)
        is_acronym[single] = self.analysis.words.traits[tokens.word[tokens.offsets[single]]] & (ORDINARY | STOP) != 0
        is_acronym[first[~is_acronym]] = False
        return is_acronym

    @functools.cached_property
    def _lemma_terms(self) -> Terms:
        """English names stay as they are: "banking" is not a form of "bank"."""
        read = self.analysis
        keys = None if self.language.code == "en" else self.language.lemma_keys(read.words, read.keys)
        return self.terms if keys is None else Terms.with_keys(phrase_strings(read.tokens, keys))

    def find(self, analysis: Analysis) -> Matches:
        """Each run of tokens that is a name. A name's own form comes before a form of another."""
        tokens, found = analysis.tokens, self.terms.matches(analysis, analysis.keys)
        if (lemmas := self.language.lemma_keys(analysis.words, analysis.keys)) is not None:
            found = united(self._as_written(found, tokens), self._by_lemma(analysis, lemmas))
        if description(self.language.code).get("keys", {}).get("space") == "":
            found = united(self._as_written(found, tokens), _inside_words(tokens, analysis.keys, self.terms))
        return self._as_written(found, tokens)

    def _as_written(self, found: Matches, tokens: Tokens) -> Matches:
        """Without the acronyms in small letters."""
        if not self.is_acronym.any():
            return found
        has_capitals = tokens.flags[found.mentions.start] & (INNER_CAPITAL | CASELESS) != 0
        return selected(found, has_capitals | ~self.is_acronym[found.name])

    def _by_lemma(self, analysis: Analysis, lemmas: Keys) -> Matches:
        if self.language.code != "en":
            found = self._lemma_terms.matches(analysis, lemmas)
            return found._replace(name=find_all(self.terms.table, self.digests[found.name]))
        verbs, others = _changed_tokens(analysis.tokens, lemmas.digest != analysis.keys.digest)
        found = self.terms.matches(analysis, lemmas, near=verbs)
        return selected(found, others[found.mentions.start] == others[found.mentions.end])


@kernel
def _changed_tokens(tokens: Tokens, has_base_form: Mask) -> tuple[Mask, Ints]:
    """Of the tokens that have another base form, which are verbs, and how many others stand before each token."""
    verbs, others, before = np.empty(len(tokens.tag), np.bool_), np.zeros(len(tokens.tag) + 1, np.int32), 0
    for token in range(len(verbs)):
        tag, is_changed = signed(tokens.tag[token]), has_base_form[tokens.word[token]]
        is_verb = (VERBS >> tag & 1 != 0) | (before == AUX) & (tag == ADJ)
        verbs[token], others[token + 1], before = is_changed & is_verb, others[token] + (is_changed > is_verb), tag
    return verbs, others


@kernel
def _inside_words(tokens: Tokens, keys: Keys, terms: Terms) -> Matches:
    """For a script without spaces, the longest name that starts in each token, with the tokens that hold it."""
    found, count = new_matches(len(tokens.offsets), len(tokens.tag)), 0
    for document in range(len(tokens.offsets) - 1):
        for token in range(tokens.offsets[document], tokens.offsets[document + 1]):
            longest, word = 0, tokens.word[token]
            for first in range(keys.text.offsets[word], keys.text.offsets[word + 1]):
                length, end, name = _longest_from(tokens, keys, terms, token, first, tokens.offsets[document + 1])
                if length > longest:
                    longest = length
                    set_match(found, count, token, end, name)
            count += longest > 0
        found.mentions.offsets[document + 1] = count
    return filled_matches(found)


@inner
def _longest_from(tokens: Tokens, keys: Keys, terms: Terms, start: int, first: int, last: int) -> tuple[int, int, int]:
    digest, length, best = EMPTY, 0, (0, 0, 0)
    for token in range(start, last):
        word = tokens.word[token]
        if tokens.flags[token] & (SKIPPED | APART * (token > start)):
            break
        for index in range(first if token == start else keys.text.offsets[word], keys.text.offsets[word + 1]):
            digest, length = extend(digest, keys.text.chars[index]), length + 1
            if keys.text.chars[index] < 0xE00 or find(terms.prefixes, digest) < 0:  # Latin words are never cut.
                return best
            name = find(terms.table, digest)
            if name >= 0 and length >= (SHORTEST_INSIDE if token == start else SHORTEST_ACROSS):
                best = length, token + 1, name
    return best
