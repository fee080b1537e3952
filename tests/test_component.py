import pytest
import spacy
from spacy.tokens import DocBin

from masc_engine import compress
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.spacy_backend import SpacyBackend

SENTENCES = ["The bridge, which opened in 1937, carries six lanes.", "Officials said that the river rose on Tuesday."]


@pytest.fixture(scope="module")
def english():
    Parser(cache=False).parse(["The model is fetched."])
    nlp = spacy.load(SpacyBackend.published("sm").folder)
    nlp.add_pipe("masc_compress", config={"rules": "prose", "candidates": 3})
    return nlp


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_each_sentence_gets_what_compress_gives(english, gap):
    expected = [compress(tree, rules="prose", candidates=3) for tree in Parser().parse(SENTENCES)]
    found = [(sentence._.compression, sentence._.compressions) for sentence in english(gap.join(SENTENCES)).sents]
    assert found == [(each.text, each.candidates) for each in expected]
    assert found[0][0] == "The bridge carries six lanes."


def test_the_pipelines_own_parse_is_used(english, monkeypatch):
    monkeypatch.delattr(Parser, "parse")
    assert [each._.compression for each in english(SENTENCES[0]).sents] == ["The bridge carries six lanes."]


def test_compressions_survive_a_stream_and_storage(english):
    docs = english.pipe(["", " \n", SENTENCES[0].replace(" in ", "\nin ")])
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=docs).to_bytes()).get_docs(english.vocab)
    assert [[each._.compression for each in doc.sents] for doc in stored] == [
        [],
        [""],
        ["The bridge carries six lanes."],
    ]


def test_a_pipeline_without_a_parser_can_be_saved_and_used(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("masc_compress", config={"rules": "prose"})
    nlp.to_disk(tmp_path)
    [sentence] = spacy.load(tmp_path)(SENTENCES[0]).sents
    assert sentence._.compression == "The bridge carries six lanes."
