"""The editing of one cluster's candidates, before selection and after it."""

from collections.abc import Sequence
from typing import NamedTuple

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.anaphora.background import Background
from masc_engine.anaphora.clarifying import Clarifier, marks_of, sources_needed
from masc_engine.anaphora.context import Context
from masc_engine.anaphora.findings import Reading, read
from masc_engine.anaphora.introductions import introduce
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.text import Text
from masc_engine.text.terms import stems

_NAMES = ("flaw", "blemish", "spare", "time", "pronoun", "body", "mention", "predicate")
_RESOLVED = 40  # sentences; to find antecedents for the less promising ones would cost more parsing than it is worth


class Edited(NamedTuple):
    """A candidate as it would stand in a summary."""

    candidate: Candidate
    objection: str = ""  # what is wrong with it there


class Editor:
    def __init__(self, text: Text, rules: RuleSet, guards: RuleSet, parser: Parser) -> None:
        self._guards = guards
        self._background, self._rules, self._parser = Background(text), rules, parser
        self._context = Context(text.topic.sentences, rules, parser)
        self._readings: dict[Sentence, Reading] = {}

    def clarified(
        self, sentences: Sequence[Sentence], trees: Sequence[Tree], families: Sequence[Sequence[Candidate]]
    ) -> list[list[Candidate]]:
        """The sentences come best first, each with its tree and its candidates."""
        readings = read(self._rules, _NAMES, sentences, trees, self._parser)
        self._readings.update(zip(sentences, readings, strict=True))
        context = self._context
        context.readings(source for reading in readings[:_RESOLVED] for source in sources_needed(context, reading))
        cut = [rank for rank, reading in enumerate(readings) if any(reading.binding("spare"))]
        guarded = Batch(self._guards, [trees[rank] for rank in cut], self._parser).guards if cut else []
        guards = dict(zip(cut, guarded, strict=True))
        clarifiers = (
            Clarifier(reading, context if rank < _RESOLVED else None, self._background, guards.get(rank))
            for rank, reading in enumerate(readings)
        )
        return [clarifier.clarified(family) for clarifier, family in zip(clarifiers, families, strict=True)]

    def edited(self, candidates: Sequence[Candidate]) -> list[Edited]:
        """The candidates stand in the order in which they will be read."""
        readings = [self._readings[each.sentence] for each in candidates]
        background, said, edited = self._background, set[str](), []
        for candidate, strangers in introduce(candidates, readings, self._context, background):
            objection = ""
            if strangers:
                objection = f"nothing tells the reader who {strangers[0]} is"
            elif any(term not in said and not background.is_asked(term) for term in marks_of(candidate, "known")):
                objection = "it speaks of something that the summary has not brought up"
            said.update(stems(candidate.text))
            edited.append(Edited(candidate, objection))
        return edited
