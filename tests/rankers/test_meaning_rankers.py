import math
from collections import Counter

import numpy as np
from ranker_oracles import TEXTS, assert_agrees, counts, summed, unit, walk

from keyrank import Extractor, Key2Vec, TopicalPageRank, WordAttraction
from keyrank.corpus.topic_model import topic_model


def test_wordattraction():
    def oracle(text):
        uses = Counter(key for _, key in text.words)
        vector = {key: unit(text.vectors[place]) for place, key in reversed(text.words)}
        weights = {
            (a, b): 2 * count / (uses[a] + uses[b]) * uses[a] * uses[b] / np.sum((vector[a] - vector[b]) ** 2)
            for (a, b), count in counts(text.words, 10).items()
        }
        return summed(text, walk(uses, weights))

    assert_agrees(WordAttraction(), oracle)


def test_key2vec():
    def oracle(text):
        uses = Counter(key for _, key in text.mentions)
        opening = {key for place, key in text.mentions if text.sentences[place] == text.sentences[text.mentions[0][0]]}
        theme = unit(sum(map(text.vector, opening)))
        weights = {
            (a, b): math.log(1 + uses.total() * count / (uses[a] * uses[b]))
            / max(1 - text.vector(a) @ text.vector(b), 0.05)
            for (a, b), count in counts(text.mentions, 10).items()
        }
        scores = walk(uses, weights, {key: max(text.vector(key) @ theme, 0.05) for key in uses})
        return {key: score * len(key.split()) ** 0.5 for key, score in scores.items()}

    assert_agrees(Key2Vec(), oracle)


def test_topicalpagerank_is_a_walk_for_each_topic():
    ranker = TopicalPageRank(topics=3)
    corpus = Extractor(method=ranker, language="en").fit(TEXTS).corpus
    model = topic_model(corpus.index, 3)
    column = dict(zip((word.strip() for word in corpus.words.tolist()), model.column.tolist(), strict=False))
    of_word = model.allocation.components_ / model.allocation.components_.sum(0)

    def oracle(text):
        uses = np.bincount([column[key] for _, key in text.words], minlength=of_word.shape[1])
        words, totals = list(dict.fromkeys(key for _, key in text.words)), Counter()
        for topic, share in enumerate(model.allocation.transform([uses])[0]):
            scores = walk(words, counts(text.words, 10), {word: of_word[topic, column[word]] for word in words}, 0.7)
            totals.update({word: share * score for word, score in scores.items()})
        return summed(text, totals)

    assert_agrees(ranker, oracle, fitted=TEXTS)
