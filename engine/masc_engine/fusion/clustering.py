"""The paper's clustering: one greedy pass, seeded by cliques, in which a unit may join several groups."""

from collections import Counter
from collections.abc import Iterable

_JOINING = 0.5  # of a group's members, that a unit must be similar to
_ENOUGH = 5  # members; the index offers a unit only its nearest, so it cannot be linked to half of a large group
_LARGEST_SEED = 8


def cluster(similar: Iterable[tuple[int, int, float]]) -> list[list[int]]:
    """From the similar pairs, each with its strength, to groups; the one with the strongest seed first."""
    edges = sorted(similar, key=lambda edge: (-edge[2], edge[:2]))
    links: dict[int, dict[int, float]] = {}
    for one, other, strength in edges:
        links.setdefault(one, {})[other] = links.setdefault(other, {})[one] = strength
    groups: list[list[int]] = []
    placed: set[int] = set()
    for one, other, _ in edges:
        if one not in placed and other not in placed:
            groups.append(_grown(_clique(one, other, links), links))
            placed.update(groups[-1])
    return groups


def _clique(one: int, other: int, links: dict[int, dict[int, float]]) -> list[int]:
    members, common = [one, other], links[one].keys() & links[other].keys()
    while common and len(members) < _LARGEST_SEED:
        members.append(max(sorted(common), key=lambda unit: sum(links[unit][member] for member in members)))
        common &= links[members[-1]].keys()
    return members


def _grown(seed: list[int], links: dict[int, dict[int, float]]) -> list[int]:
    votes = Counter(unit for member in seed for unit in links[member] if unit not in seed)
    joining = (unit for unit, count in votes.items() if count >= min(_JOINING * len(seed), _ENOUGH))
    return sorted([*seed, *joining])
