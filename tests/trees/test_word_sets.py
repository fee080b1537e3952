import doctest

from hypothesis import given
from hypothesis import strategies as st

from masc_dsl.trees import word_sets
from masc_dsl.trees.word_sets import WordSet

words = st.integers(0, 130)
sets = st.frozensets(words)


def test_the_example_of_the_module_holds():
    results = doctest.testmod(word_sets)
    assert results.attempted and not results.failed


@given(sets, sets, words)
def test_it_behaves_as_a_set_does(one, other, word):
    left, right = WordSet.of(*one), WordSet.of(*other)
    assert list(left) == sorted(one) and len(left) == len(one) and bool(left) == bool(one)
    assert [set(left | right), set(left & right), set(left - right)] == [one | other, one & other, one - other]
    assert (left.overlaps(right), left.issubset(right), word in left) == (bool(one & other), one <= other, word in one)
    assert (set(left.plus(word)), set(left.minus(word))) == (one | {word}, one - {word})
    assert [*left.before(word), *left.after(word)] == sorted(one - {word})
    assert (left.first, left.last) == (min(one, default=-1), max(one, default=-1))
    assert WordSet.union(WordSet.span(*run) for run in left.runs()) == left
