"""Apply the `graft` rules: carry words over to a basis from the sentences that align with it, its donors.

    basis  Police arrested a man on Monday.
    donor  A man was arrested at the airport.

The rule `place` binds `event` to both verbs, `phrase` to "at the airport", and `last` to each word of the basis that a
place may follow. The verbs tell of one event, the basis does not yet say "airport", and the donor hedges nothing. So
the phrase goes in after the last of those words: "Police arrested a man at the airport on Monday."
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from masc_dsl.editing import punctuation
from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.mending import Edit
from masc_dsl.editing.wording import Piece, Run, has_own_capital
from masc_dsl.rules.model import Insert, NewText, Replace, Rule, Target
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.clashes import Clash
from masc_engine.fusion.comparison import SentenceComparison
from masc_engine.fusion.hosts import Hosts
from masc_engine.fusion.pair_matching import Names, joint_matches, shared_names, side_matches
from masc_engine.fusion.quantities import quantity
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import revise
from masc_engine.text.dates import spell_day
from masc_engine.text.terms import stem

_LONGEST_JOINED = 36  # words, of two sentences that are made one
_MOST_REPEATED = 1 / 5  # of a grafted clause's salient words, that the sentence may have already


class CitedReport(NamedTuple):
    """What `agency` and `date` give in a template. A rule that needs one that is None does not apply."""

    agency: str | None = None
    date: datetime.date | None = None


class Donor(NamedTuple):
    comparison: SentenceComparison  # of the basis with the donor
    candidate: Candidate  # what is left of the donor; only that can be copied
    wanted: WordSet  # a phrase is taken only if all its content is among these


@dataclass(frozen=True, slots=True)
class _Filled:
    """One match of a rule, with its templates filled."""

    rule: Rule
    ours: Names
    theirs: Names
    copied: WordSet  # of the donor
    pieces: tuple[tuple[Piece, ...], ...]  # for each of the rule's edits


class Grafter:
    """Collects the grafts onto one candidate. `room` is the number of words that phrases may add."""

    def __init__(
        self, basis: FusionSentence, candidate: Candidate, rules: FusionRules, given: bool = True, room: int = 60
    ) -> None:
        self._basis, self._candidate, self._rules, self._given, self._room = basis, candidate, rules, given, room
        self._kept = candidate.kept & basis.outline.content
        self._before: dict[int, tuple[Piece, ...]] = defaultdict(tuple)
        self._after: dict[int, tuple[Piece, ...]] = defaultdict(tuple)
        self._in_place: dict[int, tuple[Piece, ...]] = {}
        self._cuts: list[Cut] = []
        self._said = {stem(basis.keys[at]) for at in self._kept}
        self._filled_roles = {(basis.words[at].head, basis.keys[at]) for at in self._kept & basis.classes.preposition}
        self._closed = NO_WORDS  # words after which a clause was grafted, to which a further graft would seem to belong
        self._inner_words = _inner_words(basis)  # of the donors too; a capital among these is a word's own
        self._grafts = rules.rule_set.of_kind("graft")

    def add_phrases(self, donors: Sequence[Donor]) -> None:
        """Rules are taken from the top, which is also the order of the grafts that come to stand in one place."""
        hosted = [(each, hosts) for each in donors if (hosts := Hosts(self._basis, each.comparison, self._given))]
        self._inner_words.update(*(_inner_words(each.comparison.right) for each in donors))
        for rule in (rule for rule in self._grafts if rule.same and not rule.differ):
            for donor, hosts in hosted:
                for filled in self._matches(rule, donor, hosts.correspond):
                    if not self._is_clause(filled, donor) and self._takes(filled, donor, hosts):
                        self._apply(filled, donor.comparison.right)

    def add_clause(self, donor: Donor) -> bool:
        """Join the donor's main clause on, if both sentences open with the same subject."""
        basis, source = self._basis, donor.comparison.right
        texts = self._candidate.text, donor.candidate.text
        if len(" ".join(texts).split()) > _LONGEST_JOINED or any(mark in "".join(texts) for mark in '"“`('):
            return False

        def is_same_subject(word: int, other: int) -> bool:
            ours, theirs = basis.outline.subtrees[word] & self._kept, source.outline.subtrees[other] & _kept(donor)
            names = {basis.keys[at] for at in ours & basis.content}
            is_opening = self._kept.first in ours and _kept(donor).first in theirs
            is_main = basis.words[word].head == main_word(basis, self._kept)
            is_same = basis.words[word].text.lower() == source.words[other].text.lower()
            return (
                is_opening and is_main and is_same and all(source.keys[at] in names for at in theirs & source.content)
            )

        for rule in (rule for rule in self._grafts if rule.same and not rule.differ):
            for filled in self._matches(rule, donor, is_same_subject):
                if self._is_clause(filled, donor):
                    self._apply(filled, source)
                    return True
        return False

    def add_rival(self, donor: Donor, dispute: Clash, report: CitedReport) -> bool:
        """Give the other side of a dispute, by the first rule that can."""
        source = donor.comparison.right
        for rule in (rule for rule in self._grafts if rule.differ and rule.differ.kind == dispute.kind):
            assert rule.differ
            one, two = rule.differ.first.name, rule.differ.second.name
            for ours, theirs in joint_matches(rule, self._basis, source, self._rules, donor.comparison.shared.has_link):
                is_it = (ours.get(one), theirs.get(two)) == (dispute.word, dispute.other)
                if is_it and (filled := self._filled(rule, ours, theirs, donor, report)):
                    self._apply(filled, source)
                    return True
        return False

    def add_note(self, report: CitedReport) -> None:
        """Say which report the main clause is from, by the first rule without a donor that can."""
        verb = main_word(self._basis, self._kept)
        for rule in (rule for rule in self._grafts if not rule.same):
            for ours in side_matches(rule, self._basis):
                if verb in ours.values() and (filled := self._filled(rule, ours, {}, None, report)):
                    self._apply(filled, self._basis)
                    return

    def candidate(self) -> Candidate:
        if not self._cuts:
            return self._candidate
        replaced = {}
        for at in {*self._before, *self._after, *self._in_place}:
            own = self._in_place.get(at) or self._candidate.replaced.get(at) or (Run(self._basis.tree, at, at + 1),)
            own = tuple(piece for piece in own if piece != ".")  # mending puts the full stop back
            if self._before[at] and isinstance(own[0], Run) and own[0].tree is self._basis.tree:
                own = (_within_a_sentence(self._basis, own[0], self._inner_words), *own[1:])
            replaced[at] = (*self._before[at], *own, *self._after[at])
        return revise(self._candidate, self._basis.mender, replaced, self._cuts)

    # Finding and filling

    def _matches(self, rule: Rule, donor: Donor, correspond: Callable[[int, int], bool]) -> Iterator[_Filled]:
        """Of the places for one phrase, `after` takes the last and `before` the first."""
        places: dict[tuple[tuple[str, int], ...], list[Names]] = defaultdict(list)
        shared, edit = shared_names(rule), _edits(rule)[0]
        for ours, theirs in joint_matches(rule, self._basis, donor.comparison.right, self._rules, correspond):
            if all(ours[name] in self._kept for name in shared if name in ours) and self._place(rule, edit, ours):
                places[tuple(theirs.items())].append(ours)
        choose = min if isinstance(edit, Insert) and edit.side == "before" else max
        for phrase, options in places.items():
            ours = choose(options, key=lambda each: self._place(rule, edit, each).last)
            if filled := self._filled(rule, ours, dict(phrase), donor, CitedReport()):
                yield filled

    def _place(self, rule: Rule, edit: Insert | Replace, ours: Names) -> WordSet:
        target = edit.anchor if isinstance(edit, Insert) else edit.target
        return _words(rule, target, ours, self._basis) & self._kept

    def _filled(
        self, rule: Rule, ours: Names, theirs: Names, donor: Donor | None, report: CitedReport
    ) -> _Filled | None:
        notes = {"agency": report.agency, "date": report.date and spell_day(report.date)}
        copied, filled = NO_WORDS, []
        for edit in _edits(rule):
            pieces: list[Piece] = []
            for item in edit.template:
                if isinstance(item, NewText):
                    pieces += item.text.split()
                elif isinstance(item, Target) and item.name in theirs and donor:
                    if not (words := _copy(rule, item, theirs, donor)):
                        return None
                    copied |= words
                    pieces += _pieces(donor, words, self._inner_words)
                elif isinstance(item, Target) and item.name in notes:
                    if not (note := notes[item.name]):
                        return None
                    pieces += note.split()
            if not self._place(rule, edit, ours):
                return None
            filled.append(tuple(pieces))
        return _Filled(rule, ours, theirs, copied, tuple(filled))

    # Judging

    def _is_clause(self, filled: _Filled, donor: Donor) -> bool:
        return main_word(donor.comparison.right, _kept(donor)) in filled.copied

    def _governs_host(self, filled: _Filled, source: FusionSentence) -> bool:
        """Such words are a clause about the host, and no phrase of it."""
        hosts = (filled.theirs[name] for name in shared_names(filled.rule) if name in filled.theirs)
        return any(at not in filled.copied and source.words[at].head in filled.copied for at in hosts)

    def _repeats_preposition(self, word: int, source: FusionSentence, top: int) -> bool:
        """Two phrases with one preposition are rivals or read badly, unless just one of them is a date."""
        basis, is_date = self._basis, top in source.classes.date_phrase
        near = (at for child in basis.children[word] for at in (child, *basis.children[child]))
        own = WordSet.of(*near) & basis.classes.preposition & self._kept
        return any(basis.keys[at] == source.keys[top] and (at in basis.classes.date_phrase) == is_date for at in own)

    def _takes(self, filled: _Filled, donor: Donor, hosts: Hosts) -> bool:
        basis, source, rule, copied = self._basis, donor.comparison.right, filled.rule, filled.copied
        host = next(name for name in shared_names(rule) if name in filled.ours and name in filled.theirs)
        word, other, top = filled.ours[host], filled.theirs[host], main_word(source, copied)
        places = WordSet.union(self._place(rule, edit, filled.ours) for edit in _edits(rule))
        if len(copied) > self._room or places.overlaps(WordSet.of(*self._in_place) | self._closed):
            return False
        if _is_quoted(source, copied) or _is_quoted(basis, WordSet.of(word)) or _is_quoted(basis, places):
            return False
        if self._runs_on(places.last, source, copied):
            return False
        if copied & source.classes.relative_time and source.sentence.document.date != basis.sentence.document.date:
            return False
        if isinstance(_edits(rule)[0], Replace):
            return stem(source.keys[top]) not in self._said
        content = copied & source.content
        is_reworded = basis.keys[word] != source.keys[other]
        return (
            content.issubset(donor.wanted)
            and self._is_new(source, copied, donor.comparison)
            and self._role(filled, source) not in self._filled_roles
            and not (self._governs_host(filled, source) or self._repeats_preposition(word, source, top))
            and (not is_reworded or top in source.classes.portable)
            and (content.issubset(source.classes.description) or hosts.is_covered(word, other, self._kept, copied))
        )

    def _runs_on(self, place: int, source: FusionSentence, copied: WordSet) -> bool:
        """Whether what follows the place would be misread: as part of a clause in the phrase, or as a second stop."""
        if place == self._kept.last:
            return source.words[copied.last].text.endswith(".")
        is_phrase = main_word(source, copied) in source.classes.preposition
        return is_phrase and place + 1 in self._kept and copied.overlaps(source.classes.predicate)

    def _is_new(self, source: FusionSentence, copied: WordSet, comparison: SentenceComparison) -> bool:
        salient = copied & source.salient
        aligned = WordSet.of(*(other for word, (other, _) in comparison.shared.links.items() if word in self._kept))
        repeated = WordSet.of(*(at for at in salient if stem(source.keys[at]) in self._said)) | (salient & aligned)
        is_said = main_word(source, salient) in repeated if salient else True
        is_said = is_said or all(stem(source.keys[at]) in self._basis.related_stems for at in salient)
        may_repeat = self._given and copied.overlaps(source.classes.predicate)
        return not is_said and len(repeated) <= _MOST_REPEATED * len(salient) * may_repeat

    def _role(self, filled: _Filled, source: FusionSentence) -> tuple[int, str]:
        """A host takes one phrase from each rule, or one with each preposition. A time is a time with any."""
        top = main_word(source, filled.copied)
        host = next(filled.ours[name] for name in shared_names(filled.rule) if name in filled.ours)
        if top in source.classes.date_phrase:
            return host, ""
        if top in source.classes.portable & source.classes.preposition:  # "in May" leaves room for "in Leeds"
            return host, f"{filled.rule.name} {source.keys[top]}"
        return host, source.keys[top] if top in source.classes.function_word else filled.rule.name

    # Writing

    def _apply(self, filled: _Filled, source: FusionSentence) -> None:
        dropped = NO_WORDS
        for edit, pieces in zip(_edits(filled.rule), filled.pieces, strict=True):
            place = self._place(filled.rule, edit, filled.ours)
            if isinstance(edit, Replace):
                head = main_word(self._basis, place)
                self._in_place[head], dropped = pieces, dropped | place.minus(head)
            elif edit.side == "before":
                self._before[place.first] += pieces
            elif self._after[place.last][-1:] == (")",) and pieces[:1] == ("(",):
                self._after[place.last] = (*self._after[place.last][:-1], ";", *pieces[1:])
            else:
                self._after[place.last] += pieces
                if filled.copied & source.classes.predicate and pieces[-1:] != (",",):
                    self._closed = self._closed.plus(place.last)
        self._cuts.append(Cut(filled.rule.name, dropped))
        self._kept -= dropped
        self._said |= {stem(source.keys[at]) for at in filled.copied}
        self._room -= len(filled.copied)
        if filled.copied and shared_names(filled.rule):
            self._filled_roles.add(self._role(filled, source))


def main_word(sentence: FusionSentence, words: WordSet) -> int:
    """The highest of the words in the tree."""
    return min(words, key=sentence.outline.depths.__getitem__, default=-1)


def _edits(rule: Rule) -> list[Insert | Replace]:
    return [edit for edit in rule.writes[0] if isinstance(edit, Insert | Replace)]


def _kept(donor: Donor) -> WordSet:
    return donor.candidate.kept & donor.comparison.right.outline.content


def _words(rule: Rule, target: Target, names: Names, sentence: FusionSentence) -> WordSet:
    if target.name not in names:
        return NO_WORDS
    word, subtrees = names[target.name], sentence.outline.subtrees
    if target.word_only:
        return WordSet.of(word)
    if (
        rule.differ
        and rule.differ.kind == "number"
        and target.name in (rule.differ.first.name, rule.differ.second.name)
    ):
        return quantity(sentence, word)
    last = names.get(target.through.name, word) if target.through else word
    return (subtrees[word] | subtrees[last]).extent if target.through else subtrees[word]


def _copy(rule: Rule, item: Target, theirs: Names, donor: Donor) -> WordSet:
    """The donor's phrase, less any phrase within it that both sentences have."""
    source, word = donor.comparison.right, theirs[item.name]
    words = _words(rule, item, theirs, source) & _kept(donor)
    inner = (theirs[name] for name in shared_names(rule) if name in theirs and theirs[name] != word)
    words -= WordSet.union(source.outline.subtrees[at] for at in inner if at in words)
    return words if word in words else NO_WORDS


def _pieces(donor: Donor, words: WordSet, inner_words: set[str]) -> Iterator[Piece]:
    source = donor.comparison.right
    edit = source.mender.mend(words, donor.candidate.replaced)
    inside = punctuation.without_outer_marks(source.outline, words.extent)
    for piece in source.mender.write(Edit(edit.kept & inside, edit.replaced)).pieces:
        if isinstance(piece, Run) and piece.tree is source.tree:
            yield _within_a_sentence(source, piece, inner_words)._replace(source=source.sentence)
        elif piece != ".":
            yield piece
    if punctuation.ends_in_aside(source.outline, inside):
        yield ","


def _inner_words(sentence: FusionSentence) -> set[str]:
    return {sentence.words[at].text for at in sentence.content.after(sentence.outline.content.first)}


def _within_a_sentence(sentence: FusionSentence, run: Run, inner_words: set[str]) -> Run:
    """Without the capital that it had only for opening its sentence."""
    opens = run.first == sentence.outline.content.first and not has_own_capital(sentence.tree, run.first)
    keeps = run.first in sentence.classes.capitalised or sentence.words[run.first].text in inner_words
    return run._replace(capital=False) if opens and not keeps else run


def _is_quoted(sentence: FusionSentence, words: WordSet) -> bool:
    """Whether any of the words is part of a longer stretch in quotes or brackets."""
    outline = sentence.outline
    marks = punctuation.pairs(outline, list(outline.whole - outline.content))
    return sentence.sentence.quoted or any(words & each.inside and not each.inside.issubset(words) for each in marks)
