import json
from dataclasses import replace

import numpy as np
import pytest

from masc_dsl.errors import MascError
from masc_engine import Feature, MascOptions, Plan, Scorer, Settings, Summarizer, Tuner
from masc_engine.selection.weights import read_weights
from masc_engine.training.tuning.cases import Hypotheses
from masc_engine.training.tuning.powell import PowellSearch

QUICK = Plan(rounds=1, best=20)


@pytest.fixture(scope="module")
def tuner():
    return Tuner(Settings(), QUICK)


@pytest.fixture(scope="module")
def cases(tuner, corpus):
    return tuner.cases(tuner.pools(corpus))


def start_of(tuner, case):
    return np.array([tuner.start.values[name] for name in case.selector.names])


def test_a_gain_is_the_change_in_the_recall_that_evaluate_counts(tuner, cases):
    case = cases[0]
    # A word that no reference has keeps bigrams from running over the end of a sentence.
    texts = [f"{candidate.text} zzz" for candidate in case.pool.candidates]
    references = Scorer(words=1000).references(case.pool.topic.cluster)
    weights = start_of(tuner, case)
    gains = case.hypotheses(weights, 5, 10).gains
    for step, own in zip(case.selector.steps(weights), gains, strict=True):
        before = "\n".join(texts[at] for at in step.before)
        expected = [references.recall(f"{before}\n{texts[at]}") for at in step.best(case.pool, 10, 3)]
        assert own[: len(expected)] + references.recall(before) == pytest.approx(expected)
    assert gains.any()


def test_the_no_filter_keeps_later_sentences_from_the_fit(corpus):
    narrow = Tuner(Settings(words=20), QUICK)
    case = narrow.cases(narrow.pools(corpus))[0]
    position = case.selector.names.index("position")
    assert not case.hypotheses(start_of(narrow, case), 1, 20).values[position].any()
    assert case.hypotheses(start_of(narrow, case), 5, 20).values[position].any()


@pytest.mark.parametrize("ends", [None, (-1.0, 0.25)])
def test_powell_finds_the_feature_that_foretells_the_gain_and_keeps_to_its_range(ends):
    values = np.random.default_rng(0).random((2, 200, 10), np.float32)
    hypotheses = Hypotheses(values, values[1].astype(np.float64), np.ones((200, 10)))
    start = np.array([1.0, 0.0])
    noise, signal = PowellSearch(start, [None, ends], hypotheses).improve(start, hypotheses, 0, clusters=500)
    assert signal == pytest.approx(0.25, abs=0.02) if ends else signal > 5 * abs(noise)


def test_a_cluster_is_scored_by_weights_that_never_saw_its_references(tuner, cases):
    first, second, third = cases
    assert tuner.cross_validate(cases, 5)[0] == tuner.fit([second, third], 5) != tuner.fit([first, second, third], 5)


def test_a_users_feature_is_tuned_with_the_rest(corpus):
    references = " ".join(text for cluster in corpus for text in cluster.references)

    def quoted(candidate):
        words = candidate.text.split()
        return np.mean([" ".join(words[at : at + 2]) in references for at in range(len(words))])

    tuned = Tuner(Settings(features=(Feature.of("quoted", quoted),)), QUICK).tune(corpus)
    assert tuned.weights.values["quoted"] > 0


def test_tune_writes_the_same_weights_each_time_and_summarize_takes_them(cli, tuner, corpus, corpus_file, tmp_path):
    weights, predictions = tmp_path / "weights.json", tmp_path / "held-out.jsonl"
    result = cli("tune", corpus_file, "--rounds", 1, "--best", 20, "-o", weights, "--predictions", predictions)
    assert result.returncode == 0, result.stderr
    tuned = tuner.tune(corpus)
    assert read_weights(weights) == tuned.weights
    assert f"{tuned.held_out.mean('rouge2').recall:.5f}" in result.stderr
    assert {
        row["id"]: row["summary"] for row in map(json.loads, predictions.read_text().splitlines())
    } == tuned.summaries
    cases = tuner.cases(tuner.pools(corpus))
    written = Summarizer(Settings("masc", weights=weights)).summarize(corpus[0]).text
    assert written == tuner.summaries(cases[:1], [tuned.weights], 5)[corpus[0].id]


def test_the_fit_may_reach_deeper_than_the_summaries(corpus):
    tuner = Tuner(Settings(words=10, masc=MascOptions(first_sentences=1)), replace(QUICK, fit_sentences=3))
    assert max(candidate.sentence.position for candidate in next(tuner.pools(corpus)).candidates) == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda corpus: [replace(corpus[0], references=()), *corpus[1:]], "cluster flood has no references"),
        (lambda corpus: corpus[:1], "at least two clusters"),
        (lambda corpus: [corpus[0], corpus[0]], "two clusters have the id flood"),
    ],
)
def test_a_bad_corpus_is_refused(tuner, corpus, make, message):
    with pytest.raises(MascError, match=message):
        tuner.tune(make(corpus))


def test_a_bad_plan_is_refused(weights_file):
    with pytest.raises(MascError, match="did you mean 'summary-model'"):
        Tuner(Settings(), Plan(add="sumary-model"))
    with pytest.raises(MascError, match="--folds must be 2 or more"):
        Plan(folds=1)
    with pytest.raises(MascError, match="outside its range"):
        Tuner(Settings(weights=weights_file({"length": 2}, ranges={"length": [0, 1]})))
