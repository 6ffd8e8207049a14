"""Learn which words are given names, of which gender, and which nouns are for people.

Words from the corpora's labelled mentions train two linear probes of the encoder's vectors, which then label the whole
lexicon.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import torch

from keyrank.coreference.mentions.word_classes import FEMALE, HUMAN, MALE, PRONOUN, TITLE, word_lists
from keyrank.records import CAPITAL, NOUN, ORDINARY, STOP
from keyrank.text.languages.loading import load_language
from training import store
from training.coreference import corpora
from training.encoder import lexicon_vectors
from training.settings import settings

MAN, WOMAN, THING, SURNAME = range(4)
NAME = re.compile(r"[A-Z][a-z]+\.?( [A-Z][a-z]*\.?)*")


def build(data: Path) -> None:
    english, kinds = load_language("en"), word_lists()[1][:-1]
    documents = corpora.gum(data, "train") + corpora.litbank(data, "train")
    vectors = torch.from_numpy(lexicon_vectors(load_language("en"), settings("en")))
    vectors = (vectors - vectors.mean(0)) / vectors.std(0)

    names = np.zeros((len(kinds), 4), np.float32)
    for (word, label), count in _name_words(corpora.gap(data, "train"), documents).items():
        entry = english.lexicon.entries([word.lower()])[0]
        if entry >= 0 and not kinds[entry] & TITLE and not english.lexicon.traits[entry] & STOP:
            names[entry, label] += count
    nouns = _head_nouns(documents, len(kinds))
    nouns[(kinds & (MALE | FEMALE) != 0) & (kinds & PRONOUN == 0), 1] += 5
    # The commonest ordinary words are seldom part of a person's name, whatever few of them the corpora show.
    is_common = (english.lexicon.traits & ORDINARY != 0) & (nouns[:, 0] > 0) & (names.sum(1) == 0)
    names[is_common, THING] = 0.3

    profile = np.hstack([_probe(vectors, names)[:, :HUMAN], _probe(vectors, nouns)[:, 1:]])
    store.save(
        "coreference/profiles",
        {"profile": np.rint(100 * profile).astype(np.uint8)},
        recipe="python -m training.coreference DATA",
        sources=f"sentence-transformers/all-MiniLM-L6-v2 (Apache-2.0), {corpora.SOURCES}",
        licence="CC-BY-SA-4.0",
    )


def _name_words(snippets: list[corpora.Snippet], documents: list[corpora.Document]) -> Counter:
    """How many distinct names have each word in each role."""
    names = {(each.text[slice(*span)], WOMAN if each.is_feminine else MAN) for each in snippets for span in each.names}
    for document in documents:
        for cluster in document.clusters:
            texts = {document.text[start:end].removeprefix("the ") for start, end in cluster}
            is_he, is_she = bool(texts & {"he", "He", "his"}), bool(texts & {"she", "She", "her"})
            if not document.is_person[cluster[0]]:
                names |= {(text, THING) for text in texts}
            elif is_he != is_she:
                names |= {(text, WOMAN if is_she else MAN) for text in texts}
    counts = Counter()
    for name, label in sorted(names):
        words = name.split() if NAME.fullmatch(name) else []
        if label == THING:
            counts.update((word, THING) for word in words)
        elif len(words) > 1:
            counts.update([(words[0], label), (words[-1], SURNAME)])
    return counts


def _head_nouns(documents: list[corpora.Document], size: int) -> np.ndarray:
    """For each entry, how often it ends a short mention of a thing, and of a person."""
    counts, english = np.zeros((size, 2), np.float32), load_language("en")
    for document in documents:
        analysis = english.analyze([document.text])
        tokens, entries = analysis.tokens, analysis.words.entry[analysis.tokens.word]
        ending_at = {end: token for token, end in enumerate(tokens.end.tolist())}
        for (start, end), is_person in document.is_person.items():
            token = ending_at.get(end)
            if (
                token is not None
                and document.text.count(" ", start, end) < 3
                and " of " not in document.text[start:end]
            ):
                is_noun = tokens.tag[token] == NOUN and not tokens.flags[token] & CAPITAL and entries[token] >= 0
                counts[entries[token], int(is_person)] += is_noun
    return counts


def _probe(vectors: torch.Tensor, counts: np.ndarray) -> np.ndarray:
    """Each entry's probability of each label, by multinomial logistic regression."""
    seen = counts.sum(1) > 0
    totals = counts[seen].sum(1, keepdims=True)
    inputs, targets = vectors[seen], torch.from_numpy(counts[seen] / np.maximum(np.sqrt(totals), 1))
    model = torch.nn.Linear(vectors.shape[1], counts.shape[1])
    torch.nn.init.zeros_(model.weight), torch.nn.init.zeros_(model.bias)
    optimizer = torch.optim.LBFGS(model.parameters(), max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = (40 * model.weight.square().sum() - (targets * model(inputs).log_softmax(1)).sum()) / len(inputs)
        value.backward()
        return value

    optimizer.step(loss)
    return model(vectors).softmax(1).detach().numpy()
