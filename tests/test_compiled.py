import os
import subprocess
import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.compiled.matrix import FixedLayer, dot, fixed_layer, layer, panels, scale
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


@kernel
def fixed_product(left, right, out):
    fixed_layer(left, left.shape[1], len(left), right, -np.inf, np.inf, out)


@given(st.integers(1, 20), st.integers(1, 60), st.integers(1, 40), st.booleans())
def test_the_fixed_point_product_agrees_with_numpy(rows, pairs, columns, is_extreme):
    random, depth = np.random.default_rng(rows), 2 * pairs
    right, bias = random.normal(size=(depth, columns)), random.normal(size=columns)
    left = np.tile(32767 * np.sign(right[:, 0]), (rows, 1)) if is_extreme else random.normal(0, 500, (rows, depth))
    left, out, fixed = left.astype(np.int16), np.zeros((rows, 48), np.float32), FixedLayer.of(right, bias)
    fixed_product(left, fixed, out)
    rounding = fixed.unit / 2 * np.abs(left).sum(axis=1, keepdims=True)
    assert fixed.unit < 0.002
    assert (np.abs(out[:, :columns] - (left @ right + bias)) <= rounding + 1e-5 * np.abs(out).max()).all()


def test_the_fixed_point_product_agrees_without_the_instructions_of_x86(tmp_path):
    test = f"{__file__}::{test_the_fixed_point_product_agrees_with_numpy.__name__}"
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "KEYRANK_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert "1 passed" in run.stdout


@kernel
def doubled_in_place(vector):
    scale(vector, vector, 2.0)


@given(st.integers(0, 70))
def test_a_vector_of_any_length_is_scaled_in_place(size):
    vector = np.arange(size, dtype=np.float32)
    doubled_in_place(vector)
    assert vector.tolist() == list(range(0, 2 * size, 2))


@given(st.lists(st.text("abc", max_size=4)), st.lists(st.text("abc", max_size=4)))
def test_the_table_agrees_with_a_list(stored, sought):
    found = find_all(index_of(hash_all(Strings.of(stored))), hash_all(Strings.of(sought)))
    assert found.tolist() == [stored.index(word) if word in stored else -1 for word in sought]


@given(st.lists(st.integers(1, 5), max_size=30), st.integers(1, 10))
def test_a_shortlist_agrees_with_a_stable_sort(priorities, size):
    _, kept = shortlist(np.array([0, len(priorities)], np.int32), np.array(priorities, float), size)
    assert kept.tolist() == sorted(sorted(range(len(priorities)), key=lambda item: -priorities[item])[:size])
