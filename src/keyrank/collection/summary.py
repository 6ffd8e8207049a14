"""What a whole collection is about, what sets its groups apart, and what is changing."""

from collections.abc import Iterable

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.collection.dates import Calendar
from keyrank.collection.entries import Counting
from keyrank.collection.listing import Listing
from keyrank.collection.records import Summary
from keyrank.collection.rows import Extracted, Extracting, Reader, Row
from keyrank.collection.tally import Tally
from keyrank.keyphrase import POLARITIES

USUAL_SIZE = 20


def listing_for(extractor: Extracting, top_k: int, calendar: Calendar | None, polarity: str | None) -> Listing:
    """Check the options of a summary."""
    checks.whole("top_k", top_k, 1)
    if polarity is not None and polarity not in POLARITIES:
        raise ValueError(unknown("polarity", str(polarity), POLARITIES))
    if polarity is not None and extractor.style != "opinions":
        raise ValueError("a polarity needs the style 'opinions'")
    kind = "opinions" if extractor.style == "opinions" else "phrases" if extractor.vocabulary is None else "terms"
    return Listing(top_k, kind, calendar)


def count_into(tally: Tally, counting: Counting, extracted: Iterable[Extracted]) -> Tally:
    for row, found in extracted:
        if not row.error:
            entries = None if found is None else counting.entries(row.text, found)
            tally.add(row.id, row.text, entries, (row.group, row.date), row.value)
    return tally


def summarize(
    reader: Reader, rows: Iterable[Row], listing: Listing, polarity: str | None, with_groups: bool
) -> Summary:
    extracted = reader.survey(rows)
    return listing.summary(count_into(Tally(), Counting(reader.aliases, polarity), extracted), with_groups)
