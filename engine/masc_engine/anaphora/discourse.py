"""Who and what a document has named. Only the few sentences that may hold an answer are parsed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.word_sets import WordSet
from masc_engine.anaphora.phrases import phrase, words_named
from masc_engine.corpus.documents import Document, Sentence
from masc_engine.corpus.labels import without_label
from masc_engine.hooks.anaphora import CueList, NameList, Role, WordTable
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import AnalysedSentence, Batch

_SHORT_DENIAL = 8  # words


class Person(NamedTuple):
    """One mention of a person."""

    head: int
    name: Run
    titled: Run  # the name, with the title or description that stands before it
    description: Run | None  # in apposition

    @property
    def words(self) -> list[str]:
        return self.name.text.split()


class Discourse:
    """The sentences of one cluster."""

    def __init__(self, sentences: Sequence[Sentence], rules: RuleSet, parser: Parser) -> None:
        self.sentences, self._rules, self._parser = sentences, rules, parser
        self._documents: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            self._documents[id(sentence.document)].append(sentence)
        self._analysed: dict[Sentence, AnalysedSentence] = {}

    def words(self, name: NameList | CueList) -> frozenset[str]:
        """One of the word lists of the rules."""
        return self._rules.words[name]

    def cue(self, name: CueList) -> re.Pattern[str]:
        return _any_of(self.words(name))

    def added(self, role: Role) -> tuple[str, ...]:
        """What the rules write beside a name in this role."""
        return tuple(sorted(word for name, word in self._rules.pairs[WordTable.ADDED] if name == role))[:1]

    def sentences_of(self, document: Document) -> Sequence[Sentence]:
        return self._documents[id(document)]

    def around(self, sentence: Sentence) -> Sequence[Sentence]:
        """All the sentences of its document."""
        return self.sentences_of(sentence.document)

    def before(self, sentence: Sentence) -> Sequence[Sentence]:
        return self.around(sentence)[: sentence.position]

    def after(self, sentence: Sentence) -> Sequence[Sentence]:
        return self.around(sentence)[sentence.position + 1 :]

    def dissents(self, sentence: Sentence) -> bool:
        text = without_label(sentence).text
        is_short = len(text.split()) <= _SHORT_DENIAL
        return bool(self.cue(CueList.DISSENT).match(text) or (is_short and self.cue(CueList.DENIAL).search(text)))

    def rebuttal(self, sentence: Sentence) -> Sentence | None:
        """The next sentence, if it takes this one back: "But ...", or another speaker's "That's not true"."""
        following = next(iter(self.after(sentence)), None)
        if not following or following.context.heading != sentence.context.heading or sentence.text.endswith("?"):
            return None
        text = without_label(following).text
        if following.context.speaker != sentence.context.speaker and self.dissents(following):
            return following
        asides = (each.strip().lower() for each in re.split(r"[,.]", text)[1:3])
        is_contrast = self.cue(CueList.CONTRAST).match(text) or not self.words(CueList.INNER_CONTRAST).isdisjoint(
            asides
        )
        return following if is_contrast else None

    def analysed(self, sentences: Iterable[Sentence]) -> list[AnalysedSentence]:
        """With their named entities. Sentences cost less when they are asked for together."""
        wanted = list(sentences)
        if new := [sentence for sentence in dict.fromkeys(wanted) if sentence not in self._analysed]:
            trees = self._parser.parse([sentence.text for sentence in new], entities=True)
            self._analysed.update(zip(new, Batch(self._rules, trees, self._parser, new), strict=True))
        return [self._analysed[sentence] for sentence in wanted]


@lru_cache(maxsize=64)
def _any_of(phrases: frozenset[str]) -> re.Pattern[str]:
    """In any case, and with either apostrophe."""
    # Grouped by first letter, since `re` would otherwise try every phrase at every word.
    groups = defaultdict(list)
    for cue in sorted(filter(None, phrases), key=lambda each: (-len(each), each)):
        groups[re.escape(cue[0])].append(re.escape(cue[1:]).replace("'", "['’]"))
    choices = "|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in groups.items())
    return re.compile(rf"\b(?:{choices or '(?!)'})(?![\w-])", re.IGNORECASE)


def people(source: AnalysedSentence) -> list[Person]:
    names: dict[int, WordSet] = defaultdict(WordSet)
    titles: dict[int, WordSet] = defaultdict(WordSet)
    descriptions: dict[int, WordSet] = {}
    for _, match in source.findings(Role.PERSON):
        head = match[Role.PERSON].head
        names[head] |= words_named(match, Role.FORENAME).plus(head)
        titles[head] |= words_named(match, Role.TITLE)
        if Role.DESCRIPTION in match:
            descriptions.setdefault(head, match[Role.DESCRIPTION].words)
    return [
        Person(
            head,
            phrase(source, name),
            phrase(source, name | titles[head] if _unbroken(source, name | titles[head], head) else name),
            phrase(source, descriptions[head]) if head in descriptions else None,
        )
        for head, name in names.items()
        if _unbroken(source, name, head)
    ]


def _unbroken(source: AnalysedSentence, words: WordSet, last: int) -> bool:
    """Whether the words run without a gap up to `last`, and no further."""
    return words & source.outline.content == WordSet.span(words.first, last + 1) & source.outline.content
