"""A summary as a picture: bars of the phrases, a panel for each group, or lines over time."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any, BinaryIO

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from keyrank.collection.records import Summary, Theme
from keyrank.collection.trends import drawn_shares
from keyrank.io.summaries import Sheet, group_name
from keyrank.io.terminal import one_line

MOST_BARS, MOST_LINES, MOST_PANELS = 40, 8, 12
BLUE, RED, GREY = "#3f6fd8", "#d1493f", "#b7bcc6"
STYLE: Any = {
    "text.parse_math": False,  # Users' dollar signs stay text.
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "keyrank",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "legend.frameon": False,
}


def write(sheet: Sheet, stream: BinaryIO, name: str) -> None:
    summary = sheet.summary
    with matplotlib.rc_context(STYLE):
        if summary.periods:
            figure = Figure((10, 5), layout="constrained")
            _draw_lines(figure.subplots(), summary, sheet.noun)
        else:
            largest = sorted(sheet.groups(), key=lambda pair: -pair[1].documents)[:MOST_PANELS]
            panels = [(f"{sheet.by}: {group_name(key)}", own) for key, own in sheet.groups() if (key, own) in largest]
            panels = panels or [(f"Leading {sheet.noun}s", summary)]
            heights = [1 + 0.26 * min(len(part.phrases), MOST_BARS) for _, part in panels]
            figure = Figure((9, sum(heights)), layout="constrained")
            column = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
            for axes, (title, part) in zip(column, panels, strict=True):
                _draw_bars(axes, part.phrases[:MOST_BARS], f"{_short(title)} ({part.documents:,} documents)")
        figure.savefig(stream, format=name, dpi=150, metadata={"Date": None} if name == "svg" else None)


def _short(label: str) -> str:
    return one_line(label)[:60] if " " not in label else shorten(one_line(label), 50, placeholder="…")


def _draw_bars(axes: Any, themes: Sequence[Theme], title: str) -> None:
    places, shares = range(len(themes)), [theme.share for theme in themes]
    if themes and themes[0].share_elsewhere is not None:
        axes.barh([place - 0.15 for place in places], shares, 0.5, color=BLUE, label="here")
        axes.barh(
            [place + 0.25 for place in places], [t.share_elsewhere for t in themes], 0.25, color=GREY, label="elsewhere"
        )
        axes.legend(loc="lower right")
    elif themes and themes[0].positive is not None:
        negative = [(theme.negative or 0) * theme.share / theme.documents for theme in themes]
        positive = [(theme.positive or 0) * theme.share / theme.documents for theme in themes]
        axes.barh(places, negative, color=RED, label="complain")
        axes.barh(places, positive, left=negative, color=BLUE, label="praise")
        axes.legend(loc="lower right")
    else:
        axes.barh(places, shares, color=BLUE)
    axes.set_yticks(places, [_short(theme.label) for theme in themes])
    axes.set(title=title, xlabel="share of documents", ylim=(max(len(themes), 1) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_lines(axes: Any, summary: Summary, noun: str) -> None:
    themes = list({theme.key: theme for theme in (*summary.trends, *summary.phrases)}.values())[:MOST_LINES]
    names, lines = list(summary.periods), []
    for theme in themes:
        shares = drawn_shares(theme.counts, summary.periods.values())
        lines += axes.plot(shares, marker="o", markersize=3, linewidth=2.2 if theme.trend else 1)
    labels = [_short(theme.label) + (f" ({theme.trend.direction})" if theme.trend else "") for theme in themes]
    axes.legend(lines, labels, loc="upper left", bbox_to_anchor=(1, 1))
    axes.set(title=f"{noun.capitalize()}s over time", ylabel="share of documents", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.xaxis.set_major_formatter(lambda place, _: names[int(place)] if 0 <= place < len(names) else "")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
