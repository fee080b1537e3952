"""Make candidates stand alone where that can be done: cut "However", date "yesterday", and put a name for "she"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import Match
from masc_dsl.editing.wording import Piece
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.anaphora import antecedents
from masc_engine.anaphora.conditions import Background, Situation
from masc_engine.anaphora.dates import dates_for
from masc_engine.anaphora.discourse import Discourse
from masc_engine.anaphora.faults import FaultFinder, facts_of
from masc_engine.anaphora.phrases import closing_comma, phrase
from masc_engine.anaphora.places import town_meant
from masc_engine.corpus.documents import Sentence
from masc_engine.hooks.anaphora import Role
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.runtime.candidates import Candidate, Fault, distinct
from masc_engine.runtime.finishing import revise


class Remedy(NamedTuple):
    pattern: str
    word: int
    dropped: WordSet = NO_WORDS
    pieces: tuple[Piece, ...] = ()  # in place of the word
    settles: WordSet = NO_WORDS  # further words that it makes clear


def sources_needed(background: Background, source: AnalysedSentence) -> Iterator[Sentence]:
    """The sentences in which `Clarifier` will look for antecedents and witnesses."""
    discourse = background.discourse
    yield from background.corroboration.sources_needed(source)
    if source.findings(Role.PRONOUN):
        yield from antecedents.pronoun_sources(discourse, source.sentence)
    for _, match in source.findings(Role.BODY):
        yield from antecedents.body_sources(discourse, source.sentence, _body_phrase(source, match))


class Clarifier:
    """For the candidates of one sentence."""

    def __init__(self, situation: Situation, may_parse: bool) -> None:
        """Unless it `may_parse` other sentences, it looks for no antecedent or witness in them."""
        self._situation, self._source = situation, situation.source
        source, background = situation.source, situation.background
        self._faults = FaultFinder(source, background.common_ground, situation=situation)
        self._facts = dict(facts_of(source))
        dates = (Remedy(*each) for each in dates_for(source))
        names = self._names(background.discourse) if may_parse else ()
        self._remedies = [*dates, *names, *self._places(background.discourse), *self._cuts()]
        self._attributions = list(background.corroboration.spare_attributions(source)) if may_parse else []

    def clarified(self, family: Sequence[Candidate]) -> list[Candidate]:
        clarified = [*map(self._clarified, family), *self._unattributed(family)]
        return distinct(map(self._situation.framing.framed, clarified))

    def _unattributed(self, family: Sequence[Candidate]) -> Iterator[Candidate]:
        """The claim of each candidate by itself, where another document bears out all that is left."""
        source = self._source
        for cut, borne_out in self._attributions:
            verbs = WordSet.of(*(match[Role.REPORTED].head for _, match in source.findings(Role.REPORTED)))
            for candidate in family:
                claim = (candidate.kept & source.outline.content) - cut.dropped
                is_whole = claim.overlaps(verbs) and candidate.kept.overlaps(cut.dropped)
                if is_whole and claim.issubset(borne_out) and cut.may_follow(candidate.cuts):
                    bare = self._clarified(revise(candidate, source.mender, {}, [cut]))
                    yield replace(bare, faults=tuple(each for each in bare.faults if each.pattern not in self._owed))

    @cached_property
    def _owed(self) -> set[str]:
        """The patterns whose faults a witness excuses."""
        return {pattern for pattern, _ in self._source.findings(Role.UNOWNED)}

    def _clarified(self, candidate: Candidate) -> Candidate:
        source, kept, settled = self._source, candidate.kept, NO_WORDS
        replaced: dict[int, tuple[Piece, ...]] = {}
        made, faults = list[Cut](), list(candidate.faults)
        for pattern, word, dropped, pieces, settles in self._remedies:
            if not Cut(pattern, dropped.plus(word)).may_follow(candidate.cuts):
                continue
            if word not in kept or word in settled or (kept & source.outline.content).issubset(dropped):
                continue
            if (
                not pieces
                and source.guards.veto(kept - dropped, candidate.cuts)
                and not source.guards.veto(kept, candidate.cuts)
            ):
                faults.append(Fault("flaw", pattern))
                continue
            kept -= dropped
            settled |= settles.plus(word)
            if pieces:
                is_aside = isinstance(pieces[-1], str) and "," in pieces[-1]  # as the year is, after a day
                replaced[word] = pieces + (closing_comma(source, kept, word) if is_aside else ())
            made.append(Cut(pattern, dropped & candidate.kept))
        if made:
            candidate = revise(candidate, source.mender, replaced, made)
        facts = frozenset(fact for words, fact in self._facts.items() if words.issubset(kept))
        return self._faults.marked(replace(candidate, faults=tuple(dict.fromkeys(faults)), facts=facts), kept, settled)

    def _cuts(self) -> Iterator[Remedy]:
        for pattern, match in self._source.findings(Role.SPARE):
            if self._situation.meets(match):
                yield Remedy(pattern, match[Role.SPARE].head, match[Role.SPARE].words)

    def _places(self, discourse: Discourse) -> Iterator[Remedy]:
        for pattern, match in self._source.findings(Role.LOCALITY):
            if town := town_meant(discourse, self._source.sentence, match):
                place = match[Role.LOCALITY]
                preposition = discourse.added(Role.LOCATIVE) if Role.LOCATIVE in match else ()
                words = " ".join([*preposition, town])
                above = WordSet.of(match[Role.SPARE].head) if Role.SPARE in match else NO_WORDS
                yield Remedy(pattern, place.head, place.words.minus(place.head), (words,), above)

    def _names(self, discourse: Discourse) -> Iterator[Remedy]:
        source = self._source
        pronouns = {match[Role.PRONOUN].head: (pattern, match) for pattern, match in source.findings(Role.PRONOUN)}
        genders = {at: antecedents.gender_of(source, at) for at in pronouns}
        for at, (pattern, match) in sorted(pronouns.items()):
            if (gender := genders[at]) and (name := antecedents.person_meant(discourse, source.sentence, gender)):
                alike = WordSet.of(*(each for each in pronouns if each > at and genders[each] == genders[at]))
                ending = discourse.added(Role.POSSESSIVE) if Role.POSSESSIVE in match else ()
                yield Remedy(pattern, at, NO_WORDS, (name, *ending), alike)
        for pattern, match in source.findings(Role.BODY):
            if name := antecedents.body_meant(discourse, source.sentence, _body_phrase(source, match)):
                yield Remedy(pattern, match[Role.BODY].head, WordSet.of(match[Role.ARTICLE].head), (name,))


def _body_phrase(source: AnalysedSentence, match: Match) -> str:
    return phrase(source, WordSet.of(match[Role.ARTICLE].head, match[Role.BODY].head)).text.lower()
