"""What keeps a candidate from standing alone, and which facts it tells.

In "They blamed the crash on ice." the pronoun is a flaw. So is "the crash", unless the whole cluster is about one: then
the candidate only presupposes it, and may follow a sentence that has brought it up.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.editing.matches import Match
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.anaphora.common_ground import CommonGround
from masc_engine.anaphora.conditions import Situation
from masc_engine.corpus.labels import has_label_word
from masc_engine.hooks.anaphora import Condition, Role
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.runtime.candidates import Candidate, Fact, Fault, FaultKind
from masc_engine.text.terms import TERM_LISTS, stems

_BLEMISH_LEANING = 0.4
_ASKED = frozenset(Condition) - {Condition.UNPROMPTED}  # nothing is prompted without a situation
_KINDS: dict[Role, FaultKind] = {Role.FLAW: "flaw", Role.BLEMISH: "blemish"}


class _Trigger(NamedTuple):
    """A word that gives a candidate a fault, or makes it presuppose a stem."""

    word: int
    effect: Fault | str


class FaultFinder:
    """For the candidates of one sentence."""

    def __init__(
        self,
        source: AnalysedSentence,
        common_ground: CommonGround,
        mends: bool = True,
        situation: Situation | None = None,
    ) -> None:
        """Unless the caller `mends`, a phrase that could be spared, such as "However", stays and is a blemish.

        Without a `situation`, patterns that ask about the document find nothing.
        """
        self._source, self._common_ground = source, common_ground
        self._antecedents: dict[_Trigger, WordSet] = {}  # any one of which, if it is kept, excuses the trigger
        for role, kind in _KINDS.items():
            for pattern, match in source.findings(role):
                applies = situation.meets(match) if situation else _ASKED.isdisjoint(match)
                if applies and (mends or Role.SPARE not in match):
                    self._add(Fault(kind, pattern), match[role].head, match)
        for pattern, match in () if mends else source.findings(Role.SPARE):
            if _ASKED.isdisjoint(match):
                self._antecedents[_Trigger(match[Role.SPARE].head, Fault("blemish", pattern))] = NO_WORDS
        if source.sentence.quoted:
            for fault in Fault("flaw", "stray-quotation"), Fault("unfit", "stray-quotation"):
                self._antecedents |= {_Trigger(at, fault): NO_WORDS for at in source.outline.content}

    def marked(self, candidate: Candidate, kept: WordSet, settled: WordSet = NO_WORDS) -> Candidate:
        """The candidate with the faults of the words that it keeps, but for those that a remedy has `settled`."""
        unsettled = kept - settled
        effects = dict.fromkeys(
            effect
            for (word, effect), antecedents in self._antecedents.items()
            if word in unsettled and not kept.overlaps(antecedents)
        )
        if not effects:
            return candidate
        faults = (*candidate.faults, *(each for each in effects if isinstance(each, Fault)))
        presupposed = frozenset(each for each in effects if isinstance(each, str))
        return replace(candidate, faults=tuple(dict.fromkeys(faults)), presupposed=presupposed)

    def _add(self, fault: Fault, at: int, match: Match) -> None:
        words, sentence = self._source.tree.words, self._source.sentence
        if Role.UNLABELLED in match and (sentence.context.speaker or has_label_word(sentence.context.label or "")):
            return
        antecedents = WordSet.of(match[Role.ANTECEDENT].head) if Role.ANTECEDENT in match else NO_WORDS
        if Role.ANAPHOR in match:
            noun = words[match[Role.ANAPHOR].head]
            is_new = Role.ECHO in match and not self._common_ground.is_mentioned_before(noun, sentence)
            if not sentence.position or is_new:
                return
            antecedents |= WordSet.of(*(before for before, word in enumerate(words[:at]) if word.lemma == noun.lemma))
        effects: list[Fault | str] = []
        if Role.MISLEADING in match:
            effects += Fault("misleading", fault.pattern), Fault("unfit", fault.pattern)
        elif Role.UNFIT in match and not sentence.context.list_item:  # an item need not be a whole statement
            effects.append(Fault("unfit", fault.pattern))
        if Role.KNOWN not in match or not self._common_ground.knows(known := words[match[Role.KNOWN].head]):
            effects.append(fault)
        elif fault.kind == "flaw" and known.tag.lower() in TERM_LISTS["noun-tag"]:
            effects.append(stems(known.text)[-1])
        for trigger in (_Trigger(at, effect) for effect in effects):
            self._antecedents[trigger] = self._antecedents.get(trigger, NO_WORDS) | antecedents


def leaning_on_context(candidate: Candidate) -> float:
    """How unfit it is to open a text, from 0 to 1."""
    if candidate.presupposed or candidate.faults_of("flaw"):
        return 1.0
    return _BLEMISH_LEANING if candidate.faults_of("blemish") else 0.0


def facts_of(source: AnalysedSentence) -> Iterator[tuple[WordSet, Fact]]:
    """Each verb, and each verb with an argument, and the words that tell it."""
    words = source.tree.words
    for _, match in source.findings(Role.PREDICATE):
        verb = match[Role.PREDICATE].head
        yield WordSet.of(verb), Fact(words[verb].lemma)
        if Role.ARGUMENT in match:
            noun = match[Role.ARGUMENT].head
            yield WordSet.of(verb, noun), Fact(words[verb].lemma, words[noun].lemma.lower())
