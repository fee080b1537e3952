"""No candidate says what its source does not."""

import csv
import json
import re
from pathlib import Path

import pytest

from masc_dsl import load_rules
from masc_dsl.editing.guards import Guards
from masc_dsl.trees.word_sets import WordSet
from masc_engine import Compressing
from masc_engine.compression.trimming import MAX_CANDIDATES
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.training.compressions import kept_words

with Path(__file__).with_name("traps.tsv").open(encoding="utf-8") as table:
    TRAPS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def reversals(rules, traps):
    compressions = Compressing.load(rules, candidates=MAX_CANDIDATES)([trap["sentence"] for trap in traps])
    return [
        (trap["sentence"], text)
        for trap, compression in zip(traps, compressions, strict=True)
        for text in compression.candidates
        if re.search(trap["if"], text, re.IGNORECASE) and not re.search(trap["then"], text, re.IGNORECASE)
    ]


@pytest.mark.parametrize("rules", ["prose", "brief"])
def test_our_traps_catch_no_candidate(rules):
    assert reversals(rules, TRAPS) == []


def test_the_guards_alone_keep_the_papers_rules_from_reversing_a_claim():
    assert reversals("masc", [trap for trap in TRAPS if trap["fault"] == "reversal"]) == []


@pytest.mark.parametrize("rules", ["prose", "brief"])
def test_no_candidate_has_a_fault_of_the_shared_trims(rules, folder):
    rows = (folder("MASC_CASES") / "trims.jsonl").read_text("utf-8").splitlines()
    assert reversals(rules, [json.loads(row) for row in rows]) == []


@pytest.mark.parametrize("rules", ["prose", "brief", "trimmer", "masc"])
def test_the_shared_traps_catch_no_candidate(rules, folder):
    rows = (folder("MASC_CASES") / "meaning.jsonl").read_text("utf-8").splitlines()
    assert reversals(rules, [json.loads(row) for row in rows]) == []


def test_each_guard_is_itself_what_forbids_its_examples():
    """A `never` also holds where no rule would make that cut, or where another guard stops it."""
    book = load_rules("brief")
    examples = [(guard.name, test) for guard in book.of_kind("guard") for test in guard.tests]
    trees = Parser().parse([test.given for _, test in examples])
    idle = []
    for (name, test), tree, guards in zip(examples, trees, Batch(book, trees).guards, strict=True):
        own = Guards([demand for demand in guards.demands if demand.guard == name])
        for text in test.expected:
            flags = [kept or word.text == "?" for kept, word in zip(kept_words(tree, text), tree.words, strict=True)]
            if not own.veto(WordSet.of(*(at for at, kept in enumerate(flags) if kept))):
                idle.append((name, text))
    assert idle == []
