"""`masc-dsl grep`."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from cyclopts import Parameter, validators
from rich.text import Text

import masc_dsl
from masc_dsl.errors import InputError, MascError
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.search import CompiledPattern, Match, compile_pattern
from masc_dsl.trees.conllu_writing import ConlluWriter
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.absent_labels import AbsentLabels
from masc_engine.authoring.searching import Corpus, FileBatch
from masc_engine.cli.drawing import draw_excerpt, draw_tree
from masc_engine.cli.options import Column, Destination, Input, Parsing
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.cli.screen import Screen

log = logging.getLogger("masc")

_ROOT, _NAMED = "bold red", "bold cyan"


@Parameter(name="*")
@dataclass(frozen=True)
class MatchOutput(Destination):
    format: Literal["text", "jsonl", "ptb", "conllu"] = "text"
    "Sentences with the match in brackets; JSON Lines; each matched subtree; or each sentence that has a match."


def grep(
    pattern: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *inputs: Input,
    deps: bool = False,
    count: Annotated[bool, Parameter(alias="-c")] = False,
    tree: bool = False,
    rules: str | None = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
    output: MatchOutput = MatchOutput(),
) -> int:
    """Search Penn brackets, CoNLL-U or raw text with a Tregex or Semgrex pattern.

    Example:

        masc-dsl grep '@NP < (@SBAR=clause <, @WHNP)' examples/articles

    Parameters
    ----------
    pattern
        Tregex, or with --deps Semgrex. Put it in single quotes.
    deps
        Search the dependencies.
    count
        Print only the number of distinct matched nodes.
    tree
        Draw each match on its tree.
    rules
        A .trim file or a shipped set, whose word lists and named patterns `%name` stands for.
    jobs
        How many processes parse raw text.
    """
    if tree and (count or output.format != "text"):
        raise MascError("--tree draws the matches, so it goes with neither --count nor --format")
    try:
        loaded = masc_dsl.load_rules(rules) if rules else None
        compiled = compile_pattern(pattern, "deps" if deps else "tree", rules=loaded)
        needs = compiled.query.needs | ({"tree"} if output.format == "ptb" else set())
        needs |= {"heads"} if compiled.query.reads_heads else set()
        corpus = Corpus(inputs, needs, parsing.parser, parsing.cache, jobs, column, rules=loaded)
        return write_rows(_outcomes(compiled, corpus, output, "count" if count else "tree" if tree else None), output)
    except PatternError as error:
        (diagnostic,) = error.diagnostics
        log.error("%s", diagnostic)
        console().print(draw_excerpt(diagnostic.source_line, diagnostic.place), soft_wrap=True)
        return 2


def _outcomes(
    pattern: CompiledPattern, corpus: Corpus, output: MatchOutput, view: str | None
) -> Iterator[Iterable[Row] | InputError]:
    absent, total, searched, failed = AbsentLabels(pattern.pattern), 0, False, False
    show = _views()[view or output.format] if view != "count" else None
    wordings: set[tuple[str, ...]] = set()
    for batch in corpus:
        if isinstance(batch, InputError):
            failed = True
            yield batch
            continue
        searched, matches = True, iter(pattern.find(batch.forest))
        if pattern.pattern.unique:
            kept = list(pattern.unique(matches, wordings))
            found, matches = len({(match.tree, match.node) for match in kept}), iter(kept)
        else:
            found = pattern.count(batch.forest)
        absent.see_features(batch.forest)
        if not (total := total + found):
            absent.see_labels(batch.forest)
        yield _rows(matches, batch, show, output) if found and show else ()
        sys.stdout.flush()
    if searched:
        absent.check_features()
    if view == "count" and (searched or not failed):
        yield [Row({"count": total}, str(total))]
    for notice in absent.notices() if searched and not total else ():
        log.warning("%s", notice)


def _rows(found: Iterator[Match], batch: FileBatch, view: "View", output: MatchOutput) -> Iterator[Row]:
    for number, matches in groupby(found, attrgetter("tree")):
        yield from view(_Found(batch.file, int(batch.forest.numbers[number]), batch.forest[number], matches), output)


class _Found(NamedTuple):
    file: str
    number: int  # of the tree in its file, from 0
    tree: Tree
    matches: Iterator[Match]

    @property
    def place(self) -> str:
        """Counted from 1, so that in a file with a tree a line it is the line."""
        return printable(f"{self.file}:{self.number + 1}:")


def _as_json(found: _Found, _: MatchOutput) -> Iterator[Row]:
    text, spans, words = found.tree.text, None, None
    for match in found.matches:
        spans = spans or found.tree.spans(match.on)
        start, end = spans[match.position()]
        words = words or (found.tree.spellings() if match.on == "deps" else None)
        matched = words[match.position()] if words else text[start:end]
        fields = {"tree": found.number, "node": match.node, "names": match.names, "text": matched}
        yield Row({**fields, "sentence": text, "file": found.file}, "")


def _as_sentence(found: _Found, output: MatchOutput) -> Iterator[Row]:
    place, text, spans = found.place, printable(found.tree.text), None
    screen = Screen.of(output.output)
    for match in found.matches:
        spans = spans or found.tree.spans(match.on)
        pieces = _bracketed(text, spans, match)
        if screen.terminal:
            yield Row({}, screen.rendered(Text.assemble((place, "magenta"), " ", *pieces), wrap=True))
        else:  # several times as fast, for the millions of lines that a pipe may take
            yield Row({}, f"{place} {''.join([piece for piece, _ in pieces])}")


def _bracketed(text: str, spans: list[tuple[int, int]], match: Match) -> list[tuple[str, str]]:
    """The sentence in pieces, each with its style. The root and the names are in brackets, which may nest."""
    root, marks = match.position(), match.marks()
    pieces, done = [], 0
    unclosed: list[tuple[int, str, str]] = [(len(text), "", "")]

    def close() -> None:
        nonlocal done
        end, style, bracket = unclosed.pop()
        pieces.extend([(text[done:end], style), (bracket, style)])
        done = max(done, end)

    for node in sorted(marks):
        start, end = spans[node]
        while len(unclosed) > 1 and (unclosed[-1][0] < end or unclosed[-1][0] <= start < end):
            close()
        style = _ROOT if node == root else _NAMED
        # A trace stands nowhere in the text, so its empty brackets need spaces of their own.
        before = " " * (start == end and text[start - 1 : start].isalnum() and done < start)
        after = " " * (start == end and text[max(done, end) :][:1].isalnum())
        pieces += [(text[done:start] + before, unclosed[-1][1]), ("[", style)]
        unclosed.append((end, style, f"]{marks[node]}{after}"))
        done = max(done, start)
    while unclosed:
        close()
    return pieces


def _as_drawing(found: _Found, output: MatchOutput) -> Iterator[Row]:
    for match in found.matches:
        heading = Text.assemble(
            (found.place, "magenta"), " ", *_bracketed(printable(found.tree.text), found.tree.spans(match.on), match)
        )
        marks = {node: note or " ◀" for node, note in match.marks().items()}
        drawing = Text.assemble(heading, "\n", draw_tree(found.tree, match.on, marks), "\n")
        yield Row({}, Screen.of(output.output).rendered(drawing))


def _as_brackets(found: _Found, _: MatchOutput) -> Iterator[Row]:
    for node in dict.fromkeys(match.node if match.on == "tree" else 0 for match in found.matches):
        yield Row({}, found.tree.penn(node))


def _as_conllu(writer: ConlluWriter, found: _Found, _: MatchOutput) -> Iterator[Row]:
    yield Row({}, writer.write(found.tree).removesuffix("\n"))


View = Callable[[_Found, MatchOutput], Iterator[Row]]


def _views() -> dict[str, View]:
    """For one run, since the CoNLL-U writer remembers which columns it has declared."""
    return {
        "text": _as_sentence,
        "tree": _as_drawing,
        "jsonl": _as_json,
        "ptb": _as_brackets,
        "conllu": partial(_as_conllu, ConlluWriter()),
    }
