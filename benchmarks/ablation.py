"""What each of NeighborRank's two neighbourhoods adds, at each threshold, under Liang and Zaki's protocol.

    python -m benchmarks.ablation DATA [--vectors FILE] [--plot docs/images/ablation.png]

It prints the gain of each at the paper's threshold with its interval, and draws all thresholds.
"""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.liang_zaki import Task, arguments, print_row, run, tasks
from keyrank import NeighborRank
from keyrank.evaluation import Evaluation, compare

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
USUAL = 0.7
PLAIN, UNIFORM = "no neighbours, restart by position", "no neighbours, uniform restart"
# Whether each uses t1 and t2, and its colour and marker.
VARIANTS = {
    "in the edges (t1)": (True, False, "#0072b2", "o"),
    "in the restart (t2)": (False, True, "#e69f00", "s"),
    "in both": (True, True, "#009e73", "^"),
}

Results = dict[tuple[str, float | None], Evaluation]


def measure(task: Task, vectors: Path | None) -> Results:
    rankers: dict[tuple[str, float | None], NeighborRank] = {
        (UNIFORM, None): NeighborRank(t1=None, t2=None),
        (PLAIN, None): NeighborRank(t1=None, t2=1),
    }
    for name, (in_edges, in_restart, *_) in VARIANTS.items():
        for t in THRESHOLDS:
            rankers[name, t] = NeighborRank(t1=t if in_edges else None, t2=t if in_restart else 1)
    return {key: run(ranker, task, vectors) for key, ranker in rankers.items()}


def print_gains(results: dict[str, Results]) -> None:
    print_row("F, and its gain with a 95% interval", *results)
    print("|---|--:|--:|--:|")
    print_row(PLAIN, *(f"{100 * each[PLAIN, None].micro.f1:.1f}" for each in results.values()))
    for name, t in [(UNIFORM, None), *((name, USUAL) for name in VARIANTS)]:
        gains = [compare(each[name, t], each[PLAIN, None]) for each in results.values()]
        cells = [f"{100 * value:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})" for value, low, high in gains]
        print_row(name if t is None else f"neighbours {name}, at {t}", *cells)


def draw(results: dict[str, Results], path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True)
    for panel, (title, each) in zip(panels, results.items(), strict=True):
        for name, (*_, colour, marker) in VARIANTS.items():
            scores = [100 * each[name, t].micro.f1 for t in THRESHOLDS]
            panel.plot(THRESHOLDS, scores, color=colour, marker=marker, markersize=4, label=f"neighbours {name}")
        for name, style in ((PLAIN, "--"), (UNIFORM, ":")):
            panel.axhline(100 * each[name, None].micro.f1, color="#444444", linestyle=style, linewidth=1, label=name)
        panel.set(title=title, xlabel="cosine threshold", xticks=THRESHOLDS)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("F-score (%)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata={"Software": None})


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/ablation.png"))
    options = parser.parse_args()
    results = {task.name: measure(task, options.vectors) for task in tasks(options.data)}
    print_gains(results)
    draw(results, options.plot)


if __name__ == "__main__":
    main()
