"""A rule cuts content; commas, quotes, capitals, articles and conjunctions are put right for it."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masc_dsl.editing.mending import Mender
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.wording import Run
from masc_dsl.trees.word_sets import WordSet
from masc_engine.parsing.parser import Parser

# What stands in «» is cut.
CASES = [
    ("The bridge, «which opened in 1937», carries six lanes.", "The bridge carries six lanes."),
    ("«In 1990», Ames, a baker, left the town.", "Ames, a baker, left the town."),
    ("In 1990, Ames, «a baker», left the town.", "In 1990, Ames left the town."),
    ("«However», the dam held.", "The dam held."),
    ("«Last year», iPhones sold well.", "iPhones sold well."),
    ("She bought an «old» car.", "She bought a car."),
    ("She bought a «red» umbrella.", "She bought an umbrella."),
    ("He waited a «whole» hour.", "He waited an hour."),
    ("They formed an «independent» union.", "They formed a union."),
    ("She met a «senior» FBI agent.", "She met an FBI agent."),
    ("They sold apples, pears and «plums».", "They sold apples and pears."),
    ("They sold apples, «pears» and plums.", "They sold apples and plums."),
    ("They sold apples, «pears», and plums.", "They sold apples and plums."),
    ("They sold «apples», pears and plums.", "They sold pears and plums."),
    ("The plan is both cheap and «safe».", "The plan is cheap."),
    ("The river («the longest in the region») burst its banks.", "The river burst its banks."),
    ("The river -- «the longest in the region» -- burst its banks.", "The river burst its banks."),
    ("From odd jobs -- «mending nets» -- she moved on.", "From odd jobs she moved on."),
    ('"It is safe," «union spokesman» Ames said.', '"It is safe," Ames said.'),
    ('"The dam will hold," «the mayor said».', '"The dam will hold."'),
    ("“The dam will hold,” «the mayor said».", "“The dam will hold.”"),
    ('She said, "«Sadly», the dam is weak."', 'She said, "The dam is weak."'),
    ('He called the "«old»" bridge unsafe.', "He called the bridge unsafe."),
    ("He moved to the U.S. «in 1990».", "He moved to the U.S."),
    ("Zoë didn't pay €5 «on Friday» 🙂.", "Zoë didn't pay €5 🙂."),
]


@pytest.fixture(scope="module")
def trees():
    return Parser().parse([re.sub("[«»]", "", marked) for marked, _ in CASES])


@pytest.mark.parametrize("case", range(len(CASES)), ids=[marked for marked, _ in CASES])
def test_what_a_cut_disturbs_is_mended(case, trees):
    (marked, expected), tree = CASES[case], trees[case]
    start, end = marked.index("«"), marked.index("»") - 1
    kept = WordSet.of(*(at for at, word in enumerate(tree.words) if not start <= word.start < end))
    mender = Mender(Outline(tree))
    assert mender.write(mender.mend(kept)).text == expected


@given(case=st.integers(0, len(CASES) - 1), kept=st.integers(0, 2**20))
def test_any_cut_leaves_paired_marks_and_only_words_that_are_cited_or_listed(trees, case, kept):
    tree = trees[case]
    mender = Mender(Outline(tree))
    text, pieces = mender.write(mender.mend(WordSet(kept)))
    assert text.count("(") == text.count(")") and text.count("“") == text.count("”") and text.count('"') % 2 == 0
    assert not re.search(r"^[,;]|, ?,|, ?\.|  ", text)
    cited = " ".join(tree.text[piece.start : piece.end] if isinstance(piece, Run) else piece for piece in pieces)
    assert Counter(re.sub(r"\W", "", text.lower())) == Counter(re.sub(r"\W", "", cited.lower()))
