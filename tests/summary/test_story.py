import datetime
import json

import pytest

from masc_dsl.errors import MascError
from masc_engine.cli.citations import markdown, timeline
from masc_engine.corpus.documents import Cluster, Document, Query
from masc_engine.summary import METHODS, summarize
from masc_engine.text.dates import Calendar

WEDNESDAY = "2021-03-10"


@pytest.fixture
def told(summarizer):
    def summary(reports, words=60, query=None):
        documents = tuple(
            Document(f"d{number}", text, day and datetime.date.fromisoformat(day))
            for number, (day, text) in enumerate(reports, 1)
        )
        return summarizer.summarize(Cluster("test", documents, query and Query(query), words))

    return summary


@pytest.mark.parametrize(
    ("side", "words", "expected"),
    [
        ("last", "Monday", "2021-03-08"),
        ("last", "Wednesday", "2021-03-10"),
        ("last", "Thursday", None),
        ("next", "Friday", "2021-03-12"),
        ("previous", "Monday", None),
        ("previous", "Wednesday", "2021-03-03"),
        ("last", "November", "2020-11"),
        ("last", "April", None),
        ("next", "Jan. 5", "2022-01-05"),
        ("last", "Feb. 29", None),
        ("previous", "January", None),
        ("following", "January", "2022-01"),
        ("last", "harvest", None),
    ],
)
def test_a_named_time_has_one_date_or_none(side, words, expected):
    period = Calendar(datetime.date.fromisoformat(WEDNESDAY)).named(side, words.split())
    assert (period and period.isoformat()) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A bridge collapsed yesterday.", "A bridge collapsed on March 9, 2021."),
        ("A ferry capsized near Oban on Sunday night.", "A ferry capsized near Oban on March 7, 2021."),
        ("Parliament will vote on Friday on a new budget.", "Parliament will vote on March 12, 2021, on a new budget."),
        ("Voters go to the polls on Sunday in Peru.", "Voters go to the polls on March 14, 2021, in Peru."),
        ("Elections are scheduled for Sunday in Peru.", "Elections are scheduled for March 14, 2021, in Peru."),
        ("A trial is expected to begin Monday in Lima.", "A trial is expected to begin on March 15, 2021, in Lima."),
        ("Acme closed a mill last year.", "Acme closed a mill in 2020."),
        ("Acme closed a mill in November.", "Acme closed a mill in November 2020."),
        ("Acme said Monday that it would close a mill.", "Acme said on March 8, 2021, it would close a mill."),
        ("Rain has fallen in Peru since Saturday.", "Rain has fallen in Peru since March 6, 2021."),
        ("“We won on Monday,” Acme said.", "“We won on Monday,” Acme said."),
        ("Museums in Lima are closed on Monday.", "Museums in Lima are closed on Monday."),
    ],
)
def test_times_become_dates(told, source, expected):
    assert told([(WEDNESDAY, source)]).text.replace(" that ", " ") == expected


def test_an_undated_document_gives_no_date(told):
    (sentence,) = told([(None, "Acme closed a mill in November.")]).sentences
    assert (sentence.text, sentence.date, sentence.event) == ("Acme closed a mill in November.", None, None)


def test_a_month_in_a_history_gets_no_year(told):
    assert "2020" not in told([(WEDNESDAY, "Acme was founded in 1950. Acme opened a mill in November.")]).text


def test_the_date_of_a_report_is_not_that_of_its_event(told):
    summary = told([(WEDNESDAY, "A dam broke in Peru, officials said on Tuesday.")])
    assert summary.sentences[0].event is None
    assert timeline(summary).startswith("2021-03-10 (reported)  A dam broke in Peru")


BRIDGE = [
    ("2021-03-10", "The council reopened the Senn bridge on Monday after a week of repairs."),
    ("2021-03-03", "A barge struck the Senn bridge on Tuesday and cracked one of its piers."),
]


def test_a_week_is_told_by_days_and_a_year_is_said_once(told):
    summary = told(BRIDGE)
    assert [each.added for each in summary.sentences] == [["on March 2, 2021"], ["on March 8"]]
    assert [line[:10] for line in timeline(summary).splitlines()] == ["2021-03-02", "2021-03-08"]
    assert [each["date"] for each in json.loads(json.dumps(summary.fields()))["sentences"]] == [
        "2021-03-02",
        "2021-03-08",
    ]


def test_years_are_told_by_months(told):
    summary = told([("2023-03-08", BRIDGE[0][1]), BRIDGE[1]])
    assert [each.added for each in summary.sentences] == [["in March 2021"], ["in March 2023"]]


@pytest.mark.parametrize("words", range(12, 36, 3))
def test_dates_stay_within_the_limit(told, words):
    assert 0 < len(told(BRIDGE, words).text.split()) <= words


@pytest.mark.parametrize(
    ("earlier", "later", "stale", "fresh"),
    [
        (
            "The Tarn quake has killed 30 people.",
            "The death toll from the Tarn quake rose to 210.",
            "has killed",
            "210",
        ),
        ("At least nine people died in the Oban fire.", "The Oban fire killed 14 people.", "fire.\nThe", "14"),
        ("Unemployment in Peru stands at 7 percent.", "Unemployment in Peru stands at 9 percent.", "stands at 7", "9"),
        ("Two Oban sailors are missing.", "A trawler rescued two Oban sailors.", "are missing", "rescued"),
        ("Acme is in talks to buy Brill Foods.", "Acme bought Brill Foods for $2 billion.", "is in talks", "bought"),
        ("Tom Reed has been missing on Ben Nevis.", "Tom Reed was found alive on Ben Nevis.", "been missing", "alive"),
        ("Senators are expected to vote on a farm bill.", "Senators passed a farm bill.", "are expected", "passed"),
        (
            "Pavel Dorn is not a suspect in a depot fire.",
            "Police charged Pavel Dorn over a depot fire.",
            "is not",
            "charged",
        ),
        ("An Oban fire has burned 90 acres and is spreading.", "An Oban fire has burned 700 acres.", "90", "700"),
        ("Acme will open a mill in Oban.", "Acme opened a mill in Oban.", "will open", "opened"),
        ("Police are searching for an Oban bank robber.", "Police arrested an Oban bank robber.", "are search", "arr"),
        (
            "General Ivo Marsh will become president of Belvaria in May.",
            "President Ivo Marsh of Belvaria, who took office in May, named a new prime minister on Wednesday.",
            "will become",
            "prime minister",
        ),
    ],
)
def test_a_later_report_supersedes_an_earlier(told, earlier, later, stale, fresh):
    text = told([("2021-03-02", earlier), ("2021-06-09", later)]).text
    assert fresh in text
    assert stale not in text


def test_an_earlier_figure_stands_only_with_its_date_and_before_the_later(told):
    earlier = "Health officials have confirmed 40 cases of cholera in Lima."
    later = "The number of cholera cases in Lima has risen to 900."
    assert told([("2021-03-02", earlier), (WEDNESDAY, later)]).text.splitlines() == [
        "As of March 2, 2021, health officials had confirmed 40 cases of cholera in Lima.",
        later,
    ]


def test_a_name_is_shortened_after_the_date_of_a_report(told):
    text = "Mayor Ana Ruiz opened a shelter in Oban on Monday. Mayor Ana Ruiz is negotiating with Acme over flood aid."
    summary = told([("2021-03-02", text), (WEDNESDAY, "Oban schools reopened on Monday.")])
    assert "As of March 2, 2021, Ruiz was negotiating" in summary.text


def test_sources_of_one_day_that_disagree_are_both_given(told):
    reports = ["A blast at a Lima market killed 12 people.", "A blast at a Lima market killed 40 people."]
    (sentence,) = told([(WEDNESDAY, each) for each in reports], 20).sentences
    assert "12 people" in sentence.text
    assert "40 people" in sentence.text
    assert sentence.sources.keys() == {"d1", "d2"}


def test_the_default_method_needs_no_encoder(told, monkeypatch):
    monkeypatch.setattr("masc_engine.fusion.analysis.word_vectors", None)
    reports = ["Yearly rice exports from Peru stand at 700 tons.", "Yearly rice shipments from Peru stand at 900 tons."]
    assert "stand at 700" not in told(zip(["2021-03-02", "2021-06-09"], reports, strict=True)).text


def test_support_is_what_other_documents_say_too():
    claim = "storm destroyed 400 homes in Port Averly"
    texts = [
        f"A {claim}.",
        f"Overnight, a {claim}.",
        f"The {claim.replace('400', '90')}.",
        f"It is false that a {claim}.",
    ]
    (sentence,) = summarize(texts, method="lead", words=8).sentences
    assert (sentence.text, sentence.support) == (texts[0], ["d2"])


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"fusion"}))
def test_every_method_gives_so_many_sentences(articles, method):
    assert [len(summarize(articles, method=method, sentences=count).sentences) for count in (1, 4)] == [1, 4]


def test_a_long_sentence_is_not_too_long_for_a_number_of_sentences():
    text = f"Farmers grow {', '.join(f'crop{number}' for number in range(70))} and wheat."
    assert summarize(text, sentences=1, method="lead").text == text


def test_a_ratio_is_a_share_of_the_words(articles):
    summary = summarize(articles, ratio=0.1, method="lead")
    assert 0.08 < summary.words / sum(len(each.text.split()) for each in articles) <= 0.1


@pytest.mark.parametrize("limits", [{"ratio": 20}, {"ratio": 0}, {"sentences": 0}, {"ratio": 0.5, "words": 9}])
def test_bad_limits_are_refused(limits):
    with pytest.raises(MascError, match=r"ratio|sentences"):
        summarize("The dam held.", **limits)


def test_every_part_of_a_query_gets_its_share(articles, summarizer):
    text = summarizer.summarize(
        Cluster("test", articles, Query("the sea wall, insurance and schools"), 70)
    ).text.lower()
    assert all(part in text for part in ("wall", "insur", "school"))


MANUAL = """# Kettle manual

## Filling

Fill the kettle with cold water. The kettle holds two litres of water. Never fill the kettle above the top mark.
The water gauge on the kettle shows how much water the kettle holds.

## Boiling

The kettle boils water in three minutes. The kettle switches off when the water boils.

## Warranty

Faulty parts are replaced free for two years. Receipts must be kept.

## Disposal

Recycling centres accept old appliances without charge.
"""


def test_a_manual_is_covered_section_by_section(told):
    summary = told([(None, MANUAL)], 40)
    headings = [line[4:] for line in markdown(summary).splitlines() if line.startswith("### ")]
    assert headings == ["Filling", "Boiling", "Warranty", "Disposal"]
