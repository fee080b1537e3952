"""What Python callers pass by mistake gets the right result, or an error that says what to pass."""

from pathlib import Path

import pytest

import masc_engine
from masc_dsl import InputError

TEXT = "The river rose two metres."
GERMAN = "Der Fluss stieg in der Nacht um zwei Meter, und die Brücke wurde am Morgen geschlossen."


class Frame:
    columns = ("id", "text")

    def __iter__(self):
        return iter(self.columns)


@pytest.mark.parametrize("job", [masc_engine.summarize, masc_engine.fuse, masc_engine.themes])
@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"a": TEXT}, "mapping.values"),
        (Frame(), "the column"),
        (None, "not None"),
        ([TEXT, None], "not None"),
        ([[TEXT]], "one text at a time"),
        (Path("a.txt"), "read_documents"),
        (TEXT.encode(), "decode"),
    ],
)
def test_what_is_not_a_list_of_texts_is_refused(job, given, advice):
    with pytest.raises(TypeError, match=advice):
        job(given)


@pytest.mark.parametrize("job", [masc_engine.compress, masc_engine.headline])
def test_a_list_is_refused_where_one_text_is_wanted(job):
    with pytest.raises(TypeError, match="one text at a time"):
        job([TEXT])


def test_one_text_serves_as_a_list():
    assert masc_engine.summarize(masc_engine.Document("a", TEXT)).text == TEXT
    assert len(masc_engine.Compressing.load()(TEXT)) == len(masc_engine.Headlining.load()(TEXT)) == 1


def test_a_word_limit_in_the_place_of_the_query_is_refused():
    with pytest.raises(TypeError, match="Query"):
        masc_engine.summarize([TEXT], 100)


@pytest.mark.parametrize("job", [masc_engine.summarize, masc_engine.headline, masc_engine.themes])
def test_another_language_is_refused(job):
    with pytest.raises(InputError, match="not English"):
        job(GERMAN)
