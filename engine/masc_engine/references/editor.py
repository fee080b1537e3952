"""The editing of one cluster's candidates, before selection and after it."""

from collections.abc import Collection, Sequence

from masc_dsl.rules import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.candidates import Candidate
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.references.clarifying import Clarifier, sources_needed
from masc_engine.references.context import Context
from masc_engine.references.findings import Reading, read
from masc_engine.references.introductions import introduce

_NAMES = ("flaw", "blemish", "spare", "time", "pronoun", "body", "mention")
_RESOLVED = 40  # sentences; to find antecedents for the less promising ones would cost more parsing than it is worth


class Editor:
    """`subjects` are the stems of what the cluster is about, which a reader of its summary knows."""

    def __init__(
        self, sentences: Sequence[Sentence], subjects: Collection[str], rules: RuleSet, parser: Parser
    ) -> None:
        self._subjects, self._rules, self._parser = subjects, rules, parser
        self._context = Context(sentences, rules, parser)
        self._readings: dict[Sentence, Reading] = {}

    def clarified(
        self, sentences: Sequence[Sentence], trees: Sequence[Tree], families: Sequence[Sequence[Candidate]]
    ) -> list[list[Candidate]]:
        """The sentences come best first, each with its tree and its candidates."""
        readings = read(self._rules, _NAMES, sentences, trees, self._parser)
        self._readings.update(zip(sentences, readings, strict=True))
        context = self._context
        context.readings(source for reading in readings[:_RESOLVED] for source in sources_needed(context, reading))
        return [
            Clarifier(reading, context if rank < _RESOLVED else None, self._subjects).clarified(family)
            for rank, (reading, family) in enumerate(zip(readings, families, strict=True))
        ]

    def introduced(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return introduce(candidates, [self._readings[each.sentence] for each in candidates], self._context)
