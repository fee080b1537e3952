"""Each phrase of each sentence as an example for or against an edit.

"The bridge, which opened in 1937, carries six lanes." -> "The bridge carries six lanes." is an example for deleting a
`relcl`, and against deleting a `nummod`. It says nothing of "in 1937", which went with its clause. Nor does a phrase
that a guard protects say anything, since no rule could cut it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.suggesting.conditions import Condition, Describer
from masc_engine.runtime.batch import MAX_WORDS, AnalysedSentence, Batch


class EditKind(NamedTuple):
    """`delete` the dependent that has this label, or `keep` it in the place of its head."""

    operation: Literal["delete", "keep"]
    label: str


@dataclass(slots=True)
class PhraseExamples:
    """For one kind of edit, in two parallel lists."""

    conditions: list[list[int]] = field(default_factory=list)  # by their numbers
    is_made: list[bool] = field(default_factory=list)


class ExampleCollector:
    def __init__(self) -> None:
        self.examples: dict[EditKind, PhraseExamples] = defaultdict(PhraseExamples)
        self.numbers: dict[Condition, int] = {}

    def add(self, batch: Batch, golds: Sequence[Sequence[WordSet]], known: Sequence[Sequence[Cut]]) -> None:
        """`golds` has the words that each compression keeps, and `known` what existing rules cut already."""
        describer = Describer(batch.view("spacy").forest)
        for at, source in enumerate(batch):
            if not golds[at] or len(source.tree.words) > MAX_WORDS:
                continue
            conditions = describer.conditions(at, source.tree)
            made_already = {cut.dropped for cut in known[at]}
            for word, kind, dropped in _possible_edits(source):
                verdicts = [
                    each for kept in golds[at] if (each := _verdict(source.outline, word, dropped, kept)) is not None
                ]
                if verdicts and not _is_known(source, dropped, made_already):
                    numbered = [self.numbers.setdefault(each, len(self.numbers)) for each in set(conditions[word])]
                    examples = self.examples[kind]
                    examples.conditions += [numbered] * len(verdicts)
                    examples.is_made += verdicts


def _possible_edits(source: AnalysedSentence) -> Iterator[tuple[int, EditKind, WordSet]]:
    """Each word whose phrase could go, or could stand for its head's, with the words that would then be dropped."""
    outline = source.outline
    for at in outline.content:
        word = source.tree.words[at]
        if word.head < 0 or not word.dep.isalpha() or word.tag == "CC":  # mending sees to conjunctions
            continue
        phrase = outline.subtrees[at] & outline.content
        edits = [(EditKind("delete", word.dep), phrase)]
        if word.head in outline.content:
            edits.append((EditKind("keep", word.dep), (outline.subtrees[word.head] & outline.content) - phrase))
        for kind, dropped in edits:
            if not source.guards.veto(outline.content - dropped) and not outline.splits_word(dropped):
                yield at, kind, dropped


def _verdict(outline: Outline, word: int, dropped: WordSet, kept: WordSet) -> bool | None:
    """Whether the compression makes the edit. None where it has dropped the place of the edit altogether."""
    head = outline.tree.words[word].head
    if word in dropped:
        return not dropped.overlaps(kept) if head in kept else None
    above = outline.tree.words[head].head
    if word not in kept or (above >= 0 and above not in kept):
        return None
    return not dropped.overlaps(kept)


def _is_known(source: AnalysedSentence, dropped: WordSet, made_already: set[WordSet]) -> bool:
    """Two cuts that differ in a conjunction alone give the same text."""
    content, mend = source.outline.content, source.mender.mend
    near = (each for each in made_already if each.overlaps(dropped) and abs(len(each) - len(dropped)) <= 1)
    return dropped in made_already or any(mend(content - each) == mend(content - dropped) for each in near)
