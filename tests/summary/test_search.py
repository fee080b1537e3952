from itertools import combinations

import numpy as np

from masc_engine.selection.coverage.search import Problem, solve

CANDIDATES = 10


def random_problem(seed):
    random = np.random.default_rng(seed)
    lengths = random.integers(3, 12, CANDIDATES)
    families = random.integers(0, 7, CANDIDATES)
    candidate = np.repeat(np.arange(CANDIDATES), lengths)
    weights = random.random((25, 1)) * [1, 0.3, 0.1]
    concept = random.integers(0, len(weights), len(candidate))
    bonuses = random.normal(0, 0.2, CANDIDATES)
    return Problem(candidate, concept, weights, bonuses, lengths, 25, lambda at: families == families[at])


def is_feasible(problem, chosen):
    clash = any(problem.clashes(one)[other] for one, other in combinations(chosen, 2))
    return problem.lengths[chosen].sum() <= problem.limit and not clash


def test_the_search_comes_close_to_trying_everything():
    shares = []
    for problem in map(random_problem, range(25)):
        chosen = solve(problem, np.ones(CANDIDATES, bool))
        assert is_feasible(problem, chosen)
        subsets = (list(each) for size in range(1, 7) for each in combinations(range(CANDIDATES), size))
        shares.append(problem.value(chosen) / max(problem.value(s) for s in subsets if is_feasible(problem, s)))
    assert min(shares) > 0.93
    assert np.mean(shares) > 0.99


def test_a_gain_is_the_change_in_value():
    problem = random_problem(0)
    expected = [problem.value([0, 1, at]) - problem.value([0, 1]) for at in range(2, CANDIDATES)]
    assert np.allclose(problem.gains([0, 1])[2:], expected)
