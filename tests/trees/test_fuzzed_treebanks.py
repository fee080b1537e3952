import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import Forest, compile_pattern
from masc_dsl.trees.conllu import read_conllu
from masc_dsl.trees.penn import read_penn
from matching.random_cases import sentence
from mutation import mutated

PIECES = (
    *"() \n\t#_-.|=\\0129é\x00\x85\xa0\u2028\ud800",
    *("()", "\n(", "\n\n", "(ROOT ", "(-NONE- *)", "*x*", "\t_", "9999999999", "SpacesAfter=\\", "SpaceAfter=No"),
    *("\n1-2" + "\t_" * 9, "\n1.1" + "\t_" * 9, "\n2-1" + "\t_" * 9, "\n1-99" + "\t_" * 9, "a very long word"),
)
FORMATS = {
    "tree": (read_penn, lambda tree: tree.penn() + "\n", "__ <<# (__{word:/.*/} . __=x) !<-2 NP"),
    "deps": (read_conllu, lambda tree: tree.conllu(), "{after:/ /;length:>1} >>~r ({Number!:Sing} $-- {}=x)"),
}


def read_what_is_sound(text, on):
    read, write, pattern = FORMATS[on]
    forest, faults = read(text)
    trees = list(forest)
    assert all(1 <= fault.line <= text.count("\n") + 1 for fault in faults)
    again, faults = read("".join(map(write, trees)))
    assert not faults
    assert list(map(write, again)) == list(map(write, trees))
    if all(tree.labels or tree.scheme for tree in trees):
        pattern = compile_pattern(pattern, on)
        assert [match[:3] for match in pattern.find(forest)] == [match[:3] for match in pattern.find(Forest.of(trees))]
    assert all(tree._repr_html_() for tree in trees)


def damaged(random, on):
    return mutated(random, "".join(FORMATS[on][1](sentence(random)) for _ in range(2)), PIECES)


@pytest.mark.parametrize("on", FORMATS)
@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_what_is_read_of_a_damaged_file_can_be_searched_written_and_read_again(on, random):
    read_what_is_sound(damaged(random, on), on)
