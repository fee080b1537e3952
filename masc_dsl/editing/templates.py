"""What a rule's `replace`, `insert`, `append` and `set` write, for one match.

Take "The report was written by them." and a rule that swaps `o` (The report) with `s` (them):

    replace o with s        report -> "they"          a subject, so the pronoun changes its case
    replace by with o       by -> "the report"        no longer first, so it loses its capital
    set     v Tense=Past    written -> "wrote"

A replaced phrase leaves its head word in the sentence, to be printed as the template. So commas and conjunctions are
mended around it just as if the phrase were still there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from masc_dsl.editing import agreement, punctuation
from masc_dsl.editing.inflection import (
    FINITE_TAGS,
    Agreement,
    agreeing,
    agreement_shown,
    has_two_pasts,
    in_case,
    morphology,
    partners,
    phrase_form,
    with_features,
)
from masc_dsl.editing.matches import Match, words_of
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.wording import Piece, Run, capitalised, has_own_capital, text_of
from masc_dsl.rules.model import (
    Append,
    CountedDate,
    DateItem,
    Inflected,
    Insert,
    Item,
    NamedDate,
    NewText,
    PairedWord,
    Replace,
    SetFeature,
    Target,
    Template,
    Write,
)
from masc_dsl.trees.word_sets import NO_WORDS, WordSet

Tables = Mapping[str, frozenset[tuple[str, str]]]
# Spells the date that an item asks for, given the words of its target. None where there is no single answer.
Dates = Callable[[DateItem, Sequence[str]], str | None]
Pieces = tuple[Piece, ...]


class Writing(NamedTuple):
    """What one match writes, and what the guards need to know of it."""

    printed: tuple[tuple[int, Pieces], ...] = ()  # words that stay in place, each with what is printed for it
    appended: tuple[Pieces, ...] = ()  # new sentences
    changed: WordSet = NO_WORDS  # replaced, or inflected anew
    copied: tuple[WordSet, ...] = ()  # each phrase that a template gives again
    inserted_before: WordSet = NO_WORDS
    touched: WordSet = NO_WORDS  # the content words that no other edit may take or change
    extra_words: int = 0  # printed, beyond the one for each word that stays in place


class _UnfilledError(Exception):
    """A table lacks the word, the date is not known, or the result is in doubt, so the match gives no edit."""


def written(
    writes: Sequence[Write],
    match: Match,
    outline: Outline,
    kept: WordSet,
    dropped: WordSet,
    tables: Tables,
    dates: Dates | None = None,
) -> tuple[WordSet, Writing | None] | None:
    """All the words that leave their place, and what is written, if anything. None if the templates cannot be filled.

    `kept` is what earlier edits have left, and `dropped` is what the rule's own `delete` and `keep` take.
    """
    try:
        return _Writer(match, outline, kept, dropped, tables, dates).write(writes)
    except _UnfilledError:
        return None


class _Writer:
    def __init__(
        self, match: Match, outline: Outline, kept: WordSet, dropped: WordSet, tables: Tables, dates: Dates | None
    ) -> None:
        self._match, self._outline, self._tree, self._tables = match, outline, outline.tree, tables
        self._kept, self._dropped, self._dates = kept, dropped, dates
        self._in_place: dict[int, Pieces] = {}
        self._before: dict[int, Pieces] = defaultdict(tuple)
        self._after: dict[int, Pieces] = defaultdict(tuple)
        self._changed = NO_WORDS
        self._inflected_words = NO_WORDS  # whose form the rule decides or takes as a model, changed or not
        self._copied: list[WordSet] = []
        self._new_subjects: dict[int, Agreement] = {}  # by the head of the subject that was replaced

    def write(self, writes: Sequence[Write]) -> tuple[WordSet, Writing | None]:
        replacements = [each for each in writes if isinstance(each, Replace) and each.target.name in self._match]
        for replacement in replacements:  # first, since the forms of verbs depend on it
            self._note_new_subject(replacement)
        for replacement in replacements:
            self._replace(replacement)
        self._inflect([each for each in writes if isinstance(each, SetFeature) and each.target.name in self._match])
        for insertion in writes:
            if isinstance(insertion, Insert) and insertion.anchor.name in self._match:
                self._insert(insertion)
        sentences = (self._fill(each.template, opens_sentence=True) for each in writes if isinstance(each, Append))
        appended = tuple(filter(None, sentences))
        ends_copied = any(self._outline.content.last in words for words in self._copied)
        if appended and ends_copied and self._tree.words[-1].text in ("?", "!"):
            raise _UnfilledError  # the mark may belong to either sentence
        self._mend_possessives()
        return self._result(appended)

    def _result(self, appended: tuple[Pieces, ...]) -> tuple[WordSet, Writing | None]:
        content = self._outline.content
        places = sorted({*self._in_place, *self._before, *self._after})
        printed = {at: self._before[at] + self._own(at) + self._after[at] for at in places}
        dropped = self._dropped - WordSet.of(*(at for at in places if printed[at]))
        if not any(printed.values()) and not appended:
            return dropped, None
        inserted_before = [at for at in places if self._before[at]] + [at + 1 for at in places if self._after[at]]
        touched = WordSet.union([dropped, WordSet.of(*places), self._inflected_words, *self._copied]) & content
        pieces = [piece for own in (*printed.values(), *appended) for piece in own]
        words = sum(any(map(str.isalnum, word)) for piece in pieces for word in text_of(piece).split())
        return dropped, Writing(
            tuple(printed.items()),
            appended,
            self._changed | self._resumed(dropped),
            tuple(self._copied),
            WordSet.of(*inserted_before),
            touched or WordSet.of((self._kept & content).last),
            words - len(WordSet.of(*places) & content),
        )

    def _resumed(self, dropped: WordSet) -> WordSet:
        """A relative pronoun counts as replaced where a template gives its noun again."""
        copied = WordSet.union(self._copied)
        return WordSet.of(*(at for at in dropped if agreement.antecedent_of(self._tree, at) in copied))

    def _own(self, at: int) -> Pieces:
        """What stands in the word's own place."""
        if at in self._in_place:
            return self._in_place[at]
        if at in self._dropped:
            return ()
        return (self._run(at, at + 1) if self._before[at] else Run(self._tree, at, at + 1),)

    # The operations

    def _replace(self, replacement: Replace) -> None:
        words = self._replaced_words(replacement.target)
        if not words:
            return
        head = self._head(words)
        pieces = self._fill(replacement.template, slot=head)
        self._dropped |= words & self._outline.content
        if pieces:
            self._changed |= words
            self._in_place |= dict.fromkeys(words - self._outline.content, ())
            self._in_place[head] = self._in_letter_case_of(words.first, self._agreed(pieces, head))
            is_subject = agreement.has_label(self._tree, head, "subject-label")
            if is_subject and punctuation.ends_in_aside(self._outline, words) and self._text_after(words.last) == ",":
                self._in_place[words.last + 1] = ()  # it closed an aside that has gone

    def _insert(self, insertion: Insert) -> None:
        words, pieces = self._words(insertion.anchor), self._fill(insertion.template)
        if not words or not pieces:
            return
        # A phrase that is being replaced has only its head left to stand beside.
        staying = WordSet.of(*(at for at in words if self._in_place.get(at) or at not in self._dropped)) or words
        if insertion.side == "before":
            self._before[staying.first] += self._agreed(pieces, staying.first)
        else:
            self._after[staying.last] += pieces

    def _inflect(self, settings: Sequence[SetFeature]) -> None:
        """The words that `set` names, and the verbs of each subject that was replaced."""
        features: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for setting in settings:
            features[self._match[setting.target.name].head].append((setting.feature, setting.value))
        for at, own in list(features.items()):
            if (number := dict(own).get("Number")) and self._tree.words[at].tag.startswith("NN"):
                self._renumber(at, plural=number == "Plur")
        for subject in self._new_subjects:
            for verb in agreement.finite_verbs(self._tree, subject):
                features.setdefault(verb, [])
        self._inflected_words |= WordSet.of(*features) & self._kept
        for at, own in features.items():
            if at in self._kept and at not in self._dropped:
                word = self._tree.words[at]
                if (form := with_features(word, own, self._subject_of(at))).lower() != word.text.lower():
                    self._in_place[at] = self._in_letter_case_of(at, (form,))
                    self._changed = self._changed.plus(at)

    def _mend_possessives(self) -> None:
        """ "The ladies' hats" becomes "the women's hats"."""
        for at, word in enumerate(self._tree.words):
            if word.tag == "POS" and at - 1 in self._changed and at not in self._dropped and at not in self._in_place:
                owner = self._in_place.get(max((each for each in self._in_place if each < at), default=-1)) or ("",)
                ends_in_s, mark = text_of(owner[-1]).endswith("s"), self._tree.text[word.start]
                if word.text == "'" and not ends_in_s:
                    self._in_place[at] = (f"{mark}s",)
                elif word.text != "'" and ends_in_s and self._is_plural(text_of(owner[-1])):
                    self._in_place[at] = (mark,)

    # Agreement

    @staticmethod
    def _is_plural(text: str) -> bool:
        return agreement.agreement_of_text(text) is Agreement.PLURAL

    def _agreed(self, pieces: Pieces, at: int) -> Pieces:
        """An auxiliary that a template puts in the place of a finite verb, or before it, takes that verb's subject."""
        first, *others = pieces
        if isinstance(first, Run) or self._tree.words[at].tag not in FINITE_TAGS:
            return pieces
        return agreeing(first, self._subject_of(at)), *others

    def _renumber(self, noun: int, plural: bool) -> None:
        """Its determiner and its verbs follow a noun into the other number."""
        if agreement.has_label(self._tree, noun, "subject-label") and not agreement.is_joined(
            self._tree, noun, self._kept
        ):
            self._new_subjects[noun] = Agreement.PLURAL if plural else Agreement.THIRD_SINGULAR
        table = morphology().pairs["plural-determiner"]
        forms = dict(table) if plural else {many: one for one, many in table}
        for at in agreement.determiners(self._tree, noun):
            determiner = self._tree.words[at].text.lower()
            if determiner in forms or (plural and determiner in morphology().words["indefinite-article"]):
                self._changed = self._changed.plus(at)
                if determiner in forms:
                    self._in_place[at] = self._in_letter_case_of(at, (forms[determiner],))
                else:
                    self._dropped = self._dropped.plus(at)

    def _note_new_subject(self, replacement: Replace) -> None:
        words = self._replaced_words(replacement.target)
        head = self._head(words) if words else None
        if head is None or not agreement.has_label(self._tree, head, "subject-label"):
            return
        left = self._kept - self._dropped - words.minus(head)
        # In "a number of people" -> "many people", the new head is not among the replaced words.
        has_head = words.last == head or words.last >= (self._outline.subtrees[head] & self._outline.content).last
        if has_head and not agreement.is_joined(self._tree, head, left):
            items = (self._agreement_of(item) for item in reversed(replacement.template))
            if new := next(filter(None, items), None):
                self._new_subjects[head] = new

    def _agreement_of(self, item: Item) -> Agreement | None:
        match item:
            case Target() if item.name in self._match:
                return agreement.agreement_of(self._tree, self._match[item.name].head, self._words(item))
            case Inflected() if item.like.name in self._match:
                return self._agreement_of(item.like)
            case NewText() | PairedWord():
                return agreement.agreement_of_text(" ".join(map(text_of, self._pieces(item))))
        return None

    def _subject_of(self, verb: int) -> Agreement:
        subject = agreement.subject_of(self._tree, verb)
        if subject in self._new_subjects:
            return self._new_subjects[subject]
        shown = agreement_shown(self._tree.words[verb])
        if subject is None:
            return shown or Agreement.THIRD_SINGULAR
        found = agreement.agreement_of(self._tree, subject, self._kept - self._dropped)
        is_whole = all(each in self._kept - self._dropped for each in agreement.conjuncts(self._tree, subject))
        return shown if shown and is_whole and found is not Agreement.FIRST_SINGULAR else found

    # Filling a template

    def _fill(self, template: Template, slot: int | None = None, opens_sentence: bool = False) -> Pieces:
        """`slot` is the head of the phrase that it replaces."""
        pieces: list[Piece] = []
        subject = None  # where the template has its own
        for number, (item, following) in enumerate(zip(template, (*template[1:], None), strict=True)):
            as_subject = None
            if self._is_finite(following) or (opens_sentence and not number):
                as_subject = True
            elif following is None and (slot is None or not agreement.has_label(self._tree, slot, "possessor-label")):
                as_subject = slot is not None and agreement.has_label(self._tree, slot, "subject-label")
            if isinstance(item, NewText) and (slot is None or len(template) > 1):
                as_subject = None  # the author has chosen its case
            pieces += self._pieces(item, as_subject, subject)
            subject = self._agreement_of(item) if self._is_finite(following) and not self._is_finite(item) else None
        return tuple(pieces)

    def _is_finite(self, item: Item | None) -> bool:
        target = item.like if isinstance(item, Inflected) else item
        if not isinstance(target, Target) or not (words := self._words(target)):
            return False
        first = self._match[target.name].head if isinstance(item, Inflected) else words.first
        return self._tree.words[first].tag in (*FINITE_TAGS, "MD")

    def _pieces(self, item: Item, as_subject: bool | None = None, subject: Agreement | None = None) -> list[Piece]:
        match item:
            case NewText(text):
                return [text if as_subject is None else in_case(text, as_subject)] if text.strip() else []
            case PairedWord():
                return [self._partner(item)] if item.target.name in self._match else []
            case CountedDate() | NamedDate():
                return self._date(item)
            case Inflected():
                return self._inflected(item, subject)
            case Target():
                copy = list(self._copy(item, as_subject))
                if subject and copy and isinstance(copy[0], Run):
                    return _with_first_word(copy, with_features(self._tree.words[copy[0].first], (), subject))
                return copy

    def _partner(self, item: PairedWord) -> str:
        """The table may list the whole phrase, its head word, or the lemma of that."""
        words, head = self._words(item.target), self._tree.words[self._match[item.target.name].head]
        table = partners(self._tables.get(item.table, frozenset()))
        for key in " ".join(self._tree.words[at].text for at in words), head.text, head.lemma:
            if key.lower() in table:
                return table[key.lower()]
        raise _UnfilledError

    def _date(self, item: DateItem) -> list[Piece]:
        """A date with a comma in it needs another at its end."""
        words = self._replaced_words(item.target) & self._outline.content if isinstance(item, NamedDate) else NO_WORDS
        if not self._dates or not (date := self._dates(item, [self._tree.words[at].text for at in words])):
            raise _UnfilledError
        return [date, ","] if "," in date else [date]

    def _inflected(self, item: Inflected, subject: Agreement | None) -> list[Piece]:
        pieces = self._pieces(item.item)
        if not pieces or item.like.name not in self._match:
            return pieces
        model, first = self._match[item.like.name].head, pieces[0]
        self._inflected_words = self._inflected_words.plus(model)
        tag, subject = self._tree.words[model].tag, subject or self._subject_of(model)
        lemma = first if isinstance(first, str) else self._tree.words[first.first].lemma
        if has_two_pasts(lemma.split()[0], tag):
            raise _UnfilledError
        form = phrase_form(lemma, tag, subject)
        return [form, *pieces[1:]] if isinstance(first, str) else _with_first_word(pieces, form)

    def _copy(self, target: Target, as_subject: bool | None) -> Iterator[Piece]:
        if not (words := self._words(target)):
            return
        self._copied.append(words & self._outline.content)
        recased: dict[int, str] = {}
        for at in agreement.conjuncts(self._tree, self._head(words)) if as_subject is not None else ():
            word = self._tree.words[at]
            if at in words and word.tag == "PRP" and (form := in_case(word.text, bool(as_subject))) != word.text:
                recased[at] = form
        pieces = {first: self._run(first, stop) for first, stop in (words - WordSet.of(*recased)).runs()} | recased
        yield from (pieces[at] for at in sorted(pieces))
        if punctuation.ends_in_aside(self._outline, words):
            yield ","

    # Words and their letters

    def _words(self, target: Target) -> WordSet:
        """What is left of it, less the marks at its edges that belong to the sentence around it."""
        return punctuation.without_outer_marks(self._outline, words_of(target, self._match) & self._kept)

    def _replaced_words(self, target: Target) -> WordSet:
        """A stretch runs from word to word, so that "prior to" can be replaced without what depends on "to"."""
        if not target.through or target.through.name not in self._match:
            return self._words(target)
        ends = self._match[target.name], self._match[target.through.name]
        stretch = WordSet.union(end.words if end.is_phrase else WordSet.of(end.head) for end in ends).extent
        return punctuation.without_outer_marks(self._outline, stretch & self._kept)

    def _text_after(self, at: int) -> str:
        return "".join(word.text for word in self._tree.words[at + 1 : at + 2])

    def _head(self, words: WordSet) -> int:
        return min(words & self._outline.content or words, key=self._outline.depths.__getitem__)

    def _run(self, first: int, stop: int) -> Run:
        """To stand where it did not, so without a capital that only opened the sentence."""
        opened = first == self._outline.content.first and not has_own_capital(self._tree, first)
        return Run(self._tree, first, stop, capital=False if opened else None)

    def _in_letter_case_of(self, at: int, pieces: Pieces) -> Pieces:
        word = self._tree.words[at]
        spelt = self._tree.text[word.start : word.end]
        if spelt.isupper() and len(spelt) > 1 and (self._tree.text.isupper() or not word.tag.startswith("NN")):
            return tuple(piece.upper() if isinstance(piece, str) else piece for piece in pieces)
        if not spelt[:1].isupper() or has_own_capital(self._tree, at) or at == self._outline.content.first:
            return pieces  # the sentence's first capital is given when it is written
        first, *others = pieces
        return capitalised(first) if isinstance(first, str) else first._replace(capital=True), *others


def _with_first_word(pieces: list[Piece], form: str) -> list[Piece]:
    first, *others = pieces
    if isinstance(first, str):
        return [" ".join([form, *first.split()[1:]]), *others]
    if form.lower() == first.tree.words[first.first].text.lower():
        return pieces
    rest = [first._replace(first=first.first + 1, capital=None)] if first.stop - first.first > 1 else []
    return [form, *rest, *others]
