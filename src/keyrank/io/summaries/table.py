"""A summary for people to read."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from keyrank.collection.records import Summary, Theme
from keyrank.collection.trends import drawn_shares
from keyrank.io.cells import as_text
from keyrank.io.summaries import Sheet, group_name
from keyrank.io.terminal import one_line

LABEL_WIDTH = 40
MOST_BARS = 36
"""A line over time shows the latest periods only."""
BARS = "·▁▂▃▄▅▆▇█"


def write(sheet: Sheet, stream: BinaryIO, _: str) -> None:
    summary, blocks = sheet.summary, []
    if sheet.by is None or summary.periods or sheet.noun == "topic":
        shared = ", ".join(f"{one_line(theme.label)} ({theme.share:.0%})" for theme in summary.shared)
        blocks.append([_size(sheet, summary), *[f"  set aside: {shared}"] * bool(shared)])
        blocks[-1] += _lines(sheet, summary, summary.phrases) or [f"  no {sheet.noun}s"]
        strays = summary.documents - summary.empty - sum(theme.documents for theme in summary.phrases)
        blocks[-1] += [f"{strays:,} fit no topic"] * (sheet.noun == "topic" and strays > 0)
    if summary.periods:
        blocks += [_periods(summary), ["changes", *(_changes(sheet, summary) or ["  none beyond chance"])]]
    for name, group in sheet.groups():
        usual = one_line("; its commonest: " + ", ".join(each.label for each in group.commonest[:5]))
        lines = _lines(sheet, group, group.phrases)
        lines = lines or ["  nothing sets it apart beyond chance" + usual * bool(group.commonest)]
        blocks.append(
            [one_line(f"{sheet.by}: {group_name(name)}, {_size(sheet, group)}"), *lines, *_changes(sheet, group)]
        )
    stream.write("\n".join("\n".join(block) + "\n" for block in blocks).encode())


def _size(sheet: Sheet, summary: Summary) -> str:
    empty = f" ({summary.empty:,} empty or not read)" if summary.empty else ""
    mean = "" if summary.mean is None else one_line(f", mean {sheet.mean} {summary.mean:.2f}")
    return f"{summary.documents:,} document{'' if summary.documents == 1 else 's'}{empty}{mean}"


def _periods(summary: Summary) -> list[str]:
    return list(_aligned([{"period": name, "documents": f"{size:,}"} for name, size in summary.periods.items()]))


def _lines(sheet: Sheet, summary: Summary, themes: Sequence[Theme]) -> list[str]:
    lines = list(_aligned([_cells(sheet, summary, theme) for theme in themes]))
    if summary is not sheet.summary or not any(details["parent"] for details in sheet.details.values()):
        return lines
    nested = defaultdict[str, list[tuple[int, str]]](list)
    for theme, line in zip(themes, lines[1:], strict=True):
        nested[sheet.details[theme.key]["parent"]].append((theme.documents, line))
    sizes = {parent: sum(size for size, _ in own) for parent, own in nested.items()}
    for parent in sorted(sizes, key=lambda parent: -sizes[parent]):
        lines += [f"{one_line(parent)} ({sizes[parent]:,})", *(line for _, line in nested[parent])]
    return [*lines[:1], *lines[1 + len(themes) :]]


def _cells(sheet: Sheet, summary: Summary, theme: Theme) -> dict[str, str]:
    cells = {"documents": f"{theme.documents:,}", "share": f"{theme.share:.1%}"}
    if theme.share_elsewhere is not None:
        times = f"{theme.share / theme.share_elsewhere:.1f}×" if theme.share_elsewhere else "only here"
        cells |= {
            "elsewhere": f"{theme.share_elsewhere:.1%}",
            "as often": times,
            "distinction": f"{theme.distinction:.1f}",
        }
    if theme.positive is not None:
        cells |= {"positive": f"{theme.positive:,}", "negative": f"{theme.negative:,}"}
    if sheet.mean:
        cells["mean"] = "" if theme.mean is None else f"{theme.mean:.2f}"
    if summary.periods:
        cells["over time"] = _bars(summary, theme)
    cells[sheet.noun] = theme.label
    if details := sheet.details.get(theme.key):
        return cells | {"phrases": ", ".join(details["phrases"][:4])}
    cells["examples"] = ", ".join(as_text(example.id) for example in theme.examples)
    if theme.positive is not None:
        cells["statements"] = "; ".join(f"{each.label} ({each.documents:,})" for each in theme.statements)
    return cells


def _changes(sheet: Sheet, summary: Summary) -> list[str]:
    rows = [
        {
            "change": theme.trend.direction,
            "since": theme.trend.since,
            "before": f"{theme.trend.before:.1%}",
            "after": f"{theme.trend.after:.1%}",
            "over time": _bars(summary, theme),
            sheet.noun: theme.label,
        }
        for theme in summary.trends
        if theme.trend
    ]
    return list(_aligned(rows))


def _bars(summary: Summary, theme: Theme) -> str:
    """Its share in each period, with a space for a period with too few documents."""
    shares = drawn_shares(theme.counts, summary.periods.values())[-MOST_BARS:]
    step = max(filter(None, shares), default=1) / (len(BARS) - 1.001)
    return "".join(" " if share is None else BARS[math.ceil(share / step)] for share in shares)


def _aligned(rows: list[dict[str, str]]) -> Iterator[str]:
    """Figures to the right and words to the left, under their names. A column without a value is left out."""
    names = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    words = {
        "keyphrase",
        "aspect",
        "topic",
        "examples",
        "statements",
        "phrases",
        "change",
        "period",
        "over time",
    }
    table = [names, *([row[name] if name == "over time" else one_line(row[name]) for name in names] for row in rows)]
    widths = [min(max(map(len, column)), LABEL_WIDTH) for column in zip(*table, strict=True)]
    for cells in table if rows else ():
        padded = (
            f"{cell:{'<' if name in words else '>'}{width}}"
            for name, cell, width in zip(names, cells, widths, strict=True)
        )
        yield f"  {'  '.join(padded)}".rstrip()
