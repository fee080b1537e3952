"""Which of MASC's candidates can stand alone. ROUGE cannot tell, so tuned weights would fill a summary with scraps."""

from collections.abc import Sequence

import numpy as np

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.anaphora.background import Background
from masc_engine.anaphora.clarifying import FAULTS, Clarifier, marks_of
from masc_engine.anaphora.findings import Finding, Reading, read
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Ints
from masc_engine.selection.topic import Topic

SHORTEST = 9  # words


def with_faults(
    topic: Topic,
    sentences: Sequence[Sentence],
    trees: Sequence[Tree],
    families: Sequence[Sequence[Candidate]],
    patterns: RuleSet,
    parser: Parser,
) -> Pool:
    """Marks what the patterns of `references.trim` find. Unlike the default method, MASC mends none of it."""
    background = Background(topic.text)
    readings = map(_unmended, read(patterns, (*FAULTS, "spare"), sentences, trees, parser))
    pairs = zip(readings, families, strict=True)
    return Pool.of(topic, (Clarifier(reading, None, background).clarified(family) for reading, family in pairs))


def fault_counts(pool: Pool) -> Ints:
    """To be short is half as bad as a flaw."""
    flaws = np.array([len(marks_of(candidate, "flaw")) for candidate in pool.candidates], np.intp)
    return 2 * flaws + (pool.lengths < SHORTEST)


def _unmended(reading: Reading) -> Reading:
    """A phrase that could be spared, such as "However", stays and is a blemish."""
    findings = [
        Finding(pattern, {"blemish": match["spare"]} if "spare" in match else match)
        for pattern, match in reading.findings
    ]
    return Reading(reading.sentence, reading.outline, findings)
