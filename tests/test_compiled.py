import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.compiled.matrix import dot, layer, panels
from keyrank.graph.similarity import shortlist
from keyrank.records import Strings


@kernel
def product(left, right, bias, out):
    layer(left, left.shape[1], len(left), right, bias, -1.0, 2.0, out)
    return dot(left[0], left[-1])


@given(st.integers(1, 20), st.integers(1, 40), st.integers(1, 40))
def test_the_matrix_product_agrees_with_numpy(rows, depth, columns):
    random = np.random.default_rng(rows)
    left, right, bias = (random.normal(size=size).astype(np.float32) for size in ((rows, depth), (depth, columns), 48))
    out = np.zeros((rows, 48), np.float32)
    assert np.isclose(product(left, panels(right), bias, out), left[0] @ left[-1], atol=1e-4)
    assert np.allclose(out[:, :columns], np.clip(left @ right + bias[:columns], -1, 2), atol=1e-4)


@given(st.lists(st.text("abc", max_size=4)), st.lists(st.text("abc", max_size=4)))
def test_the_table_agrees_with_a_list(stored, sought):
    found = find_all(index_of(hash_all(Strings.of(stored))), hash_all(Strings.of(sought)))
    assert found.tolist() == [stored.index(word) if word in stored else -1 for word in sought]


@given(st.lists(st.integers(1, 5), max_size=30), st.integers(1, 10))
def test_a_shortlist_agrees_with_a_stable_sort(priorities, size):
    _, kept = shortlist(np.array([0, len(priorities)], np.int32), np.array(priorities, float), size)
    assert kept.tolist() == sorted(sorted(range(len(priorities)), key=lambda item: -priorities[item])[:size])
