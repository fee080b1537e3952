"""Cuts that have been judged in their sentences, from which the model of risk learns."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import Record
from masc_engine.runtime.candidates import Risk

SOUND = "sound"
LABELS = (SOUND, *Risk._fields)


class LabelledCut(NamedTuple):
    spans: tuple[tuple[int, int], ...]  # of the sentence's characters
    label: str

    def words(self, outline: Outline) -> WordSet:
        words = outline.tree.words
        return WordSet.of(
            *(at for at in outline.content for start, end in self.spans if start <= words[at].start < end)
        )


class LabelledSentence(NamedTuple):
    text: str
    cuts: tuple[LabelledCut, ...]


def read_labelled_cuts(paths: Sequence[Path]) -> list[LabelledSentence]:
    return list(Items(lambda: convert(list_inputs(paths), _sentence)).strict())


def _sentence(record: Record, _: Input) -> Iterator[LabelledSentence]:
    text, given = record.string("sentence"), record.require("cuts")
    try:
        cuts = [
            LabelledCut(tuple((int(start), int(end)) for start, end in cut["spans"]), cut["label"]) for cut in given
        ]
    except (TypeError, ValueError, KeyError, OverflowError) as error:
        raise record.fault('"cuts" must be a list like [{"spans": [[10, 33]], "label": "sound"}]') from error
    for cut in cuts:
        if cut.label not in LABELS:
            raise record.fault(f"there is no label {cut.label!r:.40}; choose from {', '.join(LABELS)}")
        if not cut.spans or not all(0 <= start < end <= len(text) for start, end in cut.spans):
            raise record.fault(f"a cut needs spans within the sentence's {len(text)} characters")
    yield LabelledSentence(text, tuple(cuts))
