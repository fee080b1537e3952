"""What one rule, or a whole rule set, makes of some sentences: the ground of tests and explanations."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.editing.guards import Guards
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.trimming import MAX_CANDIDATES, Trimmer
from masc_engine.corpus.documents import Document, Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch

TEST_DATE = datetime.date(2021, 3, 10)  # a Wednesday; the dates in templates are counted from it


class Trial(NamedTuple):
    matched: bool
    outputs: tuple[str, ...]  # those that differ from the sentence
    vetoes: tuple[str, ...]  # the guards that stopped a cut


def outputs(
    rules: RuleSet,
    rule: Rule | None,
    trees: Sequence[Tree],
    parser: Parser = Parser(),
    known: Mapping[Tree, Guards] | None = None,
) -> list[Trial]:
    """Run a trim or an MCR alone, with the guards and repairs. Any other rule acts only within the whole set.

    `known` is what the guards demand of each tree, from a caller that has matched them for many rules at once.
    """
    if rule and rule.kind in ("trim", "mcr"):
        rules = replace(rules, rules=(rule, *rules.of_kind("guard", "repair")), strategies=())
    sentences = [Sentence(Document("", tree.text, TEST_DATE), tree.text, 0, len(tree.text)) for tree in trees]
    batch = Batch(rules, trees, parser, sentences)
    if known:
        batch.guards = [known[tree] for tree in trees]
    families = [family.candidates for family in Trimmer(MAX_CANDIDATES).families(batch)]
    matched = {at for at, _, _ in batch.matches(rule)} if rule and rule.kind != "repair" else range(len(trees))
    offered = batch.cuts([rule] if rule else [])
    trials = []
    for at, (tree, family) in enumerate(zip(trees, families, strict=True)):
        content, guards = batch.outlines[at].content, batch.guards[at]
        mend = batch.mender(at).mend
        vetoes = (each.guard for cut in offered[at] for each in guards.broken(mend(content - cut.dropped).kept, [cut]))
        changed = tuple(candidate.text for candidate in family if candidate.text != tree.text and candidate.cuts)
        trials.append(Trial(at in matched, changed, tuple(dict.fromkeys(vetoes))))
    return trials
