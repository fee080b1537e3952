"""What summaries keep and leave out, and what each sentence knows of its place."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masc_dsl.errors import InputError
from masc_engine import Document, split_sentences
from masc_engine.corpus.documents import Context, Omission
from masc_engine.corpus.rows import read_groups
from masc_engine.corpus.sentences import all_sentences, dateline_of, left_out
from masc_engine.runtime.sources import read_sources

FIRST, LAST = "The river rose two metres overnight.", "Crews closed the lower bridge at dawn."


def content(text):
    return [sentence.text for sentence in split_sentences(Document("d", text))]


def contexts(text):
    return [sentence.context for sentence in split_sentences(Document("d", text))]


CONTENT = [
    "Myth - The vaccine causes autism.",
    "MYTH -- The vaccine causes autism.",
    "Myth - The vaccine causes autism",
    "DEBUNKED — The wall is sound.",
    "SPOILER - The wall falls.",
    "Old Belief - The wall is sound.",
    "Verdict (Court) - The firm is not liable.",
    "Ada Lee (Chair): We will not sell.",
    "Nov. 25 -- The boat was found.",
    "Correction: The death toll is 4, not 40.",
    "Video: the camera records for an hour.",
    "Editor's note: The toll is 4, not 40.",
    "(FALSE) The wall is sound.",
    "[Update] The bridge has opened.",
    "(The toll was later put at four.)",
    ">50% of patients died.",
    "> 50% of patients died.",
    "-5 degrees was the lowest reading.",
    "–$5 million was the result.",
    "+ 5 points went to the home side.",
    "--force deletes the folder.",
    "*Not* one house was lost.",
    "10:30:15 was the winning time.",
    "DO NOT DRINK THE TAP WATER.",
    "LEAVE THE TOWN AT ONCE!",
    "adidas will close the plant.",
    "Reporting by the local paper led to an inquiry.",
    "The optional add-on costs more.",
    "The findings may not be published until May.",
    "Police can be reached on 555-010-4567 all night.",
]


@pytest.mark.parametrize("sentence", CONTENT)
def test_labels_signs_and_capitals_are_content_wherever_they_stand(sentence):
    for paragraphs in ([sentence, FIRST, LAST], [FIRST, sentence, LAST], [FIRST, LAST, sentence]):
        assert content("\n\n".join(paragraphs)) == paragraphs


@pytest.mark.parametrize("line", ["DO NOT DRINK THE TAP WATER", "The upper bridge is not safe", "Deaths: 40"])
def test_a_statement_without_a_stop_is_no_heading(line):
    assert content(f"{FIRST}\n\n{line}\n\n{LAST}") == [FIRST, line, LAST]


@pytest.mark.parametrize("label", ["Myth", "MYTH:", "Myth #2", "Rumour -"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_label_on_a_line_of_its_own_stays_with_its_sentence(label, gap):
    assert content(f"{label}{gap}The wall is sound.\n\n{LAST}") == [f"{label} The wall is sound.", LAST]


def test_places_that_label_a_series_are_no_datelines():
    lines = ["France - Prices rose.", "Spain - Prices fell.", "Italy - Prices held."]
    assert content("\n".join(lines)) == lines


@pytest.mark.parametrize("bullet", ["- ", "* ", "•", "1. ", "(a) ", "– ", "+ ", ""])
def test_list_items_are_content(bullet):
    items = ["Close the lower bridge to cars, buses and lorries until the end of May", "Open 3 schools", "Cut costs"]
    lead_in = "The board agreed three steps:"
    text = "\n".join([lead_in, *(bullet + item for item in items)])
    assert content(text) == [lead_in, *items]
    assert contexts(text) == [Context(), *[Context(list_item=True, lead_in=lead_in)] * 3]


@pytest.mark.parametrize(
    ("opening", "place", "agency"),
    [
        ("LISBON, Portugal (AP) _ ", "LISBON, Portugal", "AP"),
        ("LIMA, May 9 (Xinhua) -- ", "LIMA", "Xinhua"),
        ("PORT AVERLY (Courier) — ", "PORT AVERLY", "Courier"),
        ("PORT AVERLY — ", "PORT AVERLY", None),
        ("KESTREL, Ohio - ", "KESTREL, Ohio", None),
        ("London — ", "London", None),
        ("(Reuters) - ", None, "Reuters"),
    ],
)
def test_a_dateline_gives_its_place_and_agency(opening, place, agency):
    document = Document("d", f"Flood shuts bridge\n\n{opening}{FIRST}")
    dateline = dateline_of(document)
    assert (dateline.place, dateline.agency, document.text[dateline.start : dateline.end]) == (place, agency, opening)
    assert content(document.text) == [FIRST]


def test_a_sentence_knows_its_section():
    text = f"Flood report\n\n{FIRST}\n\nWhat comes next\n\n{LAST}\n\n## Costs\n\nThe bill is large."
    assert [each.heading for each in contexts(text)] == [None, "What comes next", "Costs"]


def test_a_sentence_knows_its_speaker():
    text = "Ada: I will not sell. The price is low.\nBob Ray (chair): We must\nAda: No.\n\nIt is final."
    assert [each.speaker for each in contexts(text)] == ["Ada", "Ada", "Bob Ray", "Ada", "Ada"]


def test_a_label_is_no_speaker_and_holds_for_its_paragraph():
    text = "Myth: We need no wall.\n\nFact: We need it. It is cheap.\n\nMyth: It is ugly."
    assert contexts(text) == [Context(label=label) for label in ("Myth", "Fact", "Fact", "Myth")]


@pytest.mark.parametrize(
    "opening",
    ["Myth: The wall is sound. ", "Do not:\n- ", "Residents must never:\n1. ", "Common myths\n\n- ", "Myth:\n- "],
)
def test_what_would_mislead_without_the_words_above_it_is_left_out(opening):
    document = Document("d", f"{FIRST}\n\n{opening}Drink the tap water.\n\n{LAST}")
    assert [each.text for each in left_out(document) if each.omission is Omission.DENIED] == ["Drink the tap water."]
    assert content(document.text)[-1] == LAST


def test_a_lead_in_that_only_mentions_a_claim_denies_nothing():
    assert content(f"{FIRST}\n\nTo make a claim:\n- Keep your receipts.") == [FIRST, "Keep your receipts."]


def test_what_is_left_out_has_a_reason():
    text = f"Flood shuts bridge\nBy Ann Weller\n\nLIMA (AP) -- {FIRST}\n\nWhat next\n\n(BEGIN OPTIONAL TRIM) {LAST}"
    assert [(each.omission, each.text) for each in left_out(Document("d", text))] == [
        (Omission.TITLE, "Flood shuts bridge"),
        (Omission.BYLINE, "By Ann Weller"),
        (Omission.DATELINE, "LIMA (AP) --"),
        (Omission.HEADING, "What next"),
        (Omission.NOTE, "(BEGIN OPTIONAL TRIM)"),
    ]


LINES = [
    *CONTENT,
    "Flood report",
    "By Ann Weller",
    "- Open schools",
    "Photo: Ann Weller",
    "© 2024 News",
    "42",
    "(MORE)",
]


@given(st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from([" ", "\n", "\n\n", "\r\n"])), max_size=8))
def test_every_word_is_in_some_sentence(lines):
    text = "".join(line + gap for line, gap in lines)
    sentences = all_sentences(Document("d", text))
    found = " ".join(text[each.start : each.end] for each in sentences)
    assert re.findall(r"[^\W\d]+", found) == re.findall(r"[^\W\d]+", text)


def test_commands_that_run_rules_take_every_sentence(tmp_path):
    lines = ["Flood shuts bridge", "By Ann Weller", FIRST, "What next", "All rights reserved."]
    (tmp_path / "a.txt").write_text("\n\n".join(lines))
    assert [source.sentence.text for source in read_sources([tmp_path / "a.txt"]).strict()] == lines


def test_a_long_run_without_stops_is_named_and_the_rest_is_read(tmp_path, caplog):
    text = f"{FIRST}\n\n{'Then the crew went out and fixed the wall ' * 3000}"
    (tmp_path / "a.txt").write_text(text)
    first, fault = read_sources([tmp_path / "a.txt"])
    assert first.sentence.text == FIRST
    assert isinstance(fault, InputError)
    assert "from line 3 have no full stops" in str(fault)
    assert content(text) == [FIRST]
    assert "from line 3 have no full stops" in caplog.text


def test_a_document_of_thousands_of_sentences_is_no_group_to_fuse(tmp_path):
    (tmp_path / "a.txt").write_text(f"{FIRST}\n" * 2001)
    with pytest.raises(InputError, match="2,001 sentences are too many"):
        list(read_groups([tmp_path / "a.txt"]).strict())
