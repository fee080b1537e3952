"""True sentences must not mislead: contrasts, opinions, places, namesakes, attributions and speakers."""

import datetime
import re

import pytest

from masc_engine import Document
from masc_engine.corpus.documents import Cluster

DAY = datetime.date(2021, 3, 2)
NEWS = "The council voted to close the Senn bridge to lorries. Hauliers asked a court to stop the lorry ban."


def cluster(*texts, words=None):
    documents = (each if isinstance(each, Document) else Document(f"d{n}", each, DAY) for n, each in enumerate(texts))
    return Cluster("test", tuple(documents), words=words)


@pytest.fixture
def usable(summarizer):
    """The texts of the candidates that a summary may take."""

    def texts(*documents):
        return [
            each.text for each in summarizer.pool(cluster(*documents)).candidates if not each.faults_of("misleading")
        ]

    return texts


@pytest.mark.parametrize(
    "rebuttal",
    [
        "But a second test found lead in it.",
        "A second test, however, found lead in it.",
        "Yet a second test on Monday found lead in it.",
        "But a second test found lead in it, and " + "a third found more, and " * 5 + "so did a fourth.",
    ],
)
def test_half_a_contrast_is_never_offered_alone(usable, rebuttal):
    texts = usable(f"A first test showed that the town's water was safe to drink. {rebuttal}")
    assert texts
    assert all("lead" in text for text in texts if "safe" in text)


def test_what_another_document_states_needs_no_rebuttal(usable):
    fact = "A barge struck the Senn bridge and cracked a pier."
    assert usable(f"{fact} But nobody was hurt on Monday.", f"{fact} Police shut the road.").count(fact) >= 1


@pytest.mark.parametrize(
    ("comment", "view"),
    [
        ("The lorry ban is a cowardly betrayal of local firms.", "cowardly"),
        ("The lorry ban will ruin local firms. In our view, the council has lost its way.", "ruin"),
        ("The lorry ban is a disaster for local firms.", "disaster"),
        ("Sir, The lorry ban punishes local firms. Yours faithfully, Ann Weller", "punishes"),
        ("To the editor:\n\nThe lorry ban is bad for Senn. Drivers face a long detour.", "bad for"),
        (
            "The lorry ban is bad for Senn. My firm is small, and we pay our taxes. The council should resign.",
            "bad for",
        ),
        (Document("e", "The lorry ban is bad for Senn.", DAY, "Editorial: Lift the ban"), "bad for"),
    ],
)
def test_an_author_s_view_is_not_given_as_fact(usable, comment, view):
    assert not [text for text in usable(NEWS, comment) if view in text]
    assert [text for text in usable(comment) if view in text], "the summary of a comment gives its views"


def test_a_view_with_its_owner_is_news(usable):
    assert [text for text in usable(NEWS, "Hauliers called the lorry ban a cowardly betrayal.") if "betrayal" in text]


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        ("LISBON (AP) -- Thousands of nurses marched in the capital.", "Thousands of nurses marched in Lisbon."),
        ("PORT AVERLY (AP) -- Floods have cut off this town.", "Floods have cut off Port Averly."),
        ("OPORTO, Portugal (AP) -- Two thousand exiles live here.", "Two thousand exiles live in Oporto."),
        ("OPORTO, Portugal (AP) -- Thousands of nurses marched in the capital.", "Thousands of nurses marched."),
    ],
)
def test_a_place_is_the_dateline_s_or_goes(summarizer, report, expected, assert_traceable):
    summary = summarizer.summarize(cluster(report))
    assert summary.text == expected
    assert_traceable(summary)


def test_another_country_s_capital_is_not_the_dateline(usable):
    assert not [
        text for text in usable("WASHINGTON (AP) -- Haitian rebels entered the capital.") if "Washington" in text
    ]


CLAIM = "Exiles said that soldiers burned the flour mill in Dorrin."


@pytest.mark.parametrize(
    ("other", "may_go"),
    [
        ("Soldiers burned the flour mill in Dorrin during a raid.", True),
        ("The flour mill in Dorrin was burned by soldiers during a raid.", True),
        ("Soldiers allegedly burned the flour mill in Dorrin.", False),
        ("Soldiers burned the flour mill in Dorrin, a rebel radio station reported.", False),
        ("Soldiers never burned the flour mill in Dorrin.", False),
        ("Rebels burned the flour mill in Dorrin as soldiers watched.", False),
        ("Soldiers burned the flour mill in Avel.", False),
        ("Soldiers guarded the burned flour mill in Dorrin.", False),
    ],
)
def test_an_attribution_goes_only_where_another_document_states_the_claim(usable, other, may_go):
    assert ("Soldiers burned the flour mill in Dorrin." in usable(CLAIM, other)) == may_go


def test_namesakes_keep_their_full_names(summarizer):
    first = "Governor Ana Ruiz signed a tax law in Lima. Ruiz also opened a hospital for miners in Cusco."
    second = "Senator Pablo Ruiz attacked a plan for new toll roads. Ruiz later left for a month of talks in Madrid."
    text = summarizer.summarize(cluster(first, second)).text
    assert text.count("Ruiz") >= 3
    assert not re.search(r"(?<!Ana )(?<!Pablo )Ruiz", text)


@pytest.mark.parametrize("label", ["Correction:", "Myth -", "Update:"])
@pytest.mark.parametrize("sentence", ["Vaccines cause autism in children.", "vaccines cause autism in children."])
def test_a_label_stays_and_is_no_flaw(summarizer, label, sentence, assert_traceable):
    documents = cluster(f"{label} {sentence}", NEWS)
    own = [each for each in summarizer.pool(documents).candidates if "autism" in each.text]
    assert own
    assert all(each.text.startswith(label) and not each.faults_of("flaw") for each in own)
    assert_traceable(summarizer.summarize(documents))


MEETING = """Ada: Should we move the launch to June?
Ben: No. Our advertising is booked for May.
Ada: Then we will keep the May date for the launch.
Ben: The outage was caused by the vendor.
Cy: That's not true. Our own script failed. I have rewritten the backup script for the database.
Ada: We will hire a second tester before the launch.
"""


@pytest.mark.parametrize("words", [15, 30, 60])
def test_each_turn_has_its_speaker_and_what_it_answers(summarizer, words, assert_traceable):
    summary = summarizer.summarize(cluster(MEETING, words=words))
    assert summary.sentences
    assert_traceable(summary)
    for each in summary.sentences:
        assert f"{each.candidate.sentence.context.speaker}: " in each.text
        assert ("vendor" in each.text) == ("not true" in each.text)
        assert "Ben: No." not in each.text or each.text.startswith("Ada: Should we move")


def test_an_accusation_comes_with_its_denial(usable):
    texts = usable(
        "Ada: Your party has wasted billions on the airport.\nBen: That is simply untrue.\nAda: We shall see."
    )
    assert [text for text in texts if "wasted" in text]
    assert all("untrue" in text for text in texts if "wasted" in text)


def test_a_later_sentence_of_a_turn_cites_its_speaker(summarizer):
    candidates = summarizer.pool(cluster(MEETING)).candidates
    later = next(each for each in candidates if "rewritten" in each.text)
    assert later.text.startswith("Cy: I have rewritten")
    assert (later.added, later.faults_of("flaw")) == ([], [])


def test_reasons_are_plain_sentences(summarizer, articles):
    patterns = {rule.name for rule in summarizer.method.anaphora_rules.of_kind("pattern") if "-" in rule.name}
    for words in (40, 100, 200):
        for choice in summarizer.summarize(Cluster("test", articles, words=words)).sentences:
            for rival in choice.rivals:
                assert not any(name in rival.why_not for name in patterns)
                assert "(" not in rival.why_not
                assert rival.score <= choice.score or "adds less" not in rival.why_not
