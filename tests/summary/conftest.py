import datetime
import re
from pathlib import Path

import pytest

from masc_engine.corpus.clusters import read_documents
from masc_engine.corpus.documents import Cluster, Document
from masc_engine.selection.settings import Settings
from masc_engine.summary import Summarizer

WORD = re.compile(r"[^\W_]+")


@pytest.fixture(scope="session")
def article_folder():
    return Path(__file__).parents[2] / "examples" / "articles"


@pytest.fixture(scope="session")
def articles(article_folder):
    return tuple(read_documents([article_folder]).strict())


@pytest.fixture(scope="session")
def summarizer():
    return Summarizer(Settings())


@pytest.fixture(scope="session")
def pool_of(summarizer):
    """The candidates for one story, written on Thursday, 16 May 2024, among others."""

    def pool(text, date=datetime.date(2024, 5, 16)):
        others = ["Wheat prices rose in Canada.", "Wheat farmers in Canada expect a record wheat harvest."]
        documents = [Document("story", text, date), *(Document(f"other{n}", each) for n, each in enumerate(others))]
        return summarizer.pool(Cluster("test", tuple(documents)))

    return pool


@pytest.fixture(scope="session")
def assert_traceable():
    """Every word lies in a cited span or in `added`, and the spans hold whole words and no others."""

    def check(summary):
        texts = {document.id: document.text for document in summary.cluster.documents}
        for sentence in summary.fields()["sentences"]:
            spans = [(texts[each["document"]], *span) for each in sentence["sources"] for span in each["spans"]]
            cited = [text[start:end] for text, start, end in spans]
            given = WORD.findall(" ".join([*cited, *sentence["added"]]).lower())
            assert sorted(given) == sorted(WORD.findall(sentence["text"].lower()))
            for text, start, end in spans:
                assert not WORD.fullmatch(text[start - 1 : start + 1] or " ") or not start
                assert end == len(text) or not WORD.fullmatch(text[end - 1 : end + 1])
        for choice in summary.sentences:
            assert bool(choice.rules) == (choice.text != choice.candidate.sentence.text)

    return check
