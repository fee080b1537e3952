import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import Forest, RuleError, Tree, compile_pattern
from matching.random_cases import Patterns, sentence
from mutation import mutated

TREES = [*(sentence(random.Random(seed)) for seed in range(6)), Tree("", (), ("ROOT",), (-1,), "ud")]
PIECES = (
    *"()[]{}/\\|&!?@#%=~<>$.,:;+-*^` \n\t0199é“\x00\ud800",
    *("<...", "::", "uniq", "n0", "#1%x", "#0%x", "%list", "__", "_ROOT_", "999999999", "(?i)", "(?<", "\\p{", "\\Q"),
    *("{1,", "was:", "idx:", "length:>", "morphofeatures:{", "before:", "{$}", "{#}", "<+(", "0,0", "(?x)", "(?r)"),
)


def search_or_refuse(text, on):
    try:
        pattern = compile_pattern(text, on)
        for trees in TREES, TREES[-1:], []:
            roots = {match[:2] for match in pattern.find(trees)}
            assert pattern.count(trees) == len(roots)
            assert bool(pattern.query.bindings(Forest.of(trees))) == bool(roots)
    except RuleError as error:
        (diagnostic,) = error.diagnostics
        assert 1 <= diagnostic.place.column <= len(diagnostic.source_line) + 1


@pytest.mark.parametrize("on", ["tree", "deps"])
@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_a_damaged_pattern_is_run_or_refused_at_a_place(on, random):
    search_or_refuse(mutated(random, str(Patterns(random).node(on, 1)), PIECES), on)
