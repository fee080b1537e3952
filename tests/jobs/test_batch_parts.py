from itertools import count

from masc_engine.compression.trimming import Trimmer
from masc_engine.jobs.batches import growing_sizes, in_batches
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import load_rulebook

SENTENCES = [
    "The bridge, which opened in 1937, carries six lanes.",
    "However, the dam held.",
    "Rain fell.",
    "Ames, a baker, did not leave the town (or so he says).",
]


def test_a_part_of_a_batch_gives_what_its_sentences_give_alone():
    rules, trees = load_rulebook("prose"), Parser().parse(SENTENCES)
    first, empty, last = Batch(rules, trees).parts([1, 0, 3])
    assert not len(empty)
    for part, alone in (first, Batch(rules, trees[:1])), (last, Batch(rules, trees[1:])):
        assert [each.tree for each in part] == [each.tree for each in alone]
        assert part.guards == alone.guards
        ours, theirs = ([[each.text for each in own] for own in Trimmer().candidates(b)] for b in (part, alone))
        assert ours == theirs and any(len(own) > 1 for own in ours)


def test_batches_grow_once_each_worker_has_had_one():
    batches = in_batches(count(), growing_sizes(largest=4, workers=2))
    assert [len(next(batches)) for _ in range(8)] == [1, 1, 2, 2, 4, 4, 4, 4]
