import importlib.util
import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl.errors import InputError
from masc_engine.evaluation.rouge import MEASURES, References
from masc_engine.evaluation.significance import interval, paired_p
from masc_engine.evaluation.tokens import sentence_tokens, stem


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("was", "was"),
        ("went", "go"),
        ("children", "child"),
        ("ponies", "poni"),
        ("hoping", "hope"),
        ("falling", "fall"),
        ("relational", "relat"),
        ("environmental", "environ"),
        ("adoption", "adopt"),
        ("technology", "technolog"),
        ("yielding", "yield"),
        ("1990s", "1990"),
    ],
)
def test_stems_are_nists(word, expected):
    assert stem(word) == expected


def test_the_limit_counts_words_between_spaces_across_lines():
    assert sentence_tokens("U.S. well-being\n\n-- rose far", words=4) == [["u", "s", "well", "be"], ["rise"]]


@pytest.mark.parametrize(
    ("measure", "recall", "precision"),
    [
        ("rouge1", (3 + 2) / (4 + 3), (3 + 2) / (2 * 4)),
        ("rouge2", (1 + 1) / (3 + 2), (1 + 1) / (2 * 3)),
        ("rouge3", 0, 0),
        ("rougeL", (3 + 2) / (4 + 3), (3 + 2) / (2 * 4)),
        ("rougeSU4", (5 + 2) / (9 + 5), (5 + 2) / (2 * 9)),
    ],
)
def test_references_are_pooled(measure, recall, precision):
    score = References(["a b c d", "x d y"], None).score("a b x d")[measure]
    assert score[:2] == pytest.approx((recall, precision))


def test_rouge_w_prefers_words_in_a_row():
    references = References(["a b c d e f g"], None)
    together, apart = (references.score(text) for text in ("a b c d h i k", "a h c k e i g"))
    assert together["rougeL"] == apart["rougeL"]
    assert together["rougeW"].precision == pytest.approx(4 / 7)
    assert apart["rougeW"].precision == pytest.approx(4 ** (1 / 1.2) / 7)


@pytest.mark.parametrize("summary", ["", "...", "unrelated"])
def test_a_summary_with_nothing_in_common_scores_zero(summary):
    assert set(References(["a b c"], 10).score(summary).values()) == {(0, 0, 0)}


def test_huge_texts_are_refused_by_the_subsequence_measures():
    with pytest.raises(InputError, match="lower the word limit"):
        References(["a " * 11_000], None).score("a " * 11_000, ["rougeL"])


@pytest.fixture(scope="module")
def library():
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2", "rouge3", "rouge4", "rougeLsum"])


texts = st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=8).map(" ".join), min_size=1, max_size=4)


@settings(max_examples=60)
@given(texts.map("\n".join), texts.map("\n".join))
def test_one_reference_scores_as_in_rouge_score(library, reference, summary):
    ours = References([reference], None).score(summary)
    for name, (precision, recall, f1) in library.score(reference, summary).items():
        assert ours[name.removesuffix("sum")] == pytest.approx((recall, precision, f1))


def test_every_measure_agrees_with_the_perl_script(folder):
    tools, data = folder("MASC_TOOLS"), folder("MASC_DATA")
    if not shutil.which("perl") or not importlib.util.find_spec("rouge_metric"):
        pytest.skip("NIST's scorer needs Perl and the rouge-metric package")
    rows = [json.loads(line) for line in (data / "opinosis.jsonl").read_text("utf-8").splitlines()[:3]]
    program = (
        "import json, sys, rouge155; cluster, summary = json.load(sys.stdin);"
        "print(json.dumps(rouge155.score([cluster], [{cluster['id']: summary}], full=True)[0]))"
    )
    for row in rows:
        summary = "\n".join(document["text"] for document in row["documents"][:8])
        asked = json.dumps([row | {"words": 60}, summary])
        answer = subprocess.check_output([sys.executable, "-B", "-c", program], input=asked, cwd=tools, text=True)
        theirs = [recall for recall, _, _ in json.loads(answer).values()]
        references = References(row["references"], 60)
        assert [references.recall(summary, name) for name in MEASURES] == pytest.approx(theirs, abs=1e-5)


def test_the_interval_holds_the_mean_and_narrows_with_more_scores():
    few, many = interval([0.1, 0.3] * 5), interval([0.1, 0.3] * 50)
    assert few[0] < many[0] < 0.2 < many[1] < few[1]
    assert interval([0.1, 0.3] * 5) == few


def test_the_paired_test_matches_the_exact_chance():
    assert paired_p([2, 3, 4, 5, 6], [1, 1, 1, 1, 1]) == pytest.approx(2 / 2**5, abs=0.01)
    assert paired_p([1, 2, 3], [1, 2, 3]) == 1
