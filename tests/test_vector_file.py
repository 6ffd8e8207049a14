import gzip
import os
import pickle
import random

import numpy as np
import pytest
from gensim.models import KeyedVectors

import keyrank
from keyrank.text.languages.loading import load_language
from keyrank.text.vectors import file as vector_file
from keyrank.text.vectors import formats as vector_formats
from keyrank.text.vectors.file import load_vectors

WORDS = ["heat", "Heat", "pump", "Obama", "café", "e-mail", "mail", "New_York", "42"]
ROWS = np.random.default_rng(0).normal(size=(len(WORDS), 19)).astype(np.float32)
FORMATS = {
    "word2vec.bin": {"binary": True},
    "word2vec.bin.gz": {"binary": True},
    "fasttext.vec": {},
    "fasttext.vec.gz": {},
    "glove.txt": {"write_header": False},
}


def written(path, rows=ROWS):
    vectors = KeyedVectors(rows.shape[1])
    vectors.add_vectors(WORDS, rows)
    vectors.save_word2vec_format(str(path), **FORMATS[path.name])
    return path


def embedded(path, text):
    read = load_language("en").analyze([text])
    return load_vectors(path).embed(read.words, np.ones(len(read.words.entry), bool))[read.tokens.word]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    load_vectors(written(tmp_path / "glove.txt"))  # Kernels are compiled into their usual folder.
    monkeypatch.setenv("KEYRANK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(vector_file, "CACHED_FROM", 0)
    return tmp_path / "cache"


@pytest.mark.parametrize("name", FORMATS)
def test_files_that_gensim_wrote(tmp_path, name):
    found = embedded(written(tmp_path / name), "Heat obama CAFE\u0301 e-mail heat-pump heat-zzz zzz")
    expected = [ROWS[0], ROWS[3], ROWS[4], ROWS[5], ROWS[0] + ROWS[2], ROWS[0], 0 * ROWS[0]]
    assert np.array_equal(found, expected)


@pytest.mark.parametrize(
    "content",
    [
        b"2 2\nheat " + np.float32([1, 2]).tobytes() + b"\npump " + np.float32([3, 4]).tobytes() + b"\n",
        b"\xef\xbb\xbf2 2\r\nheat 1 2 \r\npump\t3\t4e0\r\n\r\n",
        b"heat 1 2\n. . . 0 0\n  5 5\n\xff\xc3 0 0\npump 3 4",
    ],
)
def test_files_as_other_programs_write_them(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    assert embedded(tmp_path / "vectors", "heat pump").tolist() == [[1, 2], [3, 4]]


def test_entries_that_straddle_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_formats, "BLOCK", 100)
    monkeypatch.setattr(vector_file, "ENTRIES_AT_ONCE", 2)
    assert np.array_equal(load_vectors(written(tmp_path / "word2vec.bin")).rows, ROWS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "first line"),
        (b"0 3\n", "no words"),
        (b"1 999999999\n", "dimensions"),
        (b"3 2\nheat 1 2\n", "announces 3 words and holds 1"),
        (b"heat 1 2\npump 3\n", "line 2 is not"),
        (b"heat 1 nan\n", "no number"),
        (b"heat 1 1e99\n", "line 1 is not"),
        (b"1 2\nheat \0\0\0", "an entry is not"),
        (b"Heat pumps need little power.\n", "line 1 is not"),
        (gzip.compress(b"heat 1 2\n" * 99)[:-9], "ended before"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    (tmp_path / "bad.vec").write_bytes(content)
    with pytest.raises(ValueError, match=f"bad.vec is damaged, or is not a word2vec.*{message}"):
        keyrank.Extractor(vectors=tmp_path / "bad.vec")


@pytest.mark.parametrize("name", FORMATS)
def test_a_mangled_file_is_refused_or_gives_finite_vectors(tmp_path, name):
    content, rng, refused = written(tmp_path / name).read_bytes(), random.Random(0), 0
    for number in range(int(os.environ.get("KEYRANK_FUZZ_ROUNDS", 60))):
        place, path = rng.randrange(rng.choice([12, len(content)])), tmp_path / str(number)
        path.write_bytes(content[:place] + rng.randbytes(rng.randrange(4)) + content[place + rng.choice([1, 3, 999]) :])
        try:
            assert np.isfinite(embedded(path, "heat-pump mail 42")).all()
        except ValueError as error:
            assert "is damaged" in str(error)
            refused += 1
    assert refused


def test_a_large_file_is_read_once_and_again_when_it_changes(tmp_path, cache, monkeypatch):
    path = written(tmp_path / "word2vec.bin")
    load_vectors(path)
    vector_file._load.cache_clear()
    with monkeypatch.context() as patch:
        patch.delattr(vector_file, "read_entries")
        assert np.array_equal(load_vectors(path).rows, ROWS)
    assert np.array_equal(load_vectors(written(path, ROWS[:, :5])).rows, ROWS[:, :5])
    assert len(list(cache.iterdir())) == 1


def test_a_damaged_or_unwritable_cache_does_no_harm(tmp_path, cache):
    path = written(tmp_path / "word2vec.bin")
    load_vectors(path)
    [copy] = cache.iterdir()
    for content in (b"", b"short", copy.read_bytes()[8:]):
        vector_file._load.cache_clear()
        copy.write_bytes(content)
        assert np.array_equal(load_vectors(path).rows, ROWS)
    vector_file._load.cache_clear()
    cache.rename(tmp_path / "elsewhere")
    cache.write_text("not a folder")
    assert np.array_equal(load_vectors(path).rows, ROWS)


def test_an_extractor_ranks_by_them_and_pickles_by_path(tmp_path):
    (tmp_path / "own.vec").write_text("pump 1 0\nboiler 1 1\ngarden -1 0\n")
    for vectors in (tmp_path / "own.vec", load_vectors(tmp_path / "own.vec")):
        extractor = pickle.loads(pickle.dumps(keyrank.Extractor(method="embedrank", vectors=vectors)))
        found = extractor.extract("The garden has a pump, a boiler and a shed.")
        assert [phrase.text for phrase in found] == ["boiler", "pump", "shed", "garden"]
    assert len(keyrank.extract("The shed is in the yard.", method="neighborrank", vectors=tmp_path / "own.vec")) == 2
