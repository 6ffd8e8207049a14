from itertools import combinations, permutations

import numpy as np
import pytest
from ranker_oracles import TEXTS, consensus, extracted, invented
from scipy import optimize

import keyrank
from keyrank.graph import consensus as consensus_module
from keyrank.graph import programme
from keyrank.rankers.interleave import Interleave
from keyrank.rankers.kemeny import Kemeny

LONG = [*TEXTS, invented(1, 40), invented(2, 40)]


def lists_of(methods, depth, **options):
    results = [extracted(method, LONG, top_k=depth, **options) for method in methods]
    return [[list(found) for found in lists] for lists in zip(*results, strict=True)]


def is_fragment(phrase, others):
    return any(phrase in other.split() and phrase != other for other in others)


def algorithm_2(first, second, rounds):
    out = []
    for rank in range(rounds):
        for own, other in ((first, second), (second, first)):
            if rank < len(own) and own[rank] in other and own[rank] not in out:
                out += [] if is_fragment(own[rank], first + second) else [own[rank]]
    return out


@pytest.mark.parametrize("stop", [False, True])
def test_interleave_is_algorithm_2(stop):
    found = extracted(Interleave(["neighborrank", "tfidf"], stop_at_top_k=stop), LONG, top_k=8)
    expected = [algorithm_2(*lists, 8 if stop else 25)[:8] for lists in lists_of(["neighborrank", "tfidf"], 25)]
    assert [list(each) for each in found] == expected


def test_the_named_ensembles_are_the_papers():
    assert keyrank.Extractor(method="neighborrank-tfidf").pipeline.ranker == Interleave(["neighborrank", "tfidf"])
    rankers = [keyrank.NeighborRank(), keyrank.TfIdf(), keyrank.PositionRank()]
    assert keyrank.Extractor(method="neighborrank-kemeny").pipeline.ranker == Kemeny(rankers)


def test_the_papers_preset_drops_words_of_longer_phrases_among_the_best_25():
    for plain, found in zip(extracted("tfidf", LONG), extracted("tfidf", LONG, preset="paper"), strict=True):
        assert list(found) == [phrase for phrase in plain if not is_fragment(phrase, list(plain)[:25])]


def disagreements(order, lists):
    ranks = [{item: rank for rank, item in enumerate(listed)} for listed in lists]
    return sum(rank.get(a, np.inf) > rank.get(b, np.inf) for a, b in combinations(order, 2) for rank in ranks)


def fewest_disagreements(items, lists):
    """By the whole integer programme at once, in its other form: a variable for each ordered pair."""
    column = {pair: number for number, pair in enumerate(permutations(items, 2))}
    groups = [[(a, b), (b, a)] for a, b in combinations(items, 2)]
    groups += [[(a, b), (b, c), (c, a)] for a, b, c in permutations(items, 3) if a < min(b, c)]
    matrix = np.zeros((len(groups), len(column)))
    for row, group in zip(matrix, groups, strict=True):
        row[[column[pair] for pair in group]] = 1
    constraints = optimize.LinearConstraint(matrix, 1, [len(group) - 1 for group in groups])
    costs = [disagreements(pair, lists) for pair in column]
    return round(optimize.milp(costs, constraints=constraints, integrality=1, bounds=(0, 1)).fun)


def test_the_consensus_agrees_with_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(80):
        lists = [rng.permutation(6)[: rng.integers(7)].astype(np.int32) for _ in range(rng.integers(1, 6))]
        items, order = sorted(set(np.concatenate(lists).tolist())), consensus(lists).tolist()
        assert sorted(order) == items
        assert disagreements(order, lists) == min(disagreements(each, lists) for each in permutations(items))


def test_the_consensus_where_fractions_would_do_better_than_any_order(monkeypatch):
    # The 3-fence. Each of its arcs wins by two votes, from a pair of lists that cancel on everything else.
    lists = []
    for a, b in [(i, 3 + j) if i == j else (3 + j, i) for i in range(3) for j in range(3)]:
        rest = [item for item in range(6) if item not in (a, b)]
        lists += [np.array([a, b, *rest], np.int32), np.array([*rest[::-1], a, b], np.int32)]
    monkeypatch.setattr(consensus_module, "MOST_STATES", 1)
    monkeypatch.delattr(programme, "_improve")
    assert disagreements(consensus(lists), lists) == min(disagreements(each, lists) for each in permutations(range(6)))


@pytest.mark.parametrize("states", [1, consensus_module.MOST_STATES])
def test_the_consensus_of_larger_lists_is_optimal(monkeypatch, states):
    monkeypatch.setattr(consensus_module, "MOST_STATES", states)
    rng = np.random.default_rng(1)
    for _ in range(5):
        lists = [rng.permutation(16)[:13].astype(np.int32) for _ in range(3)]
        order = consensus(lists).tolist()
        assert disagreements(order, lists) == fewest_disagreements(order, lists)


@pytest.mark.parametrize("limit", ["LARGEST_PROGRAMME", "MOST_CONSTRAINTS"])
def test_past_a_limit_no_single_move_improves_the_order(monkeypatch, limit):
    monkeypatch.setattr(consensus_module, "MOST_STATES", 1)
    monkeypatch.setattr(programme, limit, 0)
    rng = np.random.default_rng(2)
    lists = [rng.permutation(14).astype(np.int32) for _ in range(3)]
    order = consensus(lists).tolist()
    assert sorted(order) == list(range(14))
    for source, target in permutations(range(14), 2):
        moved = order.copy()
        moved.insert(target, moved.pop(source))
        assert disagreements(moved, lists) >= disagreements(order, lists)


def test_kemeny_puts_the_best_order_first_and_the_unlisted_phrases_after_it():
    methods = ["neighborrank", "tfidf", "positionrank"]
    results = zip(extracted(Kemeny(methods, depth=2), LONG), extracted(methods[0], LONG), strict=True)
    for (found, first), lists in zip(results, lists_of(methods, 2), strict=True):
        listed = {phrase for each in lists for phrase in each}
        best = min(disagreements(order, lists) for order in permutations(listed))
        assert disagreements(list(found)[: len(listed)], lists) == best
        assert list(found)[len(listed) :] == [phrase for phrase in first if phrase not in listed]


class Latest:
    def score(self, batch):
        return np.arange(1, len(batch.eligible) + 1)


@pytest.mark.parametrize("combine", [Interleave, Kemeny])
def test_a_combination_takes_any_rankers_and_passes_their_needs_on(combine):
    assert list(extracted(combine([Latest()]), ["The pump is in the garden."])[0]) == ["garden", "pump"]
    assert list(extracted(combine(["tfidf", "rake"]), ["Bees make honey."])[0]) == ["bee make honey"]
    nested = keyrank.Extractor(method=combine([combine(["collabrank"]), "tfidf"]), preset="paper")
    assert nested.needs_fit
    assert nested.fit(TEXTS).extract(TEXTS[-1])


@pytest.mark.parametrize(
    ("rankers", "message"),
    [("tfidf", "must be a list"), ([], "number of rankers"), ([keyrank.TfIdf], "ranker object"), (["tfid"], "'tfidf'")],
)
def test_bad_rankers(rankers, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Kemeny(rankers)
