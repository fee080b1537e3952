import datetime

import pytest

from masc_engine import summarize
from masc_engine.anaphora.dates import dated

LEAD = "Floods closed many roads in Peru. "


def last_sentence(pool):
    """The candidates of the story's last sentence, the fullest first."""
    own = [each for each in pool.candidates if each.sentence.document.id == "story"]
    last = max(each.sentence.position for each in own)
    return sorted((each for each in own if each.sentence.position == last), key=lambda each: -len(each.text))


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("Will the rain ever stop?", "question"),
        ("A long wait for farmers.", "fragment"),
        ("They lost every animal.", "plural-pronoun"),
        ("It cost $4 million.", "thing-pronoun"),
        ("This plan failed badly.", "demonstrative"),
        ("Many were left without power.", "some-of-what"),
        ("Engineers were hired by the agency.", "unnamed"),
        ("The pill is sold in pharmacies.", "unexplained"),
        ("Engineers found similar cracks.", "comparison"),
        ("A mill closed a year later.", "other-time"),
        ("In response, farmers blocked a highway.", "reaction"),
        ("Section 4 gives the results.", "signpost"),
        ('"Nobody warned farmers about storms."', "stray-quotation"),
        ("We lost a bridge.", "speaker"),
    ],
)
def test_a_sentence_that_cannot_stand_alone_is_marked(pool_of, sentence, flaw):
    assert flaw in last_sentence(pool_of(LEAD + sentence))[0].faults_of("flaw")


@pytest.mark.parametrize(
    "sentence",
    [
        "Farmers said that they lost every animal.",
        "It is hard to rebuild a bridge.",
        "Storms damaged schools and other buildings.",
        "The government closed 40 schools.",
        "Many of Peru's farms were left without power.",
    ],
)
def test_one_that_can_is_not(pool_of, sentence):
    assert not last_sentence(pool_of(LEAD + sentence))[0].faults_of("flaw")


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (LEAD + "However, farmers saved 300 cows.", "Farmers saved 300 cows."),
        ("Exports fell by 4 percent last year.", "Exports fell by 4 percent in 2023."),
        ("Maria Ortega founded a clinic in 1998. She treated 400 patients.", "Maria Ortega treated 400 patients."),
        (
            "The Forest Service closed ten trails. Hikers sued the service in May.",
            "Hikers sued the Forest Service in May 2024.",
        ),
    ],
)
def test_what_can_be_mended_is(pool_of, story, expected):
    mended = {each.text: each for each in last_sentence(pool_of(story))}
    assert not mended[expected].faults_of("flaw")
    assert mended[expected].rules


def test_a_name_is_cited(pool_of):
    named = last_sentence(pool_of("Maria Ortega founded a clinic in 1998. She treated 400 patients."))[0]
    assert (named.added, named.sources["story"][0]) == ([], (0, len("Maria Ortega")))


def test_without_a_date_a_relative_time_is_cut(pool_of):
    assert {each.text for each in last_sentence(pool_of("A bridge collapsed yesterday.", None))} == {
        "A bridge collapsed."
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "The museum is closed on Monday.",
        "The shop opens tomorrow.",
        "Ann arrived yesterday and Bob arrived today.",
        "Nobody died yesterday.",
    ],
)
def test_a_time_on_which_the_sense_turns_stays(sentence, tmp_path):
    (rules := tmp_path / "idle.trim").write_text('trim idle\n  "A test."\n  deps {word:zebra}=x\n  delete x\n')
    assert summarize(sentence, rules=rules).text == sentence


def test_a_weekday_is_not_trimmed_from_what_holds_on_it():
    assert summarize("The museum is closed on Monday.").text == "The museum is closed on Monday."


def test_a_pronoun_with_two_answers_is_left_alone(pool_of):
    candidate = last_sentence(pool_of("Maria Ortega met Anna Schmidt in 1998. She treated 400 patients."))[0]
    assert candidate.text == "She treated 400 patients."
    assert candidate.faults_of("flaw")


def test_one_side_s_view_keeps_its_source():
    assert "mayor" in summarize("The new dam is a danger to farmers, the mayor of Lima said.").text


def test_a_person_is_introduced_once(assert_traceable):
    story = (
        "Finance Minister Maria Ortega raised taxes on fuel in 1998. "
        "Truck drivers blocked 40 highways in protest. "
        "Finance Minister Maria Ortega resigned after a vote in parliament."
    )
    summary = summarize(story)
    assert summary.text.splitlines()[::2] == [
        "Finance Minister Maria Ortega raised taxes on fuel in 1998.",
        "Ortega resigned after a vote in parliament.",
    ]
    assert_traceable(summary)


@pytest.mark.parametrize(("name", "short"), [("Pieter van Dam", "van Dam"), ("Henry Ford II", "Henry Ford II")])
def test_a_short_name_is_still_a_name(name, short):
    story = f"Chairman {name} raised prices in March. Dealers said that {short} had erred. Later {name} quit his job."
    assert f"{short} quit his job.".lower() in summarize(story).text.lower()


def test_a_surname_is_given_in_full_where_it_comes_first(assert_traceable):
    old = "Finance Minister Maria Ortega raised taxes on fuel in 1998."
    summary = summarize(f"{old} Ortega resigned after a vote in parliament.", already_read=old)
    assert summary.text == "Finance Minister Maria Ortega resigned after a vote in parliament."
    assert_traceable(summary)


@pytest.mark.parametrize(
    ("names", "written", "expected"),
    [
        ("day back", "2024-03-01", "on February 29, 2024"),
        ("day ahead preposition", "2023-12-31", "January 1, 2024"),
        ("month back", "2024-01-15", "in December 2023"),
        ("week back", "2024-05-16", "in May 2024"),
        ("week back", "2024-05-08", None),
        ("year ahead", "9999-01-01", None),
    ],
)
def test_dates(names, written, expected):
    assert dated(dict.fromkeys(names.split()), datetime.date.fromisoformat(written)) == expected
