"""Whether another document states a claim in its own voice, so that the claim can do without its source.

    A: Exiles said that soldiers burned the mill.
    B: Soldiers burned the mill on Monday.

B is a witness to A's claim: it has its words, attributes them to nobody, and gives the verb the same subject and
object. "Soldiers allegedly burned the mill" and "Soldiers did not burn the mill" are not.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from masc_dsl.editing.cuts import Cut
from masc_dsl.trees.word_sets import WordSet
from masc_engine.anaphora.discourse import Discourse
from masc_engine.anaphora.opinions import Opinions
from masc_engine.anaphora.phrases import words_named
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import TermIndex
from masc_engine.hooks.anaphora import CueList, Role
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.text.arrays import Ints, total
from masc_engine.text.terms import content, stems

_SHARED = 0.6  # of a claim's content terms stand in the witness itself
_NEARLY_ALL = 0.8
_FEWEST_SHARED = 3
_WITNESSES = 2  # that are parsed for one claim


class Corroboration:
    def __init__(self, index: TermIndex, discourse: Discourse, opinions: Opinions) -> None:
        self._index, self._discourse, self._opinions = index, discourse, opinions
        self._witnesses: dict[tuple[Sentence, str], list[Sentence]] = {}

    def witnesses(self, sentence: Sentence, claim: str) -> list[Sentence]:
        """As far as can be told without a parse, the closest first. The claim is some or all of the sentence."""
        if (sentence, claim) not in self._witnesses:
            index, terms = self._index, set(content(stems(claim)))
            where, term = self._distinct_terms
            shared = total(where, index.among(terms)[term], len(index.topic.sentences))
            near = np.flatnonzero(shared >= max(_FEWEST_SHARED, _SHARED * len(terms)))
            ranked = (index.topic.sentences[at] for at in near[np.argsort(-shared[near], kind="stable")].tolist())
            found = [each for each in ranked if each.document is not sentence.document and self._states(each, claim)]
            self._witnesses[sentence, claim] = found[:_WITNESSES]
        return self._witnesses[sentence, claim]

    def confirms(self, sentence: Sentence) -> bool:
        """Whether another document has nearly all of it."""
        terms = set(content(stems(sentence.text)))
        shared = (len(terms.intersection(stems(each.text))) for each in self.witnesses(sentence, sentence.text))
        return any(count >= _NEARLY_ALL * len(terms) for count in shared)

    def sources_needed(self, source: AnalysedSentence) -> Iterator[Sentence]:
        for _, _, words in _claims(source):
            yield from self.witnesses(source.sentence, _text(source, words))

    def spare_attributions(self, source: AnalysedSentence) -> Iterator[tuple[Cut, WordSet]]:
        """Each cut that leaves a claim alone, with those of the claim's words that a witness's document bears out."""
        for pattern, verb, words in _claims(source):
            claimed = _participants(source, verb)
            for witness in self._discourse.analysed(self.witnesses(source.sentence, _text(source, words))):
                verbs = (match[Role.ASSERTED].head for _, match in witness.findings(Role.ASSERTED))
                if claimed and any(claimed <= _participants(witness, each) for each in verbs):
                    yield Cut(pattern, source.outline.content - words), self._borne_out(source, words, witness.sentence)
                    break

    def _states(self, witness: Sentence, claim: str) -> bool:
        """Whether it speaks for its document, and denies, foresees and counts just as the claim does."""
        cue = self._discourse.cue
        if not self._is_own_voice(witness) or self._opinions.is_comment(witness.document):
            return False
        ours, theirs = (
            {each.lower() for each in cue(CueList.POLARITY).findall(text)} for text in (claim, witness.text)
        )
        figures = {term for term in stems(claim) if term[0].isdigit()}
        return ours == theirs and figures <= set(stems(witness.text)) and not self._discourse.rebuttal(witness)

    def _is_own_voice(self, sentence: Sentence) -> bool:
        cue, context = self._discourse.cue, sentence.context
        if sentence.quoted or context.speaker or context.label or any(mark in sentence.text for mark in '?"“`'):
            return False
        return not cue(CueList.ATTRIBUTING).search(sentence.text) and not cue(CueList.DOUBTING).search(sentence.text)

    def _borne_out(self, source: AnalysedSentence, words: WordSet, witness: Sentence) -> WordSet:
        """A further deed must be in the witness itself. A name or a noun may be in the sentences beside it."""
        around = self._discourse.around(witness)[max(0, witness.position - 1) : witness.position + 2]
        near = {term for each in around if self._is_own_voice(each) for term in stems(each.text)}
        own = set(stems(witness.text))
        deeds = {match[Role.PREDICATE].head for _, match in source.findings(Role.PREDICATE)}
        terms = {at: content(stems(source.tree.words[at].text)) for at in words}
        return WordSet.of(*(at for at in words if (own if at in deeds else near).issuperset(terms[at])))

    @cached_property
    def _distinct_terms(self) -> tuple[Ints, Ints]:
        once = self._index.once_in_sentence
        return self._index.sentence[once], self._index.term[once]


def _claims(source: AnalysedSentence) -> Iterator[tuple[str, int, WordSet]]:
    """The pattern, the verb and the words of each claim that is attributed."""
    for pattern, match in source.findings(Role.REPORTED):
        claim = match[Role.REPORTED]
        yield pattern, claim.head, (claim.words - words_named(match, Role.CREDIT)) & source.outline.content


def _text(source: AnalysedSentence, words: WordSet) -> str:
    tree = source.tree
    return " ".join(tree.text[tree.words[first].start : tree.words[stop - 1].end] for first, stop in words.runs())


def _participants(source: AnalysedSentence, verb: int) -> set[tuple[str, Role, str]]:
    words = source.tree.words
    return {
        (words[verb].lemma, role, words[match[role].head].lemma.lower())
        for role in (Role.ACTOR, Role.UNDERGOER)
        for _, match in source.findings(role)
        if match[Role.ACT].head == verb
    }
