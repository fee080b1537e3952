import json
import re
from pathlib import Path

import pytest

import masc_engine
from masc_dsl.errors import InputError, MascError
from masc_engine.headlines.writing import Headlining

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
                words = written.candidate.tree.words  # in the tense of the source, which the cases spell out
                clause = " ".join(words[at].text for at in written.candidate.kept)
                assert re.search(case["then"], clause, re.I) or not re.search(case["if"], clause, re.I), written.text


def test_where_no_sentence_fits_safely_topics_are_listed_and_it_says_so(caplog):
    story = "The harbour council will not build the sea wall unless the regional government pays for the work."
    topics = masc_engine.headline(story, bytes=40).text.lower().split(", ")
    assert len(topics) > 1 and all(topic in story and "build" not in topic for topic in topics)
    assert "only names the topic" in caplog.text


def test_a_phrase_with_its_complement_is_preferred_to_a_list():
    story = "A plan to close the Senn Valley school has been the subject of talks between the council and the region."
    assert masc_engine.headline(story, bytes=40).text == "Plan to close Senn Valley school"


def test_topics_fill_the_room_unless_that_is_turned_off():
    story = (
        "The dam has collapsed. " + "Engineers from Senn Valley Water checked the dam. Senn Valley Water owns it. " * 2
    )
    assert masc_engine.headline(story).text.startswith("Dam collapses; Senn Valley Water")
    assert masc_engine.headline(story, topics=False).text == "Dam collapses"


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
    story = "The council closed the school in Leeds on Friday."
    (tmp_path / "data.jsonl").write_text((json.dumps({"text": story, "references": ["school Friday"]}) + "\n") * 40)
    assert cli("train", "headlines", tmp_path / "data.jsonl", "-o", tmp_path / "weights.json").returncode == 0
    assert masc_engine.headline(story, bytes=32, weights=tmp_path / "weights.json").text.endswith("on Friday")
    assert masc_engine.headline(story, bytes=32).text.endswith("in Leeds")
