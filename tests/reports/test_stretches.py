"""A trace or a page never contradicts its output."""

import pytest

from masc_engine import Compressing, all_sentences, compress, fuse, summarize
from masc_engine.cli.trace import draw_cuts
from masc_engine.reports.documents import as_written, context, sentence_name
from masc_engine.reports.stretches import origins, stretches, words_given
from reports.samples import AGE, EITHER

SURNAME_ALONE = (
    "Mayor Maria Lopez took office in 2019 after a quiet campaign about parking in the town.\n\n"
    "Lopez ordered an inquiry into the collapse of the sea wall at Port Averly."
)
FULL_NAME_TWICE = [
    "Mayor Maria Lopez ordered an inquiry into the collapse of the sea wall at Port Averly.",
    "Mayor Maria Lopez promised new homes for the four hundred families of the flooded district.",
]
TALK = (
    "Ada: We need a full report on the outage from the vendor.\n"
    "Ben: I will write to the vendor about it. The backup server failed twice in March."
)
LAST = """
trim last
  deps   {} >conj ({word:Cole}=name)
  delete name
"""


def letters(text):
    return "".join(text.lower().split())


def assert_truthful(candidate):
    parts = stretches(candidate)
    assert letters("".join(part.text for part in parts)) == letters(as_written(candidate).text)
    assert letters("".join(part.text * part.stays + "".join(part.inserted) for part in parts)) == letters(
        candidate.text
    )
    assert "".join(each.space + each.text for each in origins(candidate)) == candidate.text


def traces(summary):
    for choice in summary.sentences:
        assert_truthful(choice.candidate)
    return [draw_cuts(choice.candidate).plain for choice in summary.sentences]


def test_plain_cuts_spell_the_source_exactly(rule_file, news):
    for compression in Compressing.load(rule_file(AGE, EITHER), candidates=5)(news):
        for candidate in compression.ranked:
            assert_truthful(candidate)
            if not candidate.replaced:
                assert "".join(part.text for part in stretches(candidate)) == candidate.sentence.text


@pytest.mark.parametrize("method", ["coverage", "fusion"])
def test_stretches_spell_every_sentence_and_rival_of_a_summary(articles, method):
    for choice in summarize(articles, words=200, method=method).sentences:
        for each in (choice, *choice.rivals):
            assert_truthful(each.candidate)


@pytest.mark.parametrize(
    ("sentence", "trace"),
    [
        ("The council utilized a new list.", "The council [-utilized-]{+used+}‹long-verb› a new list."),
        (
            "The permit was issued by the minister.",
            "{~The minister issued~} The permit [-was-] [~issued~] [-by-] [~the minister~]‹active›.",
        ),
        (
            "The mill, which opened in 1850, is shut.",
            "The mill[-, which-] [~opened in 1850~][-,-]‹relative-sentence› is shut. "
            "{~The mill opened in 1850~}{+.+}‹relative-sentence›",
        ),
    ],
)
def test_a_template_writes_moves_and_appends(sentence, trace):
    best = compress(sentence, rules="plain").ranked[0]
    assert draw_cuts(best).plain == trace
    assert all(best.tree.words[at].text.lower() in best.text.lower() for at in words_given(best))


def test_a_name_that_is_expanded_or_shortened_keeps_its_surname():
    [expanded] = traces(summarize([SURNAME_ALONE], "inquiry sea wall", words=20))
    assert expanded.startswith("{+Mayor Maria+}‹") and "› Lopez ordered" in expanded
    _, shortened = traces(summarize(FULL_NAME_TWICE, words=40))
    assert shortened.startswith("[-Mayor Maria-]‹") and "› Lopez " in shortened and "{+" not in shortened


def test_a_speaker_is_put_in_only_where_the_document_does_not_name_them():
    drawn = traces(summarize([TALK], words=40))
    assert "Ben: I will write to the vendor about it." in drawn
    assert any(each.startswith("{+Ben:+}‹with-label› The") for each in drawn)


def test_the_conjunction_of_a_shortened_list_is_moved(rule_file):
    ranked = compress("Ames met Bell, Dunn and Cole.", rules=rule_file(LAST), ratio=0.7).ranked
    assert draw_cuts(ranked[0]).plain == "Ames met Bell[-,-] {~and~} Dunn [~and~] [-Cole-]‹last›."


def test_grafted_words_are_put_in_around_the_word_that_stays():
    theme = ["Students occupied the library.", "Angry students from Leeds occupied the library."]
    fused = fuse([*theme, "The library was occupied by angry students from Leeds."]).candidate
    assert_truthful(fused)
    assert "[-" not in draw_cuts(fused).plain


def test_a_summary_names_a_sentence_as_the_other_commands_do(articles):
    names = {
        each.end: f"{document.id}:{each.position + 1}" for document in articles[:1] for each in all_sentences(document)
    }
    for choice in summarize(articles[:1]).sentences:
        sentence = choice.candidate.sentence
        assert sentence_name(sentence) == names[sentence.end] != f"{sentence.document.id}:{sentence.position + 1}"


def test_a_paragraph_of_one_sentence_has_context():
    [choice] = summarize([SURNAME_ALONE], "inquiry sea wall", words=20).sentences
    assert context(choice.candidate.sentence)[0].endswith("in the town. ¶")
