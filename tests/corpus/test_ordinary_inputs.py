"""Inputs that have broken other summarizers, through the whole of `summarize`."""

import re
import textwrap
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from masc_dsl.errors import InputError
from masc_engine import Document, Settings, Summarizer, compress, read_clusters, summarize
from masc_engine.cli.citations import markdown

ARTICLES = sorted((Path(__file__).parents[2] / "examples/articles").iterdir())
STORY = "The river rose two metres overnight. Crews closed the lower bridge at dawn. Three schools opened as shelters."


def typeset(text):
    return re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’").replace(" -- ", " — ")


def wrapped(text, width, indent=""):
    lines = (
        textwrap.fill(line, width, initial_indent=indent, break_on_hyphens=bool(indent)) for line in text.split("\n")
    )
    return "\n".join(line for line in lines if line or not indent)


SAVINGS = {
    "byte-order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "wrapped at 72": lambda text: wrapped(text, 72).encode(),
    "wrapped at 40": lambda text: wrapped(text, 40).encode(),
    "paragraphs by indentation": lambda text: wrapped(text, 66, "    ").encode(),
    "stray white space": lambda text: ("\n \n" + text.replace(". ", ".   ").replace("\n", " \t\n\n ")).encode(),
    "no-break spaces": lambda text: text.replace(" the ", "\xa0the\xa0").encode(),
}


@pytest.fixture(scope="module")
def summarizer():
    return Summarizer(Settings(words=150))


def summary_of(summarizer, paths):
    [cluster] = read_clusters(paths).strict()
    return summarizer.summarize(cluster)


def saved(folder, save):
    folder.mkdir()
    for article in ARTICLES:
        (folder / article.name).write_bytes(save(typeset(article.read_text("utf-8"))))
    return [folder]


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_the_files_were_saved_the_summary_is_the_same(tmp_path, summarizer, saving):
    clean = summary_of(summarizer, saved(tmp_path / "clean", str.encode))
    assert len(clean.text.split()) >= 120
    assert summary_of(summarizer, saved(tmp_path / "other", SAVINGS[saving])).text == clean.text


def test_no_title_byline_or_dateline_reaches_a_summary():
    [cluster] = read_clusters(ARTICLES).strict()
    text = summarize(cluster.documents, words=2000).text
    headlines = [document.headline for document in cluster.documents]
    assert not [each for each in (*headlines, "By the", "PORT AVERLY", "(Courier)", "Published") if each in text]


def test_neither_an_earlier_call_nor_the_order_of_files_matters(summarizer):
    first = summary_of(summarizer, ARTICLES).fields()
    summarize([STORY], query="schools", words=10)
    assert summary_of(summarizer, ARTICLES[::-1]).fields() == first


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor can’t say who won't pay the “so-called” levy.",
        "The e-bike costs €1,299.50 or US$1,400.",
        "The council moved the list to https://example.org/a_b?c=1&d=2.",
        "李明 and Владимир Петров thanked José 🎉.",
    ],
)
def test_text_is_printed_as_in_the_source(sentence):
    assert summarize([sentence]).text == sentence


@pytest.mark.parametrize("text", ["The river rose.", "Floods"])
def test_one_sentence_or_one_word_is_its_own_summary(text):
    assert summarize([text]).text == text


def test_a_limit_that_nothing_fits_is_explained(caplog):
    assert summarize([STORY], words=1).text == ""
    assert "--words" in caplog.text


@pytest.mark.parametrize("documents", [[STORY, STORY], [f"{STORY}\n" * 200], [f"-----\n{STORY}\n. . .\n!!!", "***"]])
def test_what_is_repeated_is_said_once(documents):
    assert sorted(summarize(documents).text.splitlines()) == sorted(summarize([STORY]).text.splitlines())


def test_punctuation_alone_is_nothing_to_summarize():
    with pytest.raises(InputError, match="no sentence"):
        summarize(["...\n---\n?!"])


def test_a_text_of_400_000_characters():
    text = " ".join(f"Crew {number} closed bridge {number % 97} in district {number % 13}." for number in range(10_000))
    assert len(text) > 400_000
    assert 0 < len(summarize([text], words=50).text.split()) <= 50


def test_a_sentence_of_600_words_stays_untrimmed_and_the_run_goes_on():
    long = "The crews, who were tired, " + "closed the old bridge and " * 119 + "left."
    assert compress(long).text == long
    assert "river" in summarize([f"{long} {STORY}"], words=50).text


def test_markup_stays_text_in_markdown():
    sentence = "The page held a <script> tag, a [bold] tag and two *stars* in its text."
    summary = summarize([Document("<i>[a](b)", sentence)], query="<script> page")
    page = MarkdownIt().render(markdown(summary))
    assert not re.search("<(script|i|a|em)[ >]", page)
    assert "&lt;script&gt; tag, a [bold] tag and two *stars* in its text. [1]" in page
    assert "<li>&lt;i&gt;[a](b)</li>" in page


def test_a_label_stays_with_its_sentence():
    text = summarize(["Myth - The vaccine causes autism. Vaccines alter genes.\n\nFact - The vaccine is safe."]).text
    assert "vaccine is safe" in text
    assert not re.search("^(The vaccine causes|Vaccines alter)", text, re.MULTILINE)
