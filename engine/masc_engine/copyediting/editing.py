"""`edit`: make every trim that the guards allow, and leave the rest of the document as it is."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.errors import InputError
from masc_dsl.rules.model import Rule, RuleSet
from masc_engine.copyediting.splicing import PlacedSentence, TextEdit, spliced
from masc_engine.corpus.arguments import each_text, one_text
from masc_engine.corpus.documents import Document, Omission
from masc_engine.corpus.english import is_english
from masc_engine.corpus.formats.markdown_passages import markdown_passages
from masc_engine.corpus.originals import Original, looks_like_markdown
from masc_engine.corpus.passages import Passage
from masc_engine.corpus.sentences import all_sentences, lack_of_stops
from masc_engine.jobs.batches import in_batches
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.startup import collector_paused
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.finishing import finish
from masc_engine.runtime.rulebook import ALWAYS, load_rulebook, needs

log = logging.getLogger("masc")

_BATCH = 2000  # sentences, whose trees are held at one time
_NOT_PROSE = (Omission.TITLE, Omission.HEADING, Omission.TABLE)  # in plain text; Markdown marks its own
_UNDECODED = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class EditedDocument:
    id: str
    text: str
    edits: tuple[TextEdit, ...]  # in order, and none overlaps another

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Editing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: RuleSet
    parser: Parser

    @classmethod
    def load(cls, rules: str | Path | RuleSet = "plain", parser: Parser = Parser()) -> "Editing":
        book = load_rulebook(rules, default=ALWAYS)
        if not book.of_kind("trim"):
            log.warning("%s has no trim, so nothing is edited", "the rule set" if isinstance(rules, RuleSet) else rules)
        return cls(book, parser.under(book))

    @property
    def trims(self) -> list[Rule]:
        """The file's own from the top, and then those of each used file in turn."""
        turns = {file: turn for turn, file in enumerate(self.rules.files)}
        return sorted(self.rules.of_kind("trim"), key=lambda rule: (turns.get(rule.place.file, 0), rule.place.line))

    def __call__(self, documents: Sequence[str | Document | Original]) -> list[EditedDocument]:
        originals = [_as_original(each) for each in each_text(documents, Document, Original)]
        edits: list[list[TextEdit]] = [[] for _ in originals]
        sentences = ((own, each) for own, original in zip(edits, originals, strict=True) for each in _prose(original))
        for some in in_batches(sentences, _BATCH):
            for at, found in self._edits([sentence for _, sentence in some]):
                some[at][0].extend(found)
        return [
            EditedDocument(original.id, spliced(original.text, own), tuple(own))
            for original, own in zip(originals, edits, strict=True)
        ]

    def _edits(self, placed: Sequence[PlacedSentence]) -> list[tuple[int, list[TextEdit]]]:
        """For each sentence that changes, in order, its number and its edits."""
        trees = self.parser.parse([each.sentence.text for each in placed], entities="ent" in needs(self.rules))
        with collector_paused():
            offered = {
                at: possible
                for at, cuts in enumerate(Batch(self.rules, trees, self.parser).cuts(self.trims))
                if (possible := [cut for cut in cuts if placed[at].may_take(cut, trees[at])])
            }
            # Guards cost more than trims, so they read only the sentences that have something to judge.
            batch = Batch(self.rules, [trees[at] for at in offered], self.parser)
            found = _settle(batch, [placed[at] for at in offered], list(offered.values()))
        return list(zip(offered, found, strict=True))


def edit(
    document: str | Document,
    rules: str | Path | RuleSet = "plain",
    *,
    markdown: bool | None = None,
    parser: str = "sm",
    cache: bool = True,
) -> EditedDocument:
    """Edit one text, which is taken for Markdown if it looks like it. For many, `Editing.load(...)` takes a list."""
    return Editing.load(rules, Parser(parser, cache))([_as_original(document, markdown)])[0]


def _as_original(given: object, markdown: bool | None = None) -> Original:
    if isinstance(given, Original):
        return given
    document = one_text(given, Document)
    name, text = ("d1", document) if isinstance(document, str) else (document.id, document.text)
    return Original(name, text, looks_like_markdown(text) if markdown is None else markdown)


def _prose(original: Original) -> Iterator[PlacedSentence]:
    """The sentences that may be edited. One that a quotation runs through may not, and no guard could tell."""
    text = _UNDECODED.sub("\ufffd", original.text)
    passages = list(markdown_passages(text)) if original.is_markdown else [Passage.plain(text)]
    if not is_english("\n".join(passage.text for passage in passages)):
        raise InputError(
            f"{original.id}: the text is not English, the only language that the parser and the rules know"
        )
    for passage in passages:
        for sentence in all_sentences(Document("", passage.text)):
            if sentence.omission is Omission.UNPUNCTUATED:
                if not original.is_markdown:
                    log.warning("%s: %s", original.id, lack_of_stops(sentence))
            elif not sentence.quoted and (original.is_markdown or sentence.omission not in _NOT_PROSE):
                yield PlacedSentence(original.text, passage, sentence)


def _settle(batch: Batch, placed: Sequence[PlacedSentence], offered: list[list[Cut]]) -> list[list[TextEdit]]:
    """Where the finished sentence is vetoed, or would damage markup, it is made again without the cut to blame."""
    found: list[list[TextEdit]] = [[] for _ in placed]
    unsettled: Sequence[int] = range(len(placed))
    while drafts := [draft for at in unsettled if (draft := _combined(batch, at, offered[at])).cuts]:
        unsettled = []
        for (at, _, cuts), candidate in zip(drafts, finish(batch, drafts), strict=True):
            outcome = placed[at].edits(candidate, batch.outlines[at].tree) if candidate else cuts[-1]
            if isinstance(outcome, Cut):
                offered[at].remove(outcome if outcome in cuts else cuts[-1])  # a repair is no cut to withdraw
                unsettled.append(at)
            else:
                found[at] = outcome
    return found


def _combined(batch: Batch, at: int, offered: Sequence[Cut]) -> Draft:
    """Each cut in turn, unless it overlaps an earlier one, or takes the last of what another was to leave."""
    draft = Draft(at, batch.outlines[at].content)
    for cut in offered:
        after = draft.after(cut)
        is_apart = not any(cut.touched.overlaps(earlier.touched) for earlier in draft.cuts)
        has_support = after.kept and all(words.overlaps(after.kept) for each in after.cuts for words in each.rests_on)
        if is_apart and has_support and batch.allows(draft, cut):
            draft = after
    return draft
