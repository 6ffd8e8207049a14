"""Other extractors, each as a function from a list of texts to a list of ranked phrases for each."""

import functools
import re
from collections.abc import Callable

import keyrank

TOP_K = 10
Peer = Callable[[list[str]], list[list[str]]]


def rapid_textrank() -> Peer:
    from rapid_textrank import BaseTextRank

    ranker = BaseTextRank(top_n=TOP_K, language="en")
    return lambda texts: [[phrase.text for phrase in ranker.extract_keywords(text).phrases] for text in texts]


def yake_rust() -> Peer:
    from yake_rust import Yake

    ranker = Yake(language="en")
    return lambda texts: [[phrase for phrase, _ in ranker.get_n_best(text, n=TOP_K)] for text in texts]


def rake_nltk() -> Peer:
    """With a regular expression for sentences. That is faster than NLTK's splitter, and needs no download."""
    from rake_nltk import Rake
    from rapid_textrank import get_stopwords

    ranker = Rake(stopwords=set(get_stopwords("en")), sentence_tokenizer=re.compile(r"(?<=[.!?])\s+").split)

    def phrases(text: str) -> list[str]:
        ranker.extract_keywords_from_text(text)
        return list(dict.fromkeys(ranker.get_ranked_phrases()[: 3 * TOP_K]))[:TOP_K]

    return lambda texts: list(map(phrases, texts))


def yake() -> Peer:
    from yake import KeywordExtractor

    ranker = KeywordExtractor(lan="en", top=TOP_K)
    return lambda texts: [[phrase for phrase, _ in ranker.extract_keywords(text)] for text in texts]


def pytextrank() -> Peer:
    import pytextrank  # noqa: F401  It registers the component.
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    return lambda texts: [
        [phrase.text for phrase in doc._.phrases[: 3 * TOP_K]] for doc in nlp.pipe(texts, batch_size=8)
    ]


def keybert(noun_phrases: bool = False) -> Peer:
    """With its default model in bfloat16, which is several times as fast on a processor that has it.

    As it comes, KeyBERT ranks single words. At its best it ranks noun phrases, which here are keyrank's plain ones.
    """
    import torch
    from keybert import KeyBERT
    from sentence_transformers import SentenceTransformer
    from sklearn.feature_extraction.text import CountVectorizer

    torch.set_num_threads(1)
    model = KeyBERT(SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").to(torch.bfloat16))
    chunker = keyrank.Extractor(method="tfidf", top_k=10**6, language="en", merge_acronyms=False)
    vectorizer = CountVectorizer(analyzer=lambda text: [phrase.text.lower() for phrase in chunker.extract(text)])

    def phrases(texts: list[str]) -> list[list[str]]:
        found = model.extract_keywords(texts, top_n=TOP_K, vectorizer=vectorizer if noun_phrases else None)
        return [[phrase for phrase, _ in each] for each in found]

    return phrases


FAST = {"rapid-textrank": rapid_textrank, "yake-rust": yake_rust, "rake-nltk": rake_nltk}
SLOW = {
    "YAKE": yake,
    "KeyBERT": keybert,
    "KeyBERT, noun phrases": functools.partial(keybert, noun_phrases=True),
    "pytextrank": pytextrank,
}
