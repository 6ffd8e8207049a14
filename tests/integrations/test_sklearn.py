import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from keyrank import Extractor
from keyrank.integrations.sklearn import KeyphraseVectorizer

TEXTS = ["Solar panels cover the roof.", "A solar panel is cheap. Solar panels last.", "The gas boiler broke.", None]
TERMS = Extractor(vocabulary=["solar panel", "roof", "gas boiler"])


def test_the_matrix_holds_the_extractors_scores():
    vectorizer = KeyphraseVectorizer(top_k=2)
    matrix = vectorizer.fit_transform(iter(TEXTS)).toarray()
    names = vectorizer.get_feature_names_out()
    for text, row in zip(TEXTS, matrix, strict=True):
        scores = {name: value for name, value in zip(names, row, strict=True) if value}
        assert scores == {phrase.key: phrase.score for phrase in Extractor(top_k=2).extract(text or "")}
    assert (pickle.loads(pickle.dumps(vectorizer)).transform(TEXTS).toarray() == matrix).all()
    assert vectorizer.transform(["An unseen topic."]).nnz == 0


@pytest.mark.parametrize("limit", [{"min_df": 2}, {"max_features": 1}])
@pytest.mark.parametrize(("weight", "column"), [("count", [1, 2, 0, 0]), ("binary", [1, 1, 0, 0])])
def test_weights_and_limits(limit, weight, column):
    vectorizer = clone(KeyphraseVectorizer(TERMS, weight=weight, **limit))
    assert vectorizer.fit_transform(TEXTS).toarray().ravel().tolist() == column
    assert vectorizer.vocabulary_ == {"solar panel": 0}


def test_a_grid_search_over_a_pipeline():
    pipeline = make_pipeline(KeyphraseVectorizer(), LogisticRegression(C=100))
    grid = {"keyphrasevectorizer__method": ["tfidf", "expandrank"], "keyphrasevectorizer__top_k": [1, 5]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(TEXTS[:3] * 4, ["sun", "sun", "gas"] * 4)
    assert search.predict(["Our solar panels.", "Their gas boiler."]).tolist() == ["sun", "gas"]


def test_one_column_of_a_frame():
    transformer = ColumnTransformer([("review", KeyphraseVectorizer(TERMS), "text")]).fit(pd.DataFrame({"text": TEXTS}))
    assert list(transformer.get_feature_names_out()) == ["review__gas boiler", "review__roof", "review__solar panel"]


def test_fitting_leaves_the_given_extractor_alone():
    extractor = Extractor(method="expandrank")
    assert KeyphraseVectorizer(extractor).fit(TEXTS).extractor_.corpus.documents == len(TEXTS)
    assert extractor.corpus is None


def test_refusals():
    with pytest.raises(NotFittedError):
        KeyphraseVectorizer().transform(TEXTS)
    with pytest.raises(TypeError, match="not a whole table"):
        KeyphraseVectorizer().fit(pd.DataFrame({"text": TEXTS}))
    with pytest.raises(ValueError, match="did you mean 'count'"):
        KeyphraseVectorizer(weight="counts").fit(TEXTS)
    with pytest.raises(ValueError, match="no keyphrase is in at least 9"):
        KeyphraseVectorizer(min_df=9).fit(TEXTS)
