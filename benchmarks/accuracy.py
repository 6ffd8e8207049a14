"""F1@10 of every method and peer on the test sets, and the README's plot: python -m benchmarks.accuracy DATA

The slow peers take over an hour, so the peers' results are kept in build/peers. Delete it to run them again.
"""

import argparse
import functools
import json
import os
import statistics
import time
from pathlib import Path

os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import keyrank
from benchmarks.peers import FAST, SLOW, Peer
from keyrank.rankers.registry import METHODS

ROOT = Path(__file__).parent.parent
SETS = {
    "phrases": ["inspec", "duc2001", "semeval2010", "nus", "sel_wikinews", "openstax", "skillspan_jobs"],
    "tags": ["kdd", "pubmed_schutz", "kpbiomed", "papyrus_en", "se_cooking", "se_travel", "citeulike180"],
}
"""By the style that their keyphrases are in."""
PLOTTED = SETS["phrases"][:4]
OURS = {name: {"method": name} for name in METHODS}
OURS |= {f"{name}, tags": {"method": name, "style": "tags"} for name in ("fusion", "fusion-open")}
PEERS = FAST | SLOW


def method(name: str) -> Peer:
    """Only the methods that cannot do without it are fitted, on the set itself."""

    def phrases(texts: list[str]) -> list[list[str]]:
        extractor = keyrank.Extractor(**OURS[name])
        extractor = extractor.fit(texts) if extractor.needs_fit else extractor
        return [[phrase.text for phrase in found] for found in extractor.extract_many(texts)]

    return phrases


@functools.cache
def ready(name: str, warm_up: tuple[str, ...]) -> Peer:
    extractor = PEERS[name]() if name in PEERS else method(name)
    extractor(list(warm_up))
    return extractor


def run(name: str, data_set: str, texts: list[str], warm_up: tuple[str, ...]) -> dict:
    path = ROOT / "build" / "peers" / f"{name} {data_set}.json"
    if path.exists():
        return json.loads(path.read_text())
    extractor = ready(name, warm_up)
    started = time.process_time()
    result = {"phrases": extractor(texts), "seconds": time.process_time() - started}
    if name in PEERS:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(result))
    return result


def plot(points: dict[str, tuple[float, float]], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for name, (speed, f1) in points.items():
        is_ours, is_default = name in OURS, name == "fusion"
        colour = "#0b5cad" if is_ours else "#6b6b6b"
        axes.scatter(speed, f1, s=110 if is_default else 40, color=colour, marker="o" if is_ours else "s", zorder=2)
        label, side = ("keyrank (default)" if is_default else name), -1 if is_ours else 1
        style = {"color": colour, "weight": "bold" if is_default else "normal", "ha": "right" if is_ours else "left"}
        axes.annotate(label, (speed, f1), (9 * side, 0), textcoords="offset points", va="center", **style)
    axes.set(xscale="log", ylim=(0, 40), xlabel="Words a second, one thread", ylabel="F1@10, mean of four test sets")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6", zorder=0)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these methods and peers")
    parser.add_argument("--plot", action="store_true", help="draw the plot with --only too")
    args = parser.parse_args()
    folder = args.data / "keyphrases"
    sets = {name: keyrank.read_labelled(folder / f"{name}.test.jsonl.gz") for names in SETS.values() for name in names}
    warm_up = tuple(d.text for d in keyrank.read_labelled(folder / "inspec.train.jsonl.gz")[:50])
    words = sum(len(document.text.split()) for name in PLOTTED for document in sets[name])

    f1, points = {}, {}
    for name in args.only or [*OURS, *PEERS]:
        results = {each: run(name, each, [document.text for document in sets[each]], warm_up) for each in sets}
        f1[name] = {each: 100 * keyrank.evaluate(sets[each], results[each]["phrases"]).micro.f1 for each in sets}
        seconds = sum(results[each]["seconds"] for each in PLOTTED)
        points[name] = words / seconds, statistics.mean(f1[name][each] for each in PLOTTED)
    for names in SETS.values():
        print("\n| | " + " | ".join(names) + " | Mean |\n|---|" + "--:|" * (len(names) + 1))
        for name, figures in f1.items():
            values = [figures[each] for each in names]
            cells = [f"{value:.1f}" for value in [*values, statistics.mean(values)]]
            print(f"| {f'`{name}`' if name in OURS else name} | " + " | ".join(cells) + " |")
    print("\nMean of the plotted sets:", ", ".join(f"{name} {mean:.2f}" for name, (_, mean) in points.items()))
    drawn = [name for name in ("fusion", "neighborrank", "positionrank", *PEERS) if name in points]
    if not args.only or args.plot:
        plot({name: points[name] for name in drawn}, ROOT / "docs" / "images" / "accuracy.png")


if __name__ == "__main__":
    main()
