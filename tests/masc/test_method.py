import gc
import weakref
from dataclasses import replace
from itertools import pairwise

import pytest

from masc_dsl.errors import MascError
from masc_engine import Feature, MascOptions, Settings, Summarizer, summarize
from masc_engine.selection.features import FEATURES, measure
from masc_engine.text.terms import content, stems

GREEDY = ["masc", "lead", "mmr", "centroid"]


def masc(words=60, **settings):
    return Summarizer(Settings("masc", words, **settings))


def rules_in(pool):
    return {rule for candidate in pool.candidates for rule in candidate.rules}


def bigrams(texts):
    return [pair for text in texts for pair in pairwise(stems(text)) if content(pair)]


@pytest.fixture(scope="module")
def pool(articles):
    return masc().pool(articles)


def test_the_first_five_sentences_give_candidates_and_each_is_among_its_own(pool):
    first = {sentence.text for sentence in pool.topic.sentences if sentence.position < 5}
    assert {candidate.sentence.text for candidate in pool.candidates} == first
    assert first < {candidate.text for candidate in pool.candidates}


@pytest.mark.parametrize(("words", "positions"), [(30, {0}), (100, {0, 1})])
def test_the_filter_widens_only_where_it_leaves_too_little(articles, words, positions):
    pool = masc(words, masc=MascOptions(first_sentences=1)).pool(articles)
    assert {candidate.sentence.position for candidate in pool.candidates} == positions


def test_no_rule_imitates_headlines(pool):
    assert {"root", "time"} <= rules_in(pool)
    assert not rules_in(pool) & {"articles", "have-be", "modal-have-be"}


def test_compression_can_be_left_out_in_part_or_whole(articles):
    used = rules_in(masc(masc=MascOptions(compression="no-mcrs")).pool(articles))
    assert "time" in used and not used & {"root", "preamble", "conjunction"}
    assert not rules_in(masc(masc=MascOptions(compression="none")).pool(articles))


def test_hmm_hedge_brings_its_own_features(articles):
    summarizer = masc(compressor="hmm")
    pool = summarizer.pool(articles)
    assert rules_in(pool) >= {"hmm"}
    assert set(summarizer.method.compressor_features) <= {name for each in pool.candidates for name in each.features}
    assert 48 <= sum(choice.candidate.length for choice in summarizer.method.select(pool)) <= 60


def test_only_the_dynamic_features_depend_on_the_summary(pool):
    features = list(FEATURES.values())
    changed = (measure(features, pool, []) != measure(features, pool, [0])).any(axis=0)
    assert changed.tolist() == [feature.dynamic for feature in features]


def test_from_document_counts_what_was_taken(pool):
    documents = [candidate.sentence.document for candidate in pool.candidates]
    counts = FEATURES["from-document"].measure(pool, [0, 1])
    assert counts.tolist() == [2 * (document is documents[0]) for document in documents]


def test_each_step_takes_the_highest_weighted_sum_and_no_sibling_follows(articles):
    choices = masc(100).summarize(articles).sentences
    assert sorted(choice.step for choice in choices) == list(range(1, len(choices) + 1))
    assert len({choice.candidate.sentence for choice in choices}) == len(choices)
    for choice in choices:
        assert choice.score == pytest.approx(sum(choice.shares.values()))
        assert all(rival.score <= choice.score for rival in choice.rivals)


def test_a_feature_can_be_added_from_python(articles):
    divers = Feature.of("divers", lambda candidate: "Divers" in candidate.text, weight=100)
    assert "Divers" not in masc(25).summarize(articles).text
    first = min(masc(25, features=(divers,)).summarize(articles).sentences, key=lambda choice: choice.step)
    assert "Divers" in first.text and first.shares["divers"] == 100


def test_a_feature_that_gives_no_number_is_named(articles):
    with pytest.raises(MascError, match="'odd' gave a value"):
        masc(features=(Feature.of("odd", lambda _: float("nan"), weight=1),)).summarize(articles)


def test_what_cannot_stand_alone_serves_only_where_nothing_else_does(weights_file):
    unclear, clear = (
        "He blamed them for this failure of the new dam.",
        "The river flooded forty farms in the Senn valley again.",
    )
    options = {"method": "masc", "weights": weights_file({"position": -1}), "masc": MascOptions(compression="none")}
    assert summarize(f"{unclear} {clear}", words=10, **options).text == clear
    assert summarize(unclear, words=10, **options).text == unclear


def test_a_pool_is_freed_after_use(articles):
    summarizer = masc()
    pool = summarizer.pool(articles)
    summarizer.method.select(pool)
    reference, pool = weakref.ref(pool), None
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("method", GREEDY)
@pytest.mark.parametrize("words", [30, 100, 250])
def test_a_summary_fills_four_fifths_of_its_limit_whatever_the_order_of_the_files(articles, method, words):
    summarizer = Summarizer(Settings(method, words))
    text = summarizer.summarize(articles).text
    assert 0.8 * words <= len(text.split()) <= words
    assert summarizer.summarize(replace(articles, documents=articles.documents[::-1])).text == text


@pytest.mark.parametrize("method", GREEDY)
def test_a_repeated_line_is_said_once(method):
    line = "The dam burst in the night."
    assert summarize([f"{line} {line}", f"{line}\n\n...\n\n{line}"], method=method).text == line


@pytest.mark.parametrize("method", ["masc", "mmr", "centroid"])
def test_the_query_steers_the_summary(articles, method):
    query = "Ferries carrying food and medicine"
    assert "ferries" in summarize(articles.documents, query, 35, method=method).text.lower()


@pytest.mark.parametrize("method", GREEDY)
def test_an_update_keeps_off_what_was_read(articles, method):
    summarizer, read = Summarizer(Settings(method, 60)), articles.documents[::2]
    known = set(bigrams(document.text for document in read))

    def overlap(cluster):
        return sum(pair in known for pair in bigrams(summarizer.summarize(cluster).text.splitlines()))

    assert overlap(replace(articles, already_read=read)) < overlap(articles) / 2


def test_an_update_without_news_says_so(articles, caplog):
    assert summarize(articles.documents, words=40, already_read=articles.documents, method="mmr").text
    assert "has no news" in caplog.text


def test_lead_is_the_opening_of_the_latest_document(articles):
    sentences = [
        choice.candidate.sentence for choice in summarize(articles.documents, words=70, method="lead").sentences
    ]
    assert [(each.document.id, each.position) for each in sentences] == [
        ("senn-valley-news.txt", at) for at in range(3)
    ]


@pytest.mark.parametrize("method", ["mmr", "centroid"])
def test_a_baseline_passes_over_a_sentence_like_the_one_it_has(method):
    texts = [
        "A storm broke the sea wall and flooded the old harbour district.",
        "A storm broke the sea wall and closed the only bridge overnight.",
        "After the storm, ferries carried food and medicine to the island.",
    ]
    assert texts[2] in summarize(texts, "storm", 24, method=method).text


def test_the_trace_shows_each_step(cli, corpus_file):
    result = cli("summarize", corpus_file, "--method", "masc", "--paraphrases", "wordnet", "--trace")
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("step 1: the best of") == 3
    assert all(shown in result.stderr for shown in ("step 2", "A wins", "relevance", "redundancy-share", "score"))
