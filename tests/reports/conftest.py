import itertools
import textwrap
from pathlib import Path

import pytest

from masc_engine import read_documents, split_sentences

ARTICLES = Path(__file__).parents[2] / "examples" / "articles"


@pytest.fixture(scope="session")
def articles():
    return list(read_documents([ARTICLES]).strict())


@pytest.fixture(scope="session")
def news(articles):
    return [sentence.text for document in articles for sentence in split_sentences(document)]


@pytest.fixture
def rule_file(tmp_path):
    """Writes its arguments, one after another, to a new rule file."""
    numbers = itertools.count(1)

    def write(*rules):
        path = tmp_path / f"rules{next(numbers)}.trim"
        path.write_text("\n".join(map(textwrap.dedent, rules)), "utf-8")
        return path

    return write
