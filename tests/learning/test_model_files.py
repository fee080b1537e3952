import json
from pathlib import Path

import pytest

from masc_dsl.errors import InputError
from masc_engine.compression.hedge.models import LanguageModels
from masc_engine.compression.ranker import Ranker
from masc_engine.fusion.classifier import Classifier
from masc_engine.headlines.salience import Salience
from masc_engine.learning.model_files import compact_json
from masc_engine.selection.coverage.concepts import ConceptModel

RELEASED = Path(__file__).with_name("released")
MODELS = {"ranker": Ranker, "hmm": LanguageModels, "headlines": Salience, "similarity": Classifier}


def changed(kind, folder, **fields):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads((RELEASED / f"{kind}.json").read_text()) | fields))
    return path


@pytest.mark.parametrize("kind", MODELS)
def test_a_later_format_is_refused_with_the_remedy(kind, tmp_path):
    with pytest.raises(InputError, match=f"has format 2; upgrade masc-dsl, or .*`masc-dsl train {kind}`"):
        MODELS[kind].read(changed(kind, tmp_path, version=2))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("ranker", {"inputs": [[1, 2]]}),
        ("ranker", {"outputs": [1]}),
        ("hmm", {"counts": []}),
        ("headlines", {"traits": {"tag NN": "high"}}),
        ("similarity", {"pair": None}),
        ("coverage", {"concepts": {"columns": ["a"]}}),
    ],
)
def test_a_bad_field_is_reported_with_the_file_and_the_remedy(kind, fields, tmp_path):
    with pytest.raises(InputError, match=rf"model\.json: .*not .*`masc-dsl train {kind}`"):
        (MODELS | {"coverage": ConceptModel})[kind].read(changed(kind, tmp_path, **fields))


def test_lines_are_broken_between_rows_and_never_inside_a_word():
    fields = {"words": ["[1],", '"],', "\\"], "rows": [[1], [2]]}
    text = compact_json(fields)
    assert (json.loads(text), len(text.splitlines())) == (fields, 3)
