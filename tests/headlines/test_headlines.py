import json
import re
from pathlib import Path

import pytest

import masc_engine
from masc_dsl.errors import InputError, MascError
from masc_dsl.trees.word_sets import WordSet
from masc_engine.headlines.salience import Story
from masc_engine.headlines.writing import Headlining
from masc_engine.text.terms import stems

ARTICLES = Path(__file__).parents[2] / "examples/articles"
COMPRESSORS = ["trimmer", "hmm"]
STORY = """AVERLY (AP) -- The harbour council has approved a new sea wall for Port Averly, officials said on Friday.

The sea wall will replace one that a storm breached in March. Work on the wall begins in Port Averly next spring."""


@pytest.fixture(scope="module", params=COMPRESSORS)
def compressor(request):
    return request.param


@pytest.fixture(scope="module")
def documents():
    return list(masc_engine.read_documents([ARTICLES]).strict())


def test_the_lead_becomes_a_headline(compressor):
    written = masc_engine.headline(STORY, compressor=compressor)
    assert (written.text, written.notice) == ("Harbour council approves new sea wall for Port Averly", None)


@pytest.mark.parametrize("limit", [12, 40, 75, 200])
def test_every_headline_fits_and_every_word_is_cited(compressor, limit, documents):
    for document, written in zip(
        documents, Headlining.load(limit=limit, compressor=compressor)(documents), strict=True
    ):
        assert 0 < len(written.text.encode()) <= limit
        cited = [document.text[start:end] for start, end in written.candidate.sources[document.id]]
        words = re.findall(r"\w+", " ".join(cited + written.candidate.added).lower())
        assert sorted(words) == sorted(re.findall(r"\w+", written.text.lower()))


def test_the_limit_counts_bytes_and_not_letters():
    story = "Zoë Müller has opened a café in São Paulo."
    whole = masc_engine.headline(story).text
    assert whole == "Zoë Müller opens café in São Paulo"
    assert 0 < len(masc_engine.headline(story, bytes=len(whole)).text.encode()) <= len(whole)


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("The divers found the wreck.", "Divers find wreck"),
        ("Police and divers have taken the cargo.", "Police and divers take cargo"),
        ("The cargo has been stolen.", "Cargo stolen"),
        ("The cargo was not stolen.", "Cargo was not stolen"),
        ("The captain was a spy.", "Captain was spy"),
        ("The ship sank in 1912.", "Ship sank in 1912"),
        ("The ship has left the U.S.", "Ship leaves U.S."),
    ],
)
def test_headline_style_changes_no_fact(lead, expected):
    assert masc_engine.headline(lead).text == expected


def test_no_clause_reverses_its_source(compressor, folder):
    cases = [json.loads(row) for row in (folder("MASC_CASES") / "meaning.jsonl").read_text("utf-8").splitlines()]
    for limit in (30, 45, 75):
        headlines = Headlining.load(limit=limit, compressor=compressor)([case["sentence"] for case in cases])
        for case, written in zip(cases, headlines, strict=True):
            if not written.notice:
                # The cases spell out the source's tense and articles.
                articles = [cut.dropped for cut in written.candidate.cuts if cut.rule == "articles"]
                words = written.candidate.tree.words
                clause = " ".join(words[at].text for at in WordSet.union([written.candidate.kept, *articles]))
                assert re.search(case["then"], clause, re.I) or not re.search(case["if"], clause, re.I), written.text


def test_where_no_sentence_fits_safely_words_are_listed_only_as_topics(caplog):
    story = "The harbour council will not build the sea wall unless the regional government pays for the work."
    phrase = masc_engine.headline(story, bytes=40).text
    assert phrase.lower() in story and "build" not in phrase
    assert "only names the topic" in caplog.text
    topics = masc_engine.headline(story, bytes=40, topics=True).text.lower().split(", ")
    assert len(topics) > 1 and all(topic in story and "build" not in topic for topic in topics)


@pytest.mark.parametrize(
    ("lead", "limit", "expected"),
    [
        ("The rebels said on Monday that jets bombed a market.", 75, "Rebels: jets bombed market"),
        ("The vote was rigged, a rival candidate said on Monday.", 75, "Rival candidate: vote rigged"),
        ("The old bridge has reopened, officials said on Monday.", 75, "Old bridge reopens"),
        ("Norvex said on Monday that it would close the mill.", 75, "Norvex to close mill"),
        ("The council will close the bridge.", 75, "Council to close bridge"),
        ("The council will not close the bridge.", 75, "Council will not close bridge"),
        ("Ruiz said on Monday that he was leaving.", 75, "Ruiz says he is leaving"),
        ("India and Nepal have signed a treaty.", 75, "India and Nepal sign treaty"),
        ("India and Nepal have signed a treaty.", 25, "India, Nepal sign treaty"),
        ("The European Union opened an investigation on Monday.", 15, "EU opens probe"),
        ("Ana K. Ruiz, Ben J. Cole and Eva Marsh won the Harker Prize.", 25, "Three win Harker Prize"),
        ("The mayor called the gift a ``bribe.''", 75, "Mayor calls gift a 'bribe'"),
    ],
)
def test_templates_do_what_headlines_do(lead, limit, expected):
    assert masc_engine.headline(lead, bytes=limit).text == expected


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Rain fell on the empty quay. A dog barked. A ferry sank off Dorrin on Friday.", "Ferry sinks off Dorrin"),
        ("They had waited for years. Norvex will open a mill in Dorrin.", "Norvex to open mill in Dorrin"),
        ("Who pays for the roads? The Dorrin council has raised its tolls.", "Dorrin council raises its tolls"),
        ("Norvex made shoes in 1950. Now it is buying Talia Foods.", "Norvex is buying Talia Foods"),
    ],
)
def test_the_news_is_found_behind_a_scene(story, expected):
    written = masc_engine.headline(story)
    assert written.text == expected
    cited = " ".join(story[start:end] for ranges in written.candidate.sources.values() for start, end in ranges)
    assert written.text.split()[0].lower() in cited.lower()


@pytest.mark.parametrize(
    ("story", "limit", "kept", "with_it"),
    [
        ("It is illegal to drive while eating a large meal in this town.", 50, "illegal", "town"),
        ("Having a parent with asthma raises the risk of the illness.", 40, "raises", "asthma"),
        ("Peru has accused the pilot Ana Ruiz of smuggling rare birds.", 40, "accuses", "smuggling"),
    ],
)
def test_a_claim_is_not_widened_to_fit(story, limit, kept, with_it):
    written = masc_engine.headline(story, bytes=limit).text
    assert written and (kept not in written or with_it in written)


def test_a_source_that_the_parser_misplaces_still_owns_its_claim():
    story = (
        "The council might close the mill after a fire that killed two workers in Port Averly, "
        "a leading local newspaper reported Wednesday."
    )
    assert re.match(r"[\w ]*[Nn]ewspaper: council might close mill", masc_engine.headline(story).text)


def test_a_term_is_a_pair_of_words_that_the_story_seldom_parts():
    text = "Ohio may restore the death penalty. The death penalty ended in 1984. Ohio voters and Iowa voters differ."
    story = Story(masc_engine.split_sentences(masc_engine.Document("a", text)))
    assert story.is_term(*stems("death penalty")) and not story.is_term(*stems("Ohio voters"))


def test_a_supplied_full_stop_is_not_doubled_by_a_repair():
    assert masc_engine.headline("The mayor died on Monday at a clinic in Orange, Calif.", bytes=22).text[-1] != "."


def test_a_phrase_with_its_complement_is_preferred_to_a_list():
    story = "A plan to close the Senn Valley school has been the subject of talks between the council and the region."
    assert masc_engine.headline(story, bytes=40).text == "Plan to close Senn Valley school"


def test_topics_fill_the_room_only_when_asked(cli):
    story = (
        "The dam has collapsed. " + "Engineers from Senn Valley Water checked the dam. Senn Valley Water owns it. " * 2
    )
    assert cli("headline", "--topics", stdin=story).stdout.startswith("Dam collapses; Senn Valley Water")
    assert cli("headline", "--no-topics", stdin=story).stdout == "Dam collapses\n"
    assert masc_engine.headline(story).text == "Dam collapses"


def test_odd_documents_give_a_row_each(compressor):
    texts = ["", "?!", "Flood", "the dam and " * 200 + "held.", "The dam collapsed. " * 20_000]
    written = Headlining.load(compressor=compressor)(texts)
    assert [each.text for each in written[:4]] == ["", "", "Flood", ""]
    assert all(each.notice for each in written if not each.text)
    assert written[4].text == "Dam collapses"


def test_other_rules_give_another_style():
    assert masc_engine.headline(STORY, rules="brief").text.startswith("The harbour council has approved a")


def test_bad_settings_are_refused(tmp_path):
    with pytest.raises(MascError, match="no headline fits in 0 bytes"):
        masc_engine.headline(STORY, bytes=0)
    (tmp_path / "weights.json").write_text("[]")
    with pytest.raises(InputError, match="train headlines"):
        masc_engine.headline(STORY, weights=tmp_path / "weights.json")


def test_the_command_writes_a_row_for_each_story_and_names_a_bad_one(cli):
    rows = [
        json.dumps({"id": "a", "text": STORY}),
        "{broken",
        json.dumps({"id": "c", "text": "The dam has collapsed."}),
    ]
    done = cli("headline", "--format", "jsonl", "--bytes", 50, stdin="\n".join(rows))
    written = [json.loads(row) for row in done.stdout.splitlines()]
    assert (done.returncode, [row["id"] for row in written], written[1]["text"]) == (1, ["a", "c"], "Dam collapses")
    assert len(written[0]["text"]) <= 50 and ":2:" in done.stderr


def test_training_changes_which_words_are_kept(cli, tmp_path):
    story = "The council closed the school in Leeds after a flood."
    (tmp_path / "data.jsonl").write_text((json.dumps({"text": story, "references": ["school flood"]}) + "\n") * 40)
    assert cli("train", "headlines", tmp_path / "data.jsonl", "-o", tmp_path / "weights.json").returncode == 0
    assert masc_engine.headline(story, bytes=34, weights=tmp_path / "weights.json").text.endswith("after flood")
    assert masc_engine.headline(story, bytes=34).text.endswith("in Leeds")
