import json
import logging

import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from masc_dsl import Tree
from masc_dsl.trees.spelling import escape
from masc_engine.parsing import pipeline
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.spacy_backend import SpacyBackend
from masc_engine.text.spelling import plain_characters, respell

PARSER = Parser(cache=False)
PIECES = ["the", "dam", "Ana", "held", "didn't", "well-known", "and", "that", ",", ".", "(", ")", '"', "``", "--", "_"]
PIECES += ["$5", "🙂", "東京", "\u200b", "\ud800", "-LRB-", "a\\/b", "  ", "\t", "\n", "\xa0", "e.g.", "x-", "a-b-c"]
SENTENCES = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map(" ".join)


@pytest.fixture(autouse=True)
def fresh_notices():
    notice_once.cache_clear()


def visible(text):
    return [each for each in text if plain_characters(each).strip()]


@settings(max_examples=100)
@given(SENTENCES, st.booleans())
@example("  Doubled  and leading   space ", False)
@example("", False)
@example("word " * 600, False)
def test_leaves_are_the_tokens_and_map_back_to_their_characters(text, pretokenized):
    [tree] = PARSER.parse([text], pretokenized=pretokenized)
    assert [tree.labels[leaf] for leaf in tree.leaves()] == [escape(word.text) for word in tree.words]
    sources = [text[word.start : word.end] for word in tree.words]
    assert tree.text == text
    if respell(text).text == text:
        assert sources == [word.text for word in tree.words]
        assert "".join(sources) == "".join(text.split())
    assert visible("".join(sources)) == visible(text)
    assert [word.head for word in tree.words].count(-1) == bool(tree.words)
    assert not pretokenized or sources == text.split()


def test_the_short_cuts_give_what_spacy_gives(folder):
    with (folder("MASC_DATA") / "compression_google_dev.jsonl").open(encoding="utf-8") as rows:
        texts = [" ".join(json.loads(next(rows))["sentence"].split()) for _ in range(120)]
    texts = [text for text in texts if "``" not in text and respell(text).text == text]
    texts += ["I'm sure y'all can't say nothin' that we've not heard.", "Let's see what they'd've done."]
    trees = PARSER.parse(texts, entities=True)
    nlp = spacy.load(SpacyBackend.published("sm").folder)
    docs = [nlp.make_doc(text) for text in texts]
    for token in (token for doc in docs for token in doc):
        token.is_sent_start = token.i == 0
    for tree, doc in zip(trees, nlp.pipe(docs), strict=True):
        theirs = [(t.text, t.lemma_, t.tag_, t.pos_, str(t.morph), t.ent_type_, t.dep_) for t in doc]
        assert [(w.text, w.lemma, w.tag, w.pos, w.morph, w.ent, w.dep) for w in tree.words] == theirs


def test_past_its_bound_the_vocabulary_stops_growing_and_trees_are_the_same(monkeypatch):
    monkeypatch.setattr(pipeline, "LASTING_WORDS", 0)
    texts = ["The zorbles quuxed a Blarg."]
    vocabulary = pipeline.load_pipeline(SpacyBackend.published("sm").folder, False, True)._nlp.vocab
    bounded = PARSER.parse(texts)
    assert "zorbles" not in vocabulary.strings
    monkeypatch.undo()
    assert PARSER.parse(texts) == bounded
    assert "zorbles" in vocabulary.strings


def test_entities_are_found_only_on_request():
    text = "Ana Ruiz flew to Paris."
    assert not any(word.ent for word in PARSER.parse([text])[0].words)
    assert PARSER.parse([text], entities=True)[0].words[4].ent == "GPE"


def test_a_lone_underscore_is_parsed_as_the_dash_of_a_newswire():
    [plain, wire] = PARSER.parse([f"The dam {dash} an old one {dash} held." for dash in "—_"])
    assert wire.penn() == plain.penn().replace("—", "_")
    assert "PRN" in wire.labels


def test_a_newswire_quote_is_one_mark():
    [tree] = PARSER.parse(["It is ``a state of war,'' he said."])
    assert [(word.text, word.tag) for word in tree.words if word.tag in ("``", "''")] == [("``", "``"), ("''", "''")]


def test_a_given_token_with_a_hyphen_stays_whole():
    [tree] = PARSER.parse(["A state-owned bank re-opened ."], pretokenized=True)
    assert [(word.text, word.tag, word.head) for word in tree.words[1:3]] == [
        ("state-owned", "JJ", 2),
        ("bank", "NN", 3),
    ]


def test_a_sentence_past_the_limit_is_left_flat_with_a_notice(caplog):
    [tree] = PARSER.parse(["x" * 501 + " held"])
    assert [word.tag for word in tree.words] == ["XX", "XX"]
    assert "is not parsed" in caplog.text


GIVEN = "(S (NP-SBJ-1 (NNS Dams)) (VP (VBD were) (VP (VBN built) (NP (-NONE- *-1)))) (. .))"


def test_given_phrases_are_kept_and_get_dependencies(caplog):
    tree = Tree.from_penn(GIVEN)
    [completed] = PARSER.complete([tree], phrases=True, scheme="spacy", lemmas=True)
    assert completed.penn() == tree.penn()
    assert [(word.lemma, word.dep) for word in completed.words[:3]] == [
        ("dam", "nsubjpass"),
        ("be", "auxpass"),
        ("build", "ROOT"),
    ]
    assert "the input has no dependencies" in caplog.text


def test_a_tree_that_lacks_nothing_is_returned_in_silence(caplog):
    trees = PARSER.parse(["The dam held."])
    with caplog.at_level(logging.WARNING):
        assert PARSER.complete(trees, phrases=True, scheme="spacy", lemmas=True) == trees
        Parser(cache=False, notices=False).complete([Tree.from_penn(GIVEN)], scheme="spacy")
    assert not caplog.text


def test_dependencies_are_converted_for_rules_with_ud_labels():
    [tree] = PARSER.complete(PARSER.parse(["The dam is old and stands in the valley."]), scheme="ud")
    arcs = {(word.text, word.dep, tree.words[word.head].text) for word in tree.words}
    assert {
        ("is", "cop", "old"),
        ("and", "cc", "stands"),
        ("in", "case", "valley"),
        ("valley", "obl", "stands"),
    } <= arcs
