"""Treebanks and raw text as one stream of forests, for a pattern to search."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from masc_dsl.errors import InputError
from masc_dsl.streams import name_of
from masc_dsl.trees.enhanced import EnhancedForest
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.treebank import stream_treebank, treebank_format
from masc_engine.corpus.inputs import Input, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import NothingToReadError

if TYPE_CHECKING:
    from masc_dsl.rules.model import RuleSet

log = logging.getLogger("masc")

_ANNOTATIONS: dict[str, tuple[Field, str]] = {
    "lemma": ("lemma", "lemmas"),
    "tag": ("tag", "Penn Treebank tags (XPOS)"),
    "cpos": ("pos", "universal parts of speech"),
    "morph": ("morph", "morphology"),
    "ent": ("ent", "named entities"),
}
_TO_CONLLU = "`masc-dsl parse FILE --format conllu`"
_NOT_ENHANCED = "has no enhanced dependencies, which CoNLL-U holds in its DEPS column; search without --enhanced"


class FileBatch(NamedTuple):
    """Consecutive trees of one file. The forest's `numbers` are theirs in the file."""

    file: str
    forest: Forest


@dataclass(frozen=True, slots=True)
class Corpus:
    """`needs` are those of the pattern, and "heads" if it reads them.

    Raw text is parsed; a treebank that lacks them is a fault.
    """

    paths: Sequence[Path]
    needs: frozenset[str]
    parser: str = "sm"
    cache: bool = True
    jobs: int | None = 1
    column: str | None = None
    rules: "RuleSet | None" = None  # whose `correct` rules mend the parses of raw text
    enhanced: bool = False  # whether to give the DEPS graphs

    def __iter__(self) -> Iterator[FileBatch | InputError]:
        inputs = list_inputs(self.paths, self.column)
        return iter(Items(lambda: ((found, 0.0) for each in inputs for found in self._batches(each))))

    def _batches(self, given: Input) -> Iterator[FileBatch | InputError]:
        try:
            for found in (
                self._read(given.path) if not given.tree and treebank_format(given.path) else self._parse(given)
            ):
                if isinstance(found, InputError):
                    yield found
                elif len(found):
                    yield FileBatch(name_of(given.path), found)
        except InputError as fault:
            yield fault

    def _read(self, file: Path) -> Iterator[Forest | InputError]:
        faults: list[InputError] = []
        unseen, total = [_ANNOTATIONS[need] for need in sorted(self.needs & _ANNOTATIONS.keys())], 0
        is_empty = True
        for forest in stream_treebank(file, faults.append, self.cache):
            yield from faults
            is_empty = is_empty and not faults and not len(forest)
            faults.clear()
            if len(forest):
                unseen = [(field, noun) for field, noun in unseen if forest.column(field).is_blank]
                if lack := self._lack(forest, [noun for _, noun in unseen]):
                    raise InputError(f"{name_of(file)}: {lack}")
                yield from _graphs(file, forest, is_first=not total) if self.enhanced else [forest]
                total += len(forest)
        if is_empty:
            yield NothingToReadError(f"{name_of(file)}: the file holds no tree")
        for _, noun in unseen if total else ():
            log.warning("%s: has no %s, which the pattern tests", name_of(file), noun)

    def _lack(self, forest: Forest, unseen: list[str]) -> str | None:
        if "tree" in self.needs and not forest.has_phrases:
            return "has no phrase trees; search its dependencies with --deps and a Semgrex pattern"
        if "deps" in self.needs and not forest.has_deps and (forest.has_phrases or "heads" in self.needs):
            instead = "search with a Tregex pattern" if forest.has_phrases else "test words and their order alone"
            return f"has no dependencies; {instead}, or add them with {_TO_CONLLU}"
        if unseen and forest.has_phrases:
            return f"brackets hold no {unseen[0]}; test words and tags, or search what {_TO_CONLLU} makes"
        return None

    def _parse(self, given: Input) -> Iterator[Forest | InputError]:
        from masc_engine.authoring.parsed_forests import parsed_forests
        from masc_engine.corpus.rows import sentences_in
        from masc_engine.parsing.parser import Parser

        if self.enhanced:
            raise InputError(f"{name_of(given.path)}: {_NOT_ENHANCED}")
        parser = Parser(self.parser, self.cache)
        parser = parser.under(self.rules) if self.rules else parser
        rows = (row for row, _ in given.converted(sentences_in))
        yield from parsed_forests(rows, parser, "ent" in self.needs, self.jobs)


def _graphs(file: Path, forest: Forest, is_first: bool) -> Iterator[Forest | InputError]:
    graphs = EnhancedForest(forest)
    if is_first and not graphs.is_annotated:
        raise InputError(f"{name_of(file)}: {_NOT_ENHANCED}")
    yield from (InputError(f"{name_of(file)}:{fault.line}: {fault.reason}") for fault in graphs.faults)
    yield graphs
