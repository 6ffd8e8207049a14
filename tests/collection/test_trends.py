import datetime
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyrank import Extractor
from keyrank.collection.dates import PERIODS, Calendar
from keyrank.collection.listing import Listing
from keyrank.collection.tally import Entry, Tally
from keyrank.collection.trends import find_trend

MONTHS = [f"2024-{month:02}" for month in range(1, 13)]


def periods_of(cells, period="day", day_first=None):
    calendar = Calendar(period, day_first)
    dated = list(map(calendar.read, cells))
    starts = calendar.settle(filter(None, dated))
    return [each and calendar.name(starts[each]) for each in dated]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("31-Jul-18", "2018-07-31"),
        ("24.02.2015 11:35", "2015-02-24"),
        ("03.04.2015", "2015-04-03"),
        ("3/14/2024", "2024-03-14"),
        ("March 3, 2024", "2024-03-03"),
        ("2024-03-04T23:59:01+02:00", "2024-03-04"),
        ("Tue, 05 Mar 2024 10:00:00 GMT", "2024-03-05"),
        ("20240304", "2024-03-04"),
        (45355, "2024-03-04"),
        ("45355.75", "2024-03-04"),
        (1709553600, "2024-03-04"),
        ("1709553600000", "2024-03-04"),
        (pd.Timestamp("2024-03-04 10:00"), "2024-03-04"),
        (np.datetime64("2024-03-04"), "2024-03-04"),
        (pd.NaT, None),
        (" ", None),
    ],
)
def test_dates_as_people_save_them(cell, expected):
    assert periods_of([cell]) == [expected]


@pytest.mark.parametrize(("cell", "period"), [("soon", "year"), ("5", "year"), ("2024", "month"), ("March 3", "day")])
def test_what_is_no_date(cell, period):
    with pytest.raises(ValueError, match="is not a date"):
        Calendar(period).read(cell)


def test_the_whole_column_decides_between_day_and_month():
    assert periods_of(["3/4/2024", "13/4/2024"]) == ["2024-04-03", "2024-04-13"]
    assert periods_of(["3/4/2024", "4/13/2024"]) == ["2024-03-04", "2024-04-13"]
    assert periods_of(["3/4/2024"], day_first=True) == ["2024-04-03"]
    assert periods_of(["3/4/2024"], "year") == ["2024"]
    with pytest.raises(ValueError, match="whether the day or the month comes first"):
        periods_of(["3/4/2024", "5/4/2024"])
    with pytest.raises(ValueError, match="one order"):
        periods_of(["13/4/2024", "4/13/2024"])


@given(st.lists(st.dates(datetime.date(2019, 1, 1), datetime.date(2025, 1, 1)), min_size=1), st.sampled_from(PERIODS))
def test_periods_against_pandas(days, period):
    calendar, code = Calendar(period), period[0].upper()
    found = calendar.periods(calendar.first_day(day) for day in days)
    assert list(found) == [each.start_time.date() for each in pd.period_range(min(days), max(days), freq=code)]
    assert list(found.values()) == sorted(set(found.values()))


def test_empty_periods_are_listed():
    summary = Extractor().summarize(["Battery life."] * 3, dates=["2024-11-02", "2024-02-01", None], period="quarter")
    assert summary.periods == {"2024-Q1": 1, "2024-Q2": 0, "2024-Q3": 0, "2024-Q4": 1}
    assert summary.phrases[0].counts == (1, 0, 0, 1)


def test_a_planted_rise_is_found_among_many_phrases():
    generator, sizes = np.random.default_rng(0), np.full(12, 1000)
    for _ in range(20):
        _, trend = find_trend(generator.binomial(sizes, [0.01] * 10 + [0.05] * 2), sizes, MONTHS, 5000)
        assert (trend.direction, trend.since) == ("rising", "2024-11")


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([0] * 9 + [40] * 3, ("new", "2024-10")),
        ([80] * 6 + [10] * 6, ("falling", "2024-07")),
        ([5] * 4 + [200] * 3 + [5] * 5, ("falling", "2024-08")),
    ],
)
def test_directions(counts, expected):
    assert find_trend(np.array(counts), np.full(12, 1000), MONTHS, 100)[1][:2] == expected


def test_shuffled_dates_and_groups_give_no_findings():
    generator, calendar = random.Random(0), Calendar("month")
    keys, weights = [f"word{n}" for n in range(120)], [1 / (n + 3) for n in range(120)]
    documents = [[Entry(key, key, 1, (0, 1)) for key in set(generator.choices(keys, weights, k=4))] for _ in range(500)]
    trends = groups = 0
    for _ in range(40):
        tally = Tally()
        for entries in documents:
            tally.add(0, "text", entries, (generator.randrange(3), calendar.read(generator.choice(MONTHS))))
        summary = Listing(20, "phrases", calendar).summary(tally, True)
        trends += bool(summary.trends)
        groups += any(group.phrases for group in summary.groups.values())
    assert max(trends, groups) <= 2
