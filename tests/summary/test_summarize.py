import gc
import json
import weakref
from dataclasses import replace
from itertools import islice

import pytest

from masc_dsl.errors import InputError, MascError
from masc_engine import summarize
from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Cluster, Document
from masc_engine.selection.features import Feature


@pytest.mark.parametrize("words", [25, 60, 100, 250, 400])
def test_a_summary_fills_its_limit_with_traceable_sentences(articles, assert_traceable, words):
    summary = summarize(articles, words=words)
    assert 0.8 * words <= len(summary.text.split()) <= words
    assert all(line[-1] in '."' for line in summary.text.splitlines())
    assert_traceable(summary)


@pytest.mark.parametrize(("variable", "name"), [("MASC_CORPORA", "duc2003"), ("MASC_DATA", "opinosis")])
def test_so_does_one_of_a_real_cluster(folder, summarizer, assert_traceable, variable, name):
    for cluster in islice(read_clusters([folder(variable) / f"{name}.jsonl"]).strict(), 4):
        summary = summarizer.summarize(cluster)
        assert 0.8 * cluster.words <= len(summary.text.split()) <= cluster.words
        assert_traceable(summary)
        assert summarizer.summarize(replace(cluster, references=())).text == summary.text


def test_it_opens_with_the_main_event_and_trims(articles):
    summary = summarize(articles, words=100)
    assert "storm surge" in summary.sentences[0].text
    assert summary.sentences[0].candidate.sentence.position == 0
    assert any(choice.rules for choice in summary.sentences)
    assert "Tuesday" not in summary.text


def test_neither_the_order_of_documents_nor_an_earlier_call_changes_it(articles):
    first = summarize(articles, words=100).fields()
    summarize(articles[:2], "bridge", 40)
    assert summarize(articles[::-1], words=100, cache=False).fields() == first


def test_a_single_document_keeps_its_order(articles):
    positions = [choice.candidate.sentence.position for choice in summarize(articles[:1], words=70).sentences]
    assert len(positions) > 1
    assert positions == sorted(positions)


def test_a_narrow_query_is_answered(articles):
    lines = summarize(articles, "Kestrel Bridge repairs", 60).text.splitlines()
    assert all("bridge" in line.lower() for line in lines)


def test_a_query_that_matches_nothing_gives_the_general_summary(articles, caplog):
    assert summarize(articles, "zebra migration", 60).text == summarize(articles, words=60).text
    assert "the query matches nothing" in caplog.text


def test_an_update_leaves_out_what_was_read(articles):
    assert "400" in summarize(articles[2:], words=120).text
    update = summarize(articles[2:], words=120, already_read=articles[:2])
    assert "400" not in update.text
    assert "$30 million" in update.text


def test_an_update_with_nothing_new_says_so(articles, caplog):
    summarize(articles, words=40, already_read=articles)
    assert "add nothing to those already read" in caplog.text


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ("Hello", "Hello"),
        ("The dam held.", "The dam held."),
        (["...", "!!! ???", "The dam held."], "The dam held."),
        (["The dam held. " * 200] * 2, "The dam held."),
        (["", "The dam held."], "The dam held."),
    ],
)
def test_tiny_inputs_give_what_there_is(documents, expected):
    assert summarize(documents).text == expected


def test_a_sentence_of_600_words_stays_whole():
    sentence = f"The dam, which is {'very ' * 600}old, held."
    assert summarize(sentence, words=700).text == sentence
    assert summarize(f"{sentence} The river fell by two metres.", words=50).text == "The river fell by two metres."


def test_a_text_of_400_000_characters_is_summarized_from_a_short_list(summarizer, assert_traceable):
    text = " ".join(f"The gauge at station {number} measured {number % 89} centimetres." for number in range(8_500))
    assert len(text) > 400_000
    cluster = Cluster("long", (Document("log", text),), words=50)
    assert len(set(summarizer.pool(cluster).families)) < 200
    summary = summarizer.summarize(cluster)
    assert 40 <= len(summary.text.split()) <= 50
    assert_traceable(summary)


def test_a_fact_is_told_once_in_any_words():
    told = [
        "Police arrested Viktor Hale at a hotel in Lisbon.",
        "Viktor Hale was arrested by Portuguese detectives after a long search.",
        "Ten banks lost a total of $40 million in the fraud.",
    ]
    summary = summarize(told).text
    assert summary.count("arrested") == 1
    assert "$40 million" in summary


def test_room_to_spare_is_not_filled_with_scraps():
    story = 'Floods closed 40 schools in Peru. Want to know more? A long wait for farmers. "Nobody warned us."'
    other = "Wheat prices rose in Canada. They were the highest since 2008."
    assert sorted(summarize([story, other]).text.splitlines()) == [
        "Floods closed 40 schools in Peru.",
        "Wheat prices rose in Canada.",
    ]


def test_a_limit_shorter_than_any_sentence_is_explained(caplog):
    assert summarize("Engineers inspected every bridge in Norway.", words=2).text == ""
    assert "no sentence fits in 2 words" in caplog.text


def test_bad_arguments_get_a_clear_error():
    with pytest.raises(InputError, match="no sentence to summarize"):
        summarize(["", "  "])
    with pytest.raises(MascError, match="1 or more"):
        summarize("The dam held.", words=0)
    with pytest.raises(MascError, match="choose one of coverage"):
        summarize("The dam held.", method="best")


def test_an_option_that_the_method_ignores_is_noticed(caplog):
    summarize("The dam held.", method="lead", rules="brief")
    assert "lead makes no use of --rules" in caplog.text


def test_a_feature_of_ones_own_counts(articles):
    insurers = Feature.of("insurers", lambda candidate: "Insurers" in candidate.text, weight=100)
    assert "Insurers" not in summarize(articles, words=40).text
    assert "Insurers" in summarize(articles, words=40, features=[insurers]).text


def test_a_new_rule_works_at_once(articles, tmp_path):
    rules = tmp_path / "mine.trim"
    rules.write_text('trim district\n  "A test."\n  deps {word:in}=place >pobj {word:district}\n  delete place\n')
    (weights := tmp_path / "weights.json").write_text(json.dumps({"version": 1, "weights": {"district:count": 50}}))
    summary = summarize(articles, words=60, rules=rules, weights=weights)
    assert "district" in summary.sentences[0].rules


def test_a_summarizer_keeps_nothing_of_a_cluster(articles, summarizer):
    topic = weakref.ref(summarizer.pool(Cluster("one", articles)).topic)
    gc.collect()
    assert topic() is None
