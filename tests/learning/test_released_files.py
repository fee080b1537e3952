"""Files of format 1 load whole, and give the numbers that they gave in the release that wrote them."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import masc_engine
from masc_dsl.editing.outline import Outline
from masc_engine.compression.hedge.models import EDGE, LanguageModels, Symbol
from masc_engine.compression.ranker import Ranker
from masc_engine.compression.word_features import WordTable
from masc_engine.fusion.classifier import Classifier
from masc_engine.headlines.salience import Salience
from masc_engine.parsing.parser import Parser
from masc_engine.selection.coverage.concepts import ConceptModel
from masc_engine.selection.weights import read_weights

RELEASED = Path(__file__).with_name("released")
ENGINE = Path(masc_engine.__file__).parent


def ranker_results(path):
    table = WordTable([Outline(tree) for tree in Parser().parse(["The old dog barked."])])
    return [*Ranker.read(path).chances(table), *Ranker.read(path).chances(table, 0.5)]


def hmm_results(path):
    models, dog, rare = LanguageModels.read(path), Symbol("dog", "NN/nsubj"), Symbol("", "VBD/ROOT")
    return [models.in_story(dog), models.in_headline(EDGE, dog), models.in_headline(dog, rare)]


def headlines_results(path):
    return [Salience.read(path).chance(traits) for traits in ([], ["tag NN", "depth 1", "tag XX"])]


def similarity_results(path):
    pairs = SimpleNamespace(features={"stem: cosine": np.array([0.1, 0.9])}, context=lambda odds: {"odds": odds})
    model = Classifier.read(path)
    return [*model.chances(pairs), model.pair_threshold, model.theme_threshold, model.tfidf_threshold]


def coverage_results(path):
    rows = np.array([[0.5, 1], [7, -1]], np.float32)  # the second lies outside the model's ranges
    evidence = SimpleNamespace(columns=("a", "b"), index=SimpleNamespace(pairs=2), rows=rows.__getitem__)
    return [*ConceptModel.read(path).weigh(evidence).ravel(), read_weights(path, "coverage").values["position"]]


def masc_results(path):
    weights = read_weights(path)
    return [weights.values["position"], weights.values["preamble:count"], *weights.ranges["position"]]


def rewritten(kind, path):
    if kind == "masc":
        return read_weights(path).to_json()
    if kind == "coverage":
        return ConceptModel.read(path).to_json(read_weights(path, "coverage"))
    model = {"ranker": Ranker, "hmm": LanguageModels, "headlines": Salience, "similarity": Classifier}[kind]
    return model.read(path).to_json(json.loads(path.read_text())["origin"])


KINDS = {
    "ranker": (ranker_results, "compression/data/ranker.json"),
    "hmm": (hmm_results, "compression/hedge/data/models.json"),
    "headlines": (headlines_results, "headlines/data/salience.json"),
    "similarity": (similarity_results, "fusion/data/similarity.json"),
    "coverage": (coverage_results, "selection/coverage/data/weights.json"),
    "masc": (masc_results, "selection/data/masc.json"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_released_file_gives_the_released_results(kind):
    results, _ = KINDS[kind]
    expected = json.loads((RELEASED / "results.json").read_text())[kind]
    assert results(RELEASED / f"{kind}.json") == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_released_and_shipped_files_lose_nothing_when_read_and_written_again(kind):
    _, shipped = KINDS[kind]
    for path in RELEASED / f"{kind}.json", ENGINE / shipped:
        assert json.loads(rewritten(kind, path)) == json.loads(path.read_text())
