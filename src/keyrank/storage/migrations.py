"""From the content of a file of an older version to that of the current one.

Version 2 names a trained model's signals and the assets behind them, and has keys that merge more spellings.
"""

from typing import Any

import numpy as np

from keyrank.compiled.hashing import hash_all
from keyrank.corpus.frequencies import Corpus
from keyrank.records import Strings
from keyrank.text.languages.loading import load_language

_WORD_SIGNALS = """
frequency position_rank tfidf earliest titled background salience letters filler ordinary unknown hyphen digit acronym
topicality title_likeness
"""
_PHRASE_SIGNALS = """
one_word two_words three_words words starts_with_adjective starts_with_gerund starts_with_participle
starts_with_number ends_with_gerund ends_with_number name_share adjectives has_link has_possessive has_verb_form
has_modifier_after_noun document_length document_pronouns document_lower_case position second_position first_relative
last_relative first_place_in_sentence sentence_weight in_title spread mentions in_opening in_introduction
in_first_fifth in_last_tenth in_headings stand_in_share capitalized_share plural_share sentences words_before
words_after alone alone_share first_alone alone_in_title alone_in_opening cut_in_front_share cut_behind_share
splits_name_share inside_longer_share share_of_tail share_of_front share_of_rarest_word after_edge after_noun
after_adjective after_verb_form after_number after_article after_link after_preposition after_verb after_comma
after_bracket after_quote after_stop after_other before_edge before_noun before_adjective before_verb_form
before_number before_article before_link before_preposition before_verb before_comma before_bracket before_quote
before_stop before_other first_round first_round_rank gap_to_best expected_keyphrases cosine_to_document
cosine_to_title cosine_to_finalists best_longer_chance longer_chance best_shorter_chance shorter_chance
overlapping_chance better_overlapping nearest_better relatives_chance neighbourhood_weight
"""
_VECTORS = {"vector": 64, "last_vector": 64, "first_code": 24, "last_code": 24}
SIGNALS_1 = [
    *(f"{summary}_{name}" for summary in ("first", "last", "least", "most", "mean") for name in _WORD_SIGNALS.split()),
    *_PHRASE_SIGNALS.split(),
    *(f"{name}_{axis}" for name, size in _VECTORS.items() for axis in range(size)),
]
ASSETS_1 = {
    "en/lexicon": "a03bb00d40dc34c5f65dd19668961667f18a91578dea18d70d724217bcfb7ebe",
    "en/tagger": "a6b8b25c1c25301dbd302ce8d16b5f50596f87886c84fba7130785936576a3c2",
    "en/vectors": "3c848d10155e2a90839be0dcfd965c0318b97a0eb36421e2fd3e6c34651fe362",
    "en/salience": "60691027f18075963b21588bd713b6d50b04fd3cbc11a14897107a20f230e82d",
}
COMMON_KEYS = {"en": "the ", "uk": "що ", "ru": "что ", "pl": "się "}
"""A word that shows each language whose keys have changed."""
ENDINGS_1 = {"ru": "а е и о у ы я ь й ю ов ом ый ий ая ть ие ия", "pl": "a e i o u y ą ę em ie ów ami ach ego ych owi"}
"""Where version 1 has the stem of a word and not of its lemma, endings that make a word of a stem again."""


def options_from_1(value: Any) -> Any:
    """The options as JSON, with each trained `Fusion` given what version 1 left implicit."""
    if isinstance(value, list):
        return [options_from_1(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("ranker") != "Fusion" or value["mapping"].get("weights") is None:
        return {name: options_from_1(item) for name, item in value.items()}
    weights = {
        "values": value["mapping"]["weights"],
        "signals": SIGNALS_1,
        "first": [159, 16, 16, 1],
        "second": [len(SIGNALS_1), 32, 16, 1],
        "strict_nesting": False,
        "assets": {"mapping": ASSETS_1},
    }
    return {"ranker": "Fusion", "mapping": {"weights": {"weights": {"mapping": weights}}}}


def corpus_from_1(corpus: Corpus) -> Corpus:
    """Add each word's count to that of its English key of today: "colour" to "color". Likewise for stems.

    The file does not say which language a word is of, so the old keys stay too, for other languages. The words of the
    kept documents take the new keys if the corpus is in that language to any extent.
    """
    english, old = load_language("en"), corpus.words.tolist()
    tokens, words = english.read(Strings.of([key.strip().replace(" ", "-") for key in old]))
    keys, literal = english.keys(words).text.tolist(), english.literal_keys(words).text.tolist()
    single = np.flatnonzero(np.diff(tokens.offsets) == 1)
    pairs = zip(single.tolist(), tokens.word[tokens.offsets[single]].tolist(), strict=True)
    respelled = {old[row]: keys[word] for row, word in pairs if literal[word] != keys[word] != old[row]}
    counts = dict(zip(old, corpus.counts.tolist(), strict=False))
    present = [code for code, key in COMMON_KEYS.items() if counts.get(key, 0) * 10 >= corpus.documents]
    stemmed = {key: new for code in present if code != "en" for key, new in _new_stems(code, old).items()}
    changed, respelled = stemmed | (respelled if "en" in present else {}), stemmed | respelled
    for key, new_key in respelled.items():
        counts[new_key] = min(counts.get(new_key, 0) + counts[key], corpus.documents)
    migrated = Corpus(corpus.documents, counts)  # New keys come last, so the old rows hold.
    if corpus.index is not None:
        rows = migrated.rows(hash_all(Strings.of([changed.get(key, key) for key in old])))
        documents = corpus.index.documents
        migrated.keep(documents._replace(word=rows[documents.word]), corpus.index.known_links)
    return migrated


def _new_stems(code: str, old: list[str]) -> dict[str, str]:
    """For each key that changes, that of the commonest word that had it. A Ukrainian key was the word itself."""
    language, endings = load_language(code), ["", *ENDINGS_1.get(code, "").split()]
    sought = [key for key in old if key[:-1].isalpha() and (code == "pl" or not key.isascii())]
    read = language.analyze([key[:-1] + ending for key in sought for ending in endings])
    new, literal = read.keys.text.tolist(), language.literal_keys(read.words).text.tolist()
    forms = read.tokens.word.take(read.tokens.offsets[:-1], mode="clip").reshape(-1, len(endings)) if sought else ()
    changed = {}
    for key, words in zip(sought, forms, strict=True):
        fitting = [word for word in words.tolist() if literal[word] == key or code not in ENDINGS_1]
        if fitting and (best := new[max(fitting, key=read.words.zipf.item)]) != key:
            changed[key] = best
    return changed
