import json
from pathlib import Path

import pytest

from masc_engine import read_clusters

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def corpus_file():
    return EXAMPLES / "clusters.jsonl"


@pytest.fixture(scope="session")
def corpus(corpus_file):
    """Three parts of one story; each has read those before it."""
    return list(read_clusters([corpus_file]).strict())


@pytest.fixture(scope="session")
def articles():
    (cluster,) = read_clusters([EXAMPLES / "articles"]).strict()
    return cluster


@pytest.fixture
def weights_file(tmp_path):
    def write(weights, **fields):
        path = tmp_path / "weights.json"
        path.write_text(json.dumps({"version": 1, "weights": weights} | fields))
        return path

    return write
