"""However a sentence is typed, the parser and the guards see its plain spelling, and the output keeps the source's."""

import csv
import random
import re
from pathlib import Path

import pytest

from masc_engine import Compressing
from masc_engine.compression.trimming import MAX_CANDIDATES
from masc_engine.parsing.parser import Parser
from masc_engine.text.spelling import plain_characters, respell, respell_tokens

with (Path(__file__).parents[1] / "compression/traps.tsv").open(encoding="utf-8") as table:
    TRAPS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def contracted(text):
    return re.sub(r"\b(did|does|do|has|have|had|is|was|were|could|would) not\b", r"\1n't", text)


def with_odd_apostrophes(text):
    return re.sub(r"(?<=\w)'(?=\w)", random.Random(text).choice("’‘´`ʼ′＇"), text)


def with_ligatures(text):
    for letters, ligature in {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "st": "ﬆ"}.items():
        text = text.replace(letters, ligature)
    return text


def with_invisible_characters(text):
    chance = random.Random(text)
    return re.sub(r"\w(?=\w)", lambda found: found[0] + chance.choice(["", "", "", "\xad", "\u200b", "\u2060"]), text)


def with_a_shouted_word(text):
    word = random.Random(text).choice(re.findall(r"\b[a-z]{3,}\b", text))
    return re.sub(rf"\b(not|never|no|{word})\b", lambda found: found[0].upper(), text)


DISGUISES = {
    "apostrophes": with_odd_apostrophes,
    "ligatures": with_ligatures,
    "invisible": with_invisible_characters,
    "full-width": lambda text: re.sub("[A-Za-z]", lambda found: chr(ord(found[0]) + 0xFEE0), text),
    "shouted": with_a_shouted_word,
    "capitals": str.upper,
    "title": lambda text: re.sub(r"(?<!\S)[a-z]", lambda found: found[0].upper(), text),
}


def always_kept(compression):
    """The words that are in every candidate."""
    bags = [set(re.findall(r"\w+", plain_characters(text).lower())) for text in compression.candidates]
    return set.intersection(*bags)


def losses(rules, sentences, disguise):
    """Each disguised sentence that can lose a word which its plain form never loses, with those words."""
    compress = Compressing.load(rules, candidates=MAX_CANDIDATES)
    sentences = list(dict.fromkeys(map(contracted, sentences) if disguise is with_odd_apostrophes else sentences))
    disguised = list(map(disguise, sentences))
    kept = zip(disguised, map(always_kept, compress(sentences)), map(always_kept, compress(disguised)), strict=True)
    return [(text, plain - odd) for text, plain, odd in kept if plain - odd]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguised_sentence_loses_no_word_that_its_plain_form_keeps(disguise):
    sentences = [trap["sentence"] for trap in random.Random(0).sample(TRAPS, 40)]
    assert losses("brief", sentences, DISGUISES[disguise]) == []


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ("OFFICIALS DIDN´T SAY NASA´S PLANT WILL CLOSE.", "Officials didn't say NASA's plant will close."),
        ("Officials Didn't Say the Plant Will Close", "Officials didn't say the plant will close"),
        ("He did NOT say that the WHO CANNOT act.", "He did not say that the WHO cannot act."),
        (
            "THE U.S. MAY LEAVE IN MAY, MR. O'BRIEN TOLD THE FBI.",
            "The U.S. may leave in May, Mr. O'Brien told the FBI.",
        ),
        ("HE/SHE WON'T SUE AT&T OVER THE 1990S.", "He/she won't sue AT&T over the 1990s."),
        ('Police said, "DO NOT DRINK IT."', 'Police said, "Do not drink it."'),
        ('The workers´ pay didn`t rise, and won"t.', "The workers' pay didn't rise, and won't."),
        ("It was ｎｏｔ al\xadlegedly unoﬃcial or non\u2011toxic.", "It was not allegedly unofficial or non-toxic."),
    ],
)
def test_plain_spellings(source, plain):
    assert respell(source).text == plain


@pytest.mark.parametrize(
    "text",
    [
        "NASA, the FBI and the US told the WHO about AIDS at 5 PM.",
        "WASHINGTON (AP) _ Plan A failed, said the New York Stock Exchange.",
        "Write to INFO@EXAMPLE.ORG or see https://example.org/NEW/PAGE today.",
        "He called them ‘fools’ and ``liars,'' at 5′ 3″ and 10² m.",
    ],
)
def test_ordinary_text_is_left_as_it_is(text):
    assert respell(text).text == text


def test_given_tokens_are_respelt_one_for_one():
    assert respell_tokens(["HE", "CA", "N´T", "GO", "\u200b", "ﬁshing"]) == (
        "He",
        "ca",
        "n't",
        "go",
        "\u200b",
        "fishing",
    )


@pytest.mark.parametrize("pretokenized", [False, True])
def test_words_are_plain_and_their_offsets_are_the_sources(pretokenized):
    source = "The \u200boﬃce\u200b was NOT al\xadlowed ."
    [tree] = Parser(cache=False).parse([source], pretokenized=pretokenized)
    assert tree.text == source
    assert [word.text for word in tree.words] == ["The", "office", "was", "not", "allowed", "."]
    assert [source[word.start : word.end] for word in tree.words] == source.split()


def test_the_output_keeps_the_sources_spelling():
    [compression] = Compressing.load("brief")(["HOWEVER, THE OFﬁCE DIDN´T RE\xadOPEN."])
    assert compression.text == "THE OFﬁCE DIDN´T RE\xadOPEN."


@pytest.mark.parametrize(
    "pattern", [["DAM"], ["dam"], ["NASA"], ["RB < N´T"], ["NP{word:DAM}"], ["--deps", "{word:DAM}"]]
)
def test_a_pattern_finds_a_word_in_either_spelling(cli, tmp_path, pattern):
    (tmp_path / "a.txt").write_text("THE DAM DIDN´T WORRY NASA.", "utf-8")
    assert cli("grep", *pattern, tmp_path / "a.txt", "--count").stdout == "1\n"
