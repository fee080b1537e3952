import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masc_engine import Document, split_sentences
from masc_engine.corpus.sentences import all_sentences

BODY = ["The river rose two metres overnight.", "Crews closed the lower bridge at dawn."]
PROSE = " ".join(BODY)


def split(text):
    return [sentence.text for sentence in split_sentences(Document("d", text))]


def every(text):
    return [sentence.text for sentence in all_sentences(Document("d", text))]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Some metals, e.g. Swedish iron, cost more.", "Others cost less."],
        ["The U.S. Senate met on Jan. 28 to vote.", "It adjourned early."],
        ["She moved to the U.S.", "The rest of the family stayed."],
        ["Dr. Lee met Mrs. J. R. Ewing at St. Mary's.", "They spoke for an hour."],
        ["Shares of Acme Inc. rose 3.5 percent to $41.20.", "Analysts were surprised."],
        ["The doors open at 9 a.m. Monday.", "Tickets are free."],
        ["The answer was no.", "Room No. 5 stayed shut."],
        ['"Why?" Smith asked.', "Nobody replied."],
        ['He said, "It is over."', "Then he left."],
        ["Children need vitamin C.", "Doctors agree on that."],
        ["See www.Example.org for the list.", "It is long."],
        ["The plan (it failed. Twice.) was dropped.", "A new one followed."],
        ["We waited ... and waited.", "Was it worth it?", "Yes!"],
        ["We used kinase A.", "Mice were fed daily."],
        ["They added medium B.", "Cells were counted by J. Smith and A. Jones."],
        ["The dish was kept at 37 °C.", "Growth was slow for 5 h.", "Nothing died at 300 K.", "Samples stayed wet."],
        ["The economist N. Gregory Hale lives at 800 W. Frontview Road.", "He agreed."],
        ["The leaves carried Pseudomonas viridis pv. alba in June.", "Poa annua subsp. exilis did not."],
        ["“The pier is shut.”.", "Boats wait outside."],
        ["It was shut (for a week.).", "Boats waited."],
        ["Q. Why did it fail?", "Myth 2. The wall was sound."],
        ["The wall held.[not true]", "It fell in May."],
    ],
)
def test_splits_where_a_reader_would(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("last", ["overnight", "on Jan. 5", "by 3.5%", "to $41.20", "(again)", "but the lake didn't"])
def test_splits_at_a_full_stop_that_lacks_its_space(last):
    assert split(f"The river rose {last}.{BODY[1]}") == [f"The river rose {last}.", BODY[1]]


@pytest.mark.parametrize(
    "between",
    ["[citation needed] ", "[note 1] ", "[1][2] ", "[3–5] ", "[1, 4]", "[by whom?] ", "² ", "   .   .   ", " . "],
)
def test_footnote_marks_and_stray_stops_belong_to_no_sentence(between):
    assert split(f"{BODY[0]}{between}{BODY[1]}{between}") == BODY


def test_a_long_row_of_dots_is_passed_over():
    assert split(f"{BODY[0]}\n\n{'. ' * 200_000}") == BODY[:1]


def test_a_name_may_hold_a_full_stop():
    assert split("They bought it on Amazon.Com last week.") == ["They bought it on Amazon.Com last week."]


@pytest.mark.parametrize(
    "text",
    [
        f"River floods the lower town\n\n{PROSE}",
        f"River floods the lower town\n{PROSE}",
        f"RIVER FLOODS THE LOWER TOWN\nBy Ann Weller, Staff Writer\nMarch 12, 2024\n{PROSE}",
        f"Will the River Flood Again?\n\n{PROSE}",
        f"LIMA, May 9 (Xinhua) -- {PROSE}",
        f"WASHINGTON (AP) _ {PROSE}",
        f"(Reuters) - {PROSE}",
        f"Editor's note: This story was updated at noon.\n\n{PROSE}",
        f"{PROSE}\n\nCopyright 2024 The Valley News. All rights reserved.",
        f"{PROSE}\n\n(Reporting by Ann Weller; Editing by Tom Reed)",
        f"{BODY[0]}\n\nWater covers the square. (Photo: Ann Weller)\n\n{BODY[1]}",
        f"{BODY[0]}\n\n* * *\n\nWhat comes next\n\n{BODY[1]}",
        f"River floods the lower town\n    {BODY[0]}\n    {BODY[1]}",
    ],
)
def test_what_is_not_prose_is_left_out(text):
    assert split(text) == BODY


def test_indentation_alone_marks_paragraphs():
    paragraphs = [f"{PROSE} {PROSE}", "What the engineers found", f"{PROSE} {PROSE}"]
    text = "\n".join(textwrap.fill(each, 60, initial_indent="    ") for each in paragraphs)
    assert split(text) == BODY * 4


@pytest.mark.parametrize(
    "first",
    [
        "A deputy leader of the National Assembly of the Islands (NAI) Standing Committee came to the town.",
        "The largest of the three shipping firms in the town told The Valley News that it would close.",
        "The crews went from door to door for most of the evening ...",
    ],
)
def test_a_wrapped_first_line_is_no_title(first):
    text = "\n\n".join(textwrap.fill(paragraph, 58) for paragraph in (first, f"{PROSE} {PROSE}"))
    assert split(text) == [first, *BODY, *BODY]


def test_a_line_wrapped_at_a_hyphen_is_joined():
    [sentence] = split_sentences(
        Document("d", "The flood swamped four hundred of the houses in a small and low-\nlying district.")
    )
    assert sentence.text.endswith("low-lying district.")
    start, end = sentence.locate(sentence.text.index("low"), len(sentence.text) - 1)
    assert sentence.document.text[start:end] == "low-\nlying district"


def test_lines_without_stops_are_sentences_where_the_document_has_none():
    reviews = ["battery lasts all day", "the screen is too dim outdoors", "would buy again"]
    assert split("\n".join(reviews)) == reviews


def test_a_heading_is_among_all_sentences():
    assert every(f"{BODY[0]}\n\nWhat comes next\n\n{BODY[1]}") == [BODY[0], "What comes next", BODY[1]]


def test_a_sentence_knows_that_a_quotation_runs_over_it():
    text = '"The sea came in. We ran," she said. The town is dry now.'
    assert [each.quoted for each in split_sentences(Document("d", text))] == [True, True, False]


PIECES = ["The", "river", "rose", "U.S.", "Dr.", "low-", "(AP)", "--", *".?\"'(),", "\n", "\r\n", "\n\n", "\xa0", "é"]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", "  "])), max_size=40))
def test_sentences_are_disjoint_ranges_of_the_text(pieces):
    text = "".join(word + gap for word, gap in pieces)
    end = 0
    for sentence in all_sentences(Document("d", text)):
        assert end <= sentence.start < sentence.end
        assert "".join(sentence.text.split()) == "".join(text[sentence.start : sentence.end].split())
        end = sentence.end


@pytest.mark.parametrize(
    "denied",
    [
        "Avoid the following:\n- Drink water from the tap.",
        "It is illegal to:\n- Remove sandbags from the wall.",
        "## What not to do\n\n- Drive across the lower bridge.",
        "## Myth\n\nThe second dam has failed.",
        "The following claims are false:\n- The hospital has closed.",
    ],
)
def test_what_a_line_above_denies_is_no_content_and_nor_is_that_line(denied):
    text = f"The river rose.\n\n{denied}\n\nSchools are open."
    assert [each.text for each in split_sentences(Document("d", text))] == ["The river rose.", "Schools are open."]
