import datetime
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import masc_engine
from masc_dsl.errors import InputError
from masc_engine import Document
from masc_engine.corpus.rows import PairRow
from masc_engine.fusion.classifier import Classifier, PairJudge
from masc_engine.fusion.similarity import Passages
from masc_engine.fusion.themes import cluster
from masc_engine.parsing.parser import Parser
from masc_engine.training.similarity import fit_classifier

ARTICLES = Path(__file__).parents[2] / "examples" / "articles"
STORIES = [
    "The ferry struck a reef near Malta. The crash killed 12 people. The captain abandoned the ship.",
    "The ferry struck a reef near Malta in fog. The crash killed 40 people. The captain did not abandon the ship.",
]
UNRELATED = ["The opera opened in Milan. Critics praised the tenor.", "Wheat prices fell. Farmers blamed the rain."]


def summarize(documents, **options):
    return masc_engine.summarize(documents, method="fusion", **options)


def test_groups_grow_from_cliques_and_may_overlap():
    triangle = [(0, 1, 0.9), (1, 2, 0.9), (0, 2, 0.9)]
    assert cluster([*triangle, (3, 0, 0.5), (3, 1, 0.5), (4, 2, 0.5)]) == [[0, 1, 2, 3]]
    assert cluster([*triangle, (5, 6, 0.8), (2, 5, 0.4)]) == [[0, 1, 2], [2, 5, 6]]


def test_the_index_compares_each_passage_with_few():
    [tree] = Parser().parse(["The ferry struck a reef."])
    one, other = Passages([[tree]] * 400).close_pairs
    assert len(one) <= 20 * 400
    assert set(one) | set(other) == set(range(400))


def test_features_do_not_depend_on_the_order_of_a_pair():
    trees = Parser().parse([sentence + "." for story in STORIES for sentence in story[:-1].split(". ")])
    passages, (one, other) = Passages([[tree] for tree in trees]), np.array(list(combinations(range(6), 2))).T
    there, back = passages.features(one, other), passages.features(other, one)
    assert there.keys() == Classifier.read().pair.weights.keys()
    assert all(np.allclose(there[name], back[name]) for name in there)


def test_themes_show_both_sides_of_each_difference():
    found = masc_engine.themes(STORIES)
    assert "The ferry struck a reef near Malta." in [theme.fusion.text for theme in found]
    sides = {each["kind"]: each["sides"] for theme in found for each in theme.fields()["differences"]}
    assert [(side["document"], side["text"]) for side in sides["number"]] in (
        [("d1", "12 people"), ("d2", "40 people")],
        [("d2", "40 people"), ("d1", "12 people")],
    )
    for side in sides["whether"]:
        assert "abandon" in STORIES[int(side["document"][1]) - 1][slice(*side["span"])]


def test_opposite_words_that_pick_out_different_things_are_no_difference():
    fusion = masc_engine.fuse(["The northern bridge collapsed.", "The southern bridge collapsed."])
    assert (fusion.text, fusion.differences) == ("", ())


def test_paragraphs_as_units():
    [theme] = masc_engine.themes(STORIES, unit="paragraph")
    assert [len(passage) for passage in theme.passages] == [3, 3]


@pytest.mark.parametrize("documents", [UNRELATED, STORIES[:1], STORIES[:1] * 2])
def test_no_theme_without_two_related_documents(documents):
    assert masc_engine.themes(documents) == []


def test_a_summary_takes_no_side():
    summary = summarize(STORIES, words=60)
    assert "struck a reef" in summary.text
    assert ("12" in summary.text) == ("40" in summary.text)
    assert "abandon" not in summary.text
    assert "whether" in [each.kind for each in summary.sentences[-1].unsaid]


def test_a_summary_of_unrelated_documents_is_a_notice(caplog):
    assert summarize(UNRELATED).text == ""
    assert "nothing to fuse" in caplog.text


@pytest.mark.parametrize("copies", [1, 2])
def test_one_document_is_only_trimmed(caplog, copies):
    assert "reef" in summarize(STORIES[:1] * copies).text
    assert "two different documents" in caplog.text


def test_a_stray_sentence_in_a_theme_does_not_date_it():
    articles = sorted((Path(__file__).parents[2] / "examples" / "articles").iterdir())
    documents = [
        Document(each.name, each.read_text("utf-8"), datetime.date(2024, 3, day))
        for each, day in zip(articles, (12, 12, 13, 14, 15), strict=True)
    ]
    assert "storm surge" in summarize(documents).text.splitlines()[0]


def test_themes_are_ordered_by_date_and_a_stale_forecast_is_dated():
    def day(number):
        return datetime.date(2024, 3, number)

    documents = [
        Document("a", "VALLETTA (Reuters) - Engineers will inspect the damaged hull in April.", day(2)),
        Document("b", "Engineers will inspect the damaged hull in April at the dockyard.", day(2)),
        Document("c", "A ferry struck a reef near Malta.", day(1)),
        Document("d", "A ferry struck a reef near Malta during a storm.", day(9)),
        Document("e", "A ferry struck a reef near Malta at high speed."),
    ]
    first, second = summarize(documents, words=50).text.splitlines()
    assert first in [each.text for each in documents[2:]]
    assert second.startswith("Engineers will inspect the damaged hull")
    assert "in April 2024 (as reported " in second
    assert second.endswith(" on March 2, 2024).")


def test_the_other_number_names_its_agency():
    stories = ["VALLETTA (AP) - The crash killed 12 people.", "ROME (Reuters) - The crash killed 40 people."]
    assert summarize(stories).text in (
        "The crash killed 12 people (40 people according to Reuters).",
        "The crash killed 40 people (12 people according to AP).",
    )


def test_spans_and_added_words_make_up_each_sentence():
    documents = list(masc_engine.read_documents([ARTICLES]).strict())
    summary, texts = summarize(documents, words=100), {each.id: each.text for each in documents}
    assert 80 <= len(summary.text.split()) <= 100
    assert any(each.candidate.support for each in summary.sentences)
    for each in summary.sentences:
        cited = [texts[name][start:end] for name, spans in each.sources.items() for start, end in spans]
        letters = sorted(filter(str.isalnum, "".join(cited + each.added).lower()))
        assert letters == sorted(filter(str.isalnum, each.text.lower()))
    assert summarize(documents[::-1], words=100).text == summary.text


def labelled_pairs():
    sentences = [sentence for story in STORIES for sentence in story.split(". ")]
    pairs = combinations(enumerate(sentences), 2)
    return [PairRow(f"{i}-{j}", a, b, "ferry", {"similar": j - i == 3}) for (i, a), (j, b) in pairs]


def test_a_fitted_classifier_is_read_back_and_separates_its_pairs(tmp_path):
    pairs, file = labelled_pairs(), tmp_path / "similarity.json"
    file.write_text(fit_classifier(pairs, Parser()).to_json("a test"))
    judged = PairJudge(Classifier.read(file), Parser())(pairs)
    assert [similar for _, similar in judged] == [pair.fields["similar"] for pair in pairs]


def test_a_lone_pair_is_judged_sensibly():
    judge = PairJudge(Classifier.read(), Parser())
    same = PairRow("1", "Police arrested the driver of the bus.", "The bus driver was arrested by police.")
    different = PairRow("2", "Police arrested the driver of the bus.", "Police said that wheat prices fell in May.")
    assert [judge([pair])[0][1] for pair in (same, different)] == [True, False]


@pytest.mark.parametrize("text", ["[]", "{", json.dumps({"version": 99}), json.dumps({"version": 1, "pair": 3})])
def test_a_faulty_classifier_is_named(tmp_path, text):
    (file := tmp_path / "odd.json").write_text(text)
    with pytest.raises(InputError, match=r"odd\.json.*train similarity"):
        Classifier.read(file)


def test_training_needs_labels_of_both_kinds():
    with pytest.raises(InputError, match="true or false"):
        fit_classifier([PairRow("1", "A.", "B.")], Parser())
    with pytest.raises(InputError, match="some that are not"):
        fit_classifier([PairRow("1", "A.", "B.", "", {"similar": True})], Parser())


def test_a_classifier_without_the_encoders_features_runs_without_it(tmp_path):
    stored = json.loads(Classifier.read().to_json("a test"))
    stored["pair"] = {name: weight for name, weight in stored["pair"].items() if not name.startswith("encoder")}
    (file := tmp_path / "old.json").write_text(json.dumps(stored))
    assert not Classifier.read(file).needs_encoder
    scores = [score for score, _ in PairJudge(Classifier.read(file), Parser())(labelled_pairs())]
    assert labelled_pairs()[int(np.argmax(scores))].fields["similar"]


def test_themes_that_do_not_align_are_shown_on_request(cli):
    shown, every = (
        json.loads(cli("themes", ARTICLES, "--format", "jsonl", *flags).stdout)["themes"] for flags in ([], ["--all"])
    )
    assert shown == [theme for theme in every if theme["text"] or theme["differences"]]
    assert 0 < len(shown) < len(every)
