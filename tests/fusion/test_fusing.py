import pytest

import masc_engine
from masc_engine import Fusing
from masc_engine.runtime.candidates import Span

FIGURE_2 = [
    "Timothy James McVeigh, 27, was formally charged on Friday with the bombing of a federal building on Oklahoma "
    "City which killed at least 65 people, the Justice Department said.",
    "The first suspect, Gulf War veteran Timothy McVeigh, 27, was charged with the bombing Friday after being "
    "arrested for a traffic violation shortly after Wednesday's blast.",
    "Federal agents have arrested suspect in the Oklahoma City bombing Timothy James McVeigh, 27.",
    "McVeigh was formally charged on Friday with the bombing.",
    "Timothy McVeigh, the man charged in the Oklahoma City bombing, had correspondence in his car vowing revenge for "
    "the 1993 federal raid on the Branch Davidian compound in Waco, Texas, the Dallas Morning News said Monday.",
]


@pytest.fixture(scope="module")
def fuse():
    job = Fusing.load()
    return lambda *sentences: job([sentences])[0]


@pytest.mark.parametrize("start", range(len(FIGURE_2)))
def test_the_papers_figure_2_in_any_order(fuse, start):
    text = fuse(*FIGURE_2[start:], *FIGURE_2[:start]).text
    for part in "Timothy", "McVeigh, 27, was", "charged", "Friday", "with the bombing":
        assert part in text
    for unshared in "Justice", "traffic", "65", "Waco":
        assert unshared not in text


def test_links_name_the_rules_that_made_them(fuse):
    fusion = fuse("A group of students occupied the library on Monday.", "The library was occupied by students.")
    assert (fusion.text, fusion.basis, fusion.confirming) == ("The library was occupied by students.", 1, (0,))
    rules = {fusion.trees[1].words[link.word].text: set(link.rules) for link in fusion.links}
    assert rules == {"occupied": set(), "students": {"passive-agent", "empty-head"}, "library": {"passive-subject"}}


def test_a_shared_phrase_is_grafted_and_cited(fuse):
    fusion = fuse(
        "Police arrested the driver.", "Police arrested the driver in Leeds.", "The driver was arrested in Leeds."
    )
    assert fusion.text == "Police arrested the driver in Leeds."
    assert (fusion.candidate.added, fusion.fields()["support"]) == (
        [],
        ["s2", "s3"] if not fusion.basis else ["s1", "s3"],
    )


def test_a_phrase_that_one_source_has_is_not_grafted(fuse):
    assert (
        fuse("Police arrested the driver.", "Police arrested the driver in Leeds.").text
        == "Police arrested the driver."
    )


def test_a_graft_keeps_its_place_among_the_circumstantials(fuse):
    fusion = fuse(
        "The ship sank on Monday.", "The ship sank near Malta on Monday.", "A cargo ship sank near Malta on Monday."
    )
    assert fusion.text == "The ship sank near Malta on Monday."


def test_a_name_gets_its_description(fuse):
    fusion = fuse("Tarrow declared an emergency.", "Ilse Tarrow, 52, declared an emergency on Tuesday.")
    assert fusion.text == "Ilse Tarrow, 52, declared an emergency."


def test_phrases_that_share_a_subject_become_conjuncts(fuse):
    fusion = fuse(
        "The council closed the bridge.",
        "The council closed the bridge on Monday.",
        "The council opened three shelters.",
        "The council opened three shelters in the town.",
    )
    assert fusion.text == "The council closed the bridge and opened three shelters."
    assert set(fusion.candidate.sources) == {"s1", "s3"}


def test_a_clause_that_a_conjunct_could_be_misread_with_is_not_followed_by_one(fuse):
    fusion = fuse(
        "The council refused to close the bridge.",
        "The council refused to close the bridge.",
        "The council opened three shelters.",
        "The council opened three shelters in the town.",
    )
    assert fusion.text in (
        "The council, which opened three shelters, refused to close the bridge.",
        "The council opened three shelters and refused to close the bridge.",
    )


def test_the_verb_agrees_with_what_is_left_of_its_subject(fuse, tmp_path):
    rules = tmp_path / "lists.trim"
    rules.write_text("trim conjunct\n  deps {} >conj {}=second\n  delete second\n")
    group = [
        "The mayor and the governor are visiting the town.",
        "Crowds wait as the mayor is visiting the town.",
    ]
    fusion = masc_engine.fuse(group, rules=rules)
    assert (fusion.text, fusion.candidate.added) == ("The mayor is visiting the town.", ["is"])


def test_both_sides_of_a_number_are_given_with_their_sources(fuse):
    fusion = fuse("The blast killed 12 people in the market.", "The blast killed 40 people in the market.")
    assert fusion.text == "The blast killed 12 people (40 people in another report) in the market."
    assert list(map(str, fusion.differences)) == ["number: “12 people” (s1) against “40 people” (s2)"]


@pytest.mark.parametrize("other", ["The jury did not convict the banker.", "The jury acquitted the banker."])
def test_whether_it_happened_is_a_difference(fuse, other):
    fusion = fuse("The jury convicted the banker.", other)
    assert (fusion.text, fusion.why) == ("", "the sentences disagree")
    assert [(each.kind, len(each.sides)) for each in fusion.differences] == [("whether", 2)]


def test_numbers_of_different_years_are_no_difference(fuse):
    assert fuse("Profits rose 5 percent in 1999.", "Profits rose 8 percent in 2001.").differences == ()


def test_a_users_paraphrase_changes_fusion_at_once(fuse, tmp_path):
    group = ["The firm axed the project on Monday.", "The firm shelved the project."]
    rules = tmp_path / "mine.trim"
    rules.write_text(
        "use paraphrase\npairs slang = axe:shelve ax:shelve\n"
        "paraphrase slang\n  deps {}=a\n  same {}=b\n  where a b in slang\n"
    )
    assert fuse(*group).text == ""
    assert masc_engine.fuse(group, rules=rules).text == "The firm shelved the project."


def test_a_paraphrase_absorbs_the_words_that_it_spells_out(tmp_path):
    rules = tmp_path / "mine.trim"
    rules.write_text(
        "paraphrase defeat\n"
        "  deps {lemma:defeat} >nsubj {}=winner >dobj {}=loser\n"
        "  same {lemma:lose}=verb >nsubj {}=loser >prep ({lemma:to} >pobj {}=winner)\n"
    )
    fusion = masc_engine.fuse(["France defeated Italy on Sunday.", "Italy lost to France."], rules=rules)
    assert (fusion.text, fusion.confirming) == ("Italy lost to France.", (0,))


def test_a_users_paraphrases_replace_the_shipped_ones_and_never_align_antonyms(tmp_path):
    rules = tmp_path / "mine.trim"
    rules.write_text("pairs odd = raise:lower\nparaphrase odd\n  deps {}=a\n  same {}=b\n  where a b in odd\n")
    job = Fusing.load(rules)
    passive, opposite = job(
        [
            ["Students occupied the library.", "The library was occupied by students."],
            ["The council raised the tax.", "The council lowered the tax."],
        ]
    )
    assert passive.confirming == ()
    assert opposite.text == ""


@pytest.mark.parametrize(
    ("group", "text"),
    [
        ([], ""),
        (["", "  "], ""),
        (["...", "!!!"], ""),
        (["The old ship sank on Monday."], "The old ship sank on Monday."),
        (["The old ship sank on Monday."] * 3, "The old ship sank on Monday."),
        (["word " * 600, "The ship sank."], ""),
    ],
)
def test_degenerate_groups(fuse, group, text):
    assert fuse(*group).text == text


def test_a_theme_of_200_sentences(fuse):
    endings = ["on Monday", "after a storm", "near the port", "in the night", "with its cargo"]
    group = [f"The ferry struck a reef {endings[at % 5]}, according to witness {at}." for at in range(200)]
    fusion = fuse(*group)
    assert fusion.text.startswith("The ferry struck a reef")
    assert len(fusion.confirming) > 100


def test_every_word_comes_from_a_source_or_is_declared(fuse):
    candidate = fuse(*FIGURE_2[3:], *FIGURE_2[:3]).candidate
    spelt = [each.sentence.text[each.start : each.end] if isinstance(each, Span) else each for each in candidate.pieces]
    assert "".join(spelt).replace(" ", "") == candidate.text.replace(" ", "")


@pytest.mark.parametrize("given", [None, {"a": "It rained."}, ["It rained.", None], b"It rained."])
@pytest.mark.parametrize("call", [masc_engine.fuse, masc_engine.themes])
def test_what_is_no_text_is_refused(call, given):
    with pytest.raises(TypeError, match="expected"):
        call(given)


def test_one_group_is_not_taken_for_several():
    with pytest.raises(TypeError, match="list of groups"):
        Fusing.load()(["It rained.", "It poured."])


def test_numbers_that_may_count_different_things_are_not_given_as_rivals(fuse):
    fusion = fuse(
        "The port handled 4,000 containers of grain last month.",
        "The port handled 9,000 containers between 2019 and 2021, the council said.",
    )
    assert "4,000" not in fusion.text or "9,000" not in fusion.text
