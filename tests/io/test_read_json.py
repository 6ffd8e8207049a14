import json

import pandas as pd
import pytest
from file_samples import PROSE, texts

A, B, C = PROSE
RECORDS = [{"verdict": A}, {"verdict": B}]
LAYOUTS = {
    "a wrapper with a description": ({"id": 1, "title": "Repairs", "description": C, "items": RECORDS}, [A, B]),
    "a wrapper in a wrapper": ({"status": "ok", "data": {"count": 2, "items": RECORDS}}, [A, B]),
    "a wrapper with other lists": ({"fields": [{"name": "verdict"}], "items": RECORDS}, [A, B]),
    "a wrapper around strings": ({"description": C, "items": [A, B]}, [A, B]),
    "a wrapper around a map": ({"description": C, "items": {"r1": {"text": A}, "r2": {"text": B}}}, [A, B]),
    "several lists": ({"train": RECORDS, "test": [{"body": C}]}, PROSE),
    "groups of strings": ({"pros": [A, B], "cons": [C, "Cold"]}, [*PROSE, "Cold"]),
    "search results": ({"hits": {"hits": [{"_id": "x", "_source": {"text": A}}, {"_source": {"text": B}}]}}, [A, B]),
    "records by id": ({"x": {"verdict": A, "n": 1}, "y": {"verdict": B}}, [A, B]),
    "strings by id": ({"ann": "Cold", "bob": A}, ["Cold", A]),
    "columns": ({"n": [1, 2], "verdict": [A, B]}, [A, B]),
    "columns by index": ({"n": {"x": 1, "y": 2}, "verdict": {"x": A, "y": B}}, [A, B]),
    "rows of cells": ([["id", "text"], [1, A], [2, B]], [A, B]),
    "paragraphs": ({"id": 1, "text": [A, B]}, [f"{A}\n\n{B}"]),
    "one record": ({"flat": "east", "description": A, "keywords": ["old gas boiler"]}, [A]),
    "a post": ({"body": A, "comments": [{"body": B, "replies": [{"body": C}]}]}, ["\n\n".join(PROSE)]),
    "posts": ([{"body": A, "comments": [{"by": "Ann", "body": B}]}, {"body": C, "comments": []}], [f"{A}\n\n{B}", C]),
    "annotations": ([{"text": A, "keyphrases": [{"text": "old boiler"}]}], [A]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_records_are_found(load, name):
    value, expected = LAYOUTS[name]
    assert texts(load("data.json", json.dumps(value))) == expected


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
@pytest.mark.parametrize("options", [{}, {"text_columns": ["Verdict"]}])
def test_whatever_pandas_writes(load, orient, options):
    frame = pd.DataFrame({"stars": [1, 2, 3], "verdict": PROSE})
    documents = load("frame.json", frame.to_json(orient=orient), **options)
    assert [(row.cell("stars"), row.text) for row in documents] == list(frame.itertuples(index=False))


def test_a_maps_keys_are_the_ids(load):
    assert [row.id for row in load("map.json", json.dumps({"t-1": {"text": A}, "t-2": {"text": B}}))] == ["t-1", "t-2"]


def test_pages_of_an_api_one_a_line(load):
    pages = [{"next": "p2", "data": RECORDS}, {"next": None, "data": [{"verdict": C}]}]
    assert texts(load("pages.jsonl", "\n".join(map(json.dumps, pages)))) == PROSE


def test_a_wrappers_own_prose_is_named(load, warnings):
    load("data.json", json.dumps({"description": C, "items": RECORDS}))
    assert warnings() == ["read the records in 'items', and left out 'description' beside them"]
