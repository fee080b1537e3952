"""The quick ways to read and test a column give what the plain ways give."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import Forest
from masc_dsl.patterns.affixes import affixes
from masc_dsl.patterns.regexes import matching_values
from masc_dsl.trees import cells
from masc_dsl.trees.columns import ColumnVocabulary, offsets
from masc_dsl.trees.penn import read_penn

PIECES = [
    "a",
    "b",
    "A",
    "-",
    "[ab]",
    "[A-Z]",
    "[.?]",
    r"\.",
    r"\|",
    ".*",
    "^",
    "$",
    "|",
    "(a|b)",
    "(a|)",
    "(^a|b$)",
    "(.*a)",
]
VALUES = ["", "a", "b", "ab", "ba", "aa", "Ab", "a.", ".", "é", "aé", "éa", "a-b", "a|", "|", "abab"]
CELLS = st.lists(st.text("abé\0", max_size=3).map(lambda end: "abcdefg" * (len(end) % 3) + end), max_size=20)


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), st.booleans())
def test_an_affix_matches_what_its_regex_does(source, whole):
    if affixes(source, whole):
        expected = {value for value in VALUES if (re.fullmatch if whole else re.search)(source, value)}
        assert {VALUES[number] for number in matching_values(source, whole, ColumnVocabulary(VALUES))} == expected


@pytest.mark.parametrize("source", ["^VB[DZ]", "ing$", "^(MD|VB[DPZ])$", "^[.,:]$", "^NN.*"])
def test_common_regexes_are_affixes(source):
    assert affixes(source, False)


@pytest.mark.parametrize("every_hash_collides", [False, True])
@given(CELLS, CELLS)
def test_cells_become_a_column_whose_values_can_be_found(every_hash_collides, texts, others):
    bounds = offsets([len(text.encode()) for text in texts])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cells, "_SCATTER", cells._SCATTER * np.uint64(not every_hash_collides))
        column = cells.Cells("".join(texts).encode()).column(bounds[:-1], bounds[1:])
    vocabulary = column.vocabulary
    assert column.strings(0, len(texts)) == texts
    assert sorted(vocabulary.values) == sorted(set(texts))
    for text in (*texts, *others):
        assert [vocabulary.values[number] for number in vocabulary.find([text])] == [text] * (text in texts)
        begun = {value for value in texts if re.match(f"{text}(?![a-z])", value)}
        assert {value for _, value in vocabulary.with_first_word(text)} == begun


def test_the_reader_knows_where_each_subtree_ends():
    forest, _ = read_penn("( (S (NP (DT a) b c) (VP (V d)))) (X) (ROOT (A (B e)) (C)) ( (Y f))")
    assert forest.phrases.end.tolist() == Forest.of(list(forest)).phrases.end.tolist()
