"""The Kemeny-Young order of several ranked lists: the one that disagrees with them on the fewest pairs.

The items fall into groups that the best order never mixes. Dynamic programming over the sets that can begin a best
order solves most groups, and an integer programme takes the others.
"""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, put, slots_for
from keyrank.records import Array, Hashes, Ints

ABSENT = 1 << 30
"""The rank of an item that a list lacks."""
LARGEST_GROUP, FEWEST_STATES, MOST_STATES = 62, 128, 8192


class States(NamedTuple):
    """Each is a set of items as bits, and the cheapest way found to put them first."""

    items: Array
    cost: Array
    before: Ints
    last: Ints
    table: Hashes


def consensus(offsets: Ints, ranks: Ints) -> tuple[Ints, Ints]:
    """Each document's listed items, best first, with their offsets. `ranks` has a row for each item.

    Of equally good orders, it takes one that is nearest the Borda count's.
    """
    edges, order, unsolved = _search_all(offsets, ranks, MOST_STATES)
    for start in np.flatnonzero(unsolved):
        from keyrank.graph.programme import best_order

        group = order[start : start + unsolved[start]]
        group[:] = group[best_order(margins(ranks, group))]
    return edges, order


@kernel
def margins(ranks: Ints, items: Ints) -> Array:
    """How many more lists put one item before another. One list outweighs the order of `items`, which breaks ties."""
    margin, weight = np.zeros((len(items), len(items)), np.int64), len(items) ** 2
    for i in range(len(items)):
        for j in range(i):
            lead = 0
            for voter in range(ranks.shape[1]):
                lead += np.sign(ranks[items[j], voter] - ranks[items[i], voter])
            margin[i, j], margin[j, i] = lead * weight - 1, 1 - lead * weight
    return margin


@kernel
def _search_all(offsets: Ints, ranks: Ints, most_states: int) -> tuple[Ints, Ints, Ints]:
    """Also gives, at the start of each group that is still in the Borda count's order, its size."""
    edges, order, unsolved = (
        np.zeros(len(offsets), np.int32),
        np.empty(len(ranks), np.int32),
        np.zeros(len(ranks), np.int32),
    )
    numbers, links = np.empty((2, most_states), np.int64), np.empty((2, most_states), np.int32)
    states = States(numbers[0], numbers[1], links[0], links[1], np.empty((slots_for(most_states + 1), 2), np.uint64))
    for document in range(len(offsets) - 1):
        count = first = edges[document]
        for item in range(offsets[document], offsets[document + 1]):
            order[count] = item
            count += _is_listed(ranks[item])
        edges[document + 1], items = count, order[first:count]
        _sort_by_rows(items, margins(ranks, items), False)
        by_borda = items.copy()
        losses, start, total = _sort_by_rows(items, margins(ranks, items), True), 0, 0
        for end in range(1, len(items) + 1):
            total += losses[end - 1]
            if total == end * (end - 1) // 2:  # So far the items lose only to each other.
                group = items[start:end]
                if len(group) > 1 and not _search_group(ranks, _in_order_of(group, by_borda), states):
                    unsolved[first + start] = len(group)
                start = end
    return edges, order[: edges[-1]], unsolved


@inner
def _is_listed(ranks: Ints) -> bool:
    is_listed = False
    for rank in ranks:
        is_listed |= rank != ABSENT
    return is_listed


@kernel
def _sort_by_rows(items: Ints, margin: Array, by_losses: bool) -> Array:
    """Sort by fewest losses, or else by highest Borda count, and give the sorted keys."""
    keys = np.zeros(len(items), np.int64)
    for i in range(len(items)):
        key, item, place = 0, items[i], i
        for j in range(len(items)):
            key += margin[i, j] < 0 if by_losses else np.sign(j - i) - margin[i, j]
        while place > 0 and keys[place - 1] > key:
            keys[place], items[place], place = keys[place - 1], items[place - 1], place - 1
        keys[place], items[place] = key, item
    return keys


@kernel
def _in_order_of(group: Ints, ordered: Ints) -> Ints:
    members, count = group.copy(), 0
    for item in ordered:
        for member in members:
            if member == item:
                group[count], count = item, count + 1
    return group


@kernel
def _search_group(ranks: Ints, group: Ints, states: States) -> bool:
    """Put a group in its best order, unless it has too many states."""
    if len(group) > LARGEST_GROUP:
        return False
    margin, ahead, items, room = margins(ranks, group), np.zeros(len(group), np.int64), group.copy(), FEWEST_STATES
    for i in range(len(group)):
        for j in range(i):  # An item that no list puts behind another goes before it.
            is_ahead = True
            for voter in range(ranks.shape[1]):
                is_ahead &= ranks[group[j], voter] <= ranks[group[i], voter]
            ahead[i] |= np.int64(is_ahead) << j
    state = -1
    while state < 0 and room <= len(states.items):
        state, room = _search(margin, ahead, states, room), 8 * room
    for place in range(len(group) - 1 if state > 0 else -1, -1, -1):
        group[place], state = items[states.last[state]], states.before[state]
    return state == 0


@inner
def _search(margin: Array, ahead: Array, states: States, room: int) -> int:
    """The state of all items, or -1 if there is no room for it. A set's states all come before the next size's."""
    table, count, state = states.table[: slots_for(room + 1)], 1, 0
    for slot in range(len(table)):
        table[slot, 1] = EMPTY
    states.items[0] = states.cost[0] = 0
    while state < count:
        placed = states.items[state]
        for item in range(len(margin)):
            if placed >> item & 1 or ahead[item] & ~placed or _is_better_earlier(margin[item], states, state):
                continue
            lead = cost = 0
            for other in range(len(margin)):
                own = margin[item, other] * (~placed >> other & 1)
                lead, cost = lead + own, cost - min(own, 0)
            if lead < 0:  # It would be better last.
                continue
            after = put(table, np.uint64(placed | 1 << item), count)
            if after == room:
                return -1
            if after == count or states.cost[state] + cost < states.cost[after]:
                states.items[after], states.cost[after] = placed | 1 << item, states.cost[state] + cost
                states.before[after], states.last[after] = state, item
            count += after == count
        state += 1
    return count - 1


@inner
def _is_better_earlier(margins: Array, states: States, state: int) -> bool:
    gain = 0
    while state > 0 and gain <= 0:
        gain, state = gain + margins[states.last[state]], states.before[state]
    return gain > 0
