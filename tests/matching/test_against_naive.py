import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import Forest, compile_pattern
from masc_dsl.patterns import evaluator, paths, steps
from masc_dsl.patterns.parsing import parse_pattern
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.trees import columns
from masc_dsl.trees.penn import read_penn
from matching import naive
from matching.random_cases import Patterns, sentence

TREES = [sentence(random.Random(seed)) for seed in range(60)]
RANDOMS = st.randoms(use_true_random=True)


def found(pattern, trees, each_optional=True):
    matches = compile_pattern(str(pattern), pattern.on, each_optional).find(trees)
    return [(match.tree, match.node, frozenset(match.names.items())) for match in matches]


@pytest.mark.parametrize("on", ["tree", "deps"])
@settings(max_examples=250)
@given(RANDOMS)
def test_a_pattern_has_the_naive_roots_and_bindings(on, random):
    pattern, trees = Patterns(random).node(on), random.sample(TREES, 4)
    expected, matches = naive.find(pattern, trees), found(pattern, trees)
    assert set(matches) == expected, str(pattern)
    assert len(matches) == len(expected)
    assert [match[:2] for match in matches] == sorted(match[:2] for match in matches)
    assert compile_pattern(str(pattern), on, True).count(trees) == len({match[:2] for match in expected})


@pytest.mark.parametrize("on", ["tree", "deps", "brackets"])
@settings(max_examples=200)
@given(RANDOMS)
def test_the_methods_for_large_forests_agree_too(on, random):
    trees = random.sample(TREES, 4)
    maker = Patterns(random, with_words=on != "brackets")
    patterns = [maker.anew().node("deps" if on == "deps" else "tree") for _ in range(2)]
    forest = read_penn("".join(tree.penn() for tree in trees))[0] if on == "brackets" else Forest.of(trees)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluator, "_MANY", 0)
        patch.setattr(evaluator, "_WORTH_AGREEING", 0)
        patch.setattr(steps, "_SMALL", random.choice((-(10**6), 0)))
        patch.setattr(paths, "_LARGE", 0)
        patch.setattr(paths, "_SPARSE", random.choice((0, 10)))
        patch.setattr(steps, "_FEW", random.choice((0, 10**6)))
        patch.setattr(columns, "_LONG_COLUMN", 0)
        patch.setattr(paths, "_DENSE", random.choice((0, 10**6)))
        for pattern in patterns:  # the second may use answers that the first left
            assert set(found(pattern, forest)) == naive.find(pattern, trees), str(pattern)


@pytest.mark.parametrize("on", ["tree", "deps"])
@settings(max_examples=100)
@given(RANDOMS)
def test_count_and_find_agree_when_optionals_bind_their_first_candidate(on, random):
    pattern, trees = Patterns(random).node(on), random.sample(TREES, 8)
    roots = {match[:2] for match in found(pattern, trees, each_optional=False)}
    assert compile_pattern(str(pattern), on).count(trees) == len(roots), str(pattern)


@settings(max_examples=50)
@given(RANDOMS)
def test_an_optional_group_binds_each_candidate_even_in_grep(random):
    relations = [naive.Relation(random.choice(list(naive.TREGEX)), naive.Node("tree", name=name)) for name in "ab"]
    pattern = naive.Node("tree", constraint=naive.Group("?", tuple(relations)))
    trees = random.sample(TREES, 2)
    assert set(found(pattern, trees, each_optional=False)) == naive.find(pattern, trees), str(pattern)


@settings(max_examples=250)
@given(RANDOMS)
def test_clauses_join_on_their_names_across_both_trees(random):
    maker, trees = Patterns(random), random.sample(TREES, 3)
    clauses = [maker.node(random.choice(("tree", "deps")), 1, reuse=0.5) for _ in range(random.randint(1, 3))]
    unless = [maker.node(random.choice(("tree", "deps")), 1, reuse=0.6)] * random.randint(0, 1)
    query = RuleQuery(*([parse_pattern(str(each), each.on) for each in some] for some in (clauses, unless)))
    bindings = query.bindings(Forest.of(trees))
    lines = {("tree", name): line for name, line in bindings.nodes.items()}
    lines |= {("deps", name): line for name, line in bindings.words.items()}
    matches = {
        (tree, frozenset((slot, line[row]) for slot, line in lines.items() if line[row] >= 0))
        for row, tree in enumerate(bindings.tree)
    }
    assert matches == naive.join(clauses, unless, trees), f"{[*map(str, clauses)]} unless {[*map(str, unless)]}"


@pytest.mark.parametrize(
    ("on", "symbol"),
    [(on, symbol) for on, relations in naive.RELATIONS.items() for symbol in relations if symbol != ":"],
)
def test_each_relation_holds_between_the_same_pairs(on, symbol):
    pattern = naive.Node(on, constraint=naive.Relation(symbol, naive.Node(on, name="b")))
    expected = naive.find(pattern, TREES[:12])
    assert expected
    assert set(found(pattern, TREES[:12])) == expected


def test_a_search_too_large_to_hold_at_once_is_done_in_parts(monkeypatch):
    pattern = naive.Node("tree", constraint=naive.Relation("..", naive.Node("tree", name="later")))
    whole = found(pattern, TREES)
    monkeypatch.setattr(paths, "MAX_BINDINGS", 200)
    assert found(pattern, TREES) == whole
    assert len(whole) > 2000
