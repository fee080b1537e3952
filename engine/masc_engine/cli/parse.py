"""`masc-dsl parse`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from masc_dsl.errors import InputError, MascError
from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.conllu_writing import ConlluWriter
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import Scheme, Tree
from masc_engine.cli.options import Column, Destination, Input, Parsing, Running
from masc_engine.cli.output import Row, run
from masc_engine.corpus.files import open_source
from masc_engine.corpus.inputs import Input as InputFile
from masc_engine.corpus.inputs import in_turn, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import NothingToReadError
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.sources import InputSentence, is_tree, read_sources


@Parameter(name="*")
@dataclass(frozen=True)
class TreeOutput(Destination):
    format: Literal["text", "ptb", "conllu", "jsonl"] = "text"
    "Drawings, Penn brackets a tree a line, CoNLL-U, or JSON Lines."


@dataclass(frozen=True)
class _Trees:
    """Text is parsed. A tree that the user gave gets what it lacks for the output, and keeps the rest."""

    parser: Parser
    pretokenized: bool
    entities: bool
    phrases: bool
    dependencies: bool

    def __call__(self, sources: Sequence[InputSentence]) -> list[Tree]:
        texts = [source.sentence.text for source in sources if source.tree is None]
        parsed = iter(self.parser.parse(texts, self.entities, self.pretokenized))
        given = [source.tree for source in sources if source.tree]
        completed = iter(self._completed(given))
        return [next(completed if source.tree else parsed) for source in sources]

    def _completed(self, trees: list[Tree]) -> list[Tree]:
        """A tree keeps its own label scheme. One that has no dependencies takes that of its neighbours."""
        default: Scheme = "ud" if any(tree.scheme == "ud" for tree in trees) else "spacy"
        completed = []
        for scheme, alike in groupby(trees, lambda tree: tree.scheme or default):
            wanted = scheme if self.dependencies else None
            completed += self.parser.complete(list(alike), self.phrases, wanted, self.entities)
        return completed


def parse(
    *inputs: Input,
    sentence: Annotated[str | None, Parameter(alias="-s", allow_leading_hyphen=True)] = None,
    pretokenized: bool = False,
    deps: bool = False,
    entities: bool = False,
    rules: str | None = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: TreeOutput = TreeOutput(),
) -> int:
    """Show the trees that patterns see, for text files, JSON Lines or treebanks.

    Example:

        masc-dsl parse -s "The bridge, which opened in 1937, carries six lanes." --deps

    Parameters
    ----------
    sentence
        One sentence, or one bracketed tree, in place of files.
    pretokenized
        Read a sentence a line, with its tokens between spaces.
    deps
        Draw the dependencies in place of the phrases.
    entities
        Find named entities too, which takes longer.
    rules
        A .trim file, whose `correct` rules then mend the parses.
    """
    if sentence is not None and (inputs or not sentence.strip()):
        raise MascError('give either input files or -s "A sentence."')
    form = output.format
    if deps and form == "ptb":
        raise MascError("brackets cannot hold dependencies; for those, give --format conllu")
    phrases = form in ("ptb", "jsonl") or (form == "text" and not deps)
    parser = parsing.chosen().under(load_rules(rules)) if rules else parsing.chosen()
    job = _Trees(parser, pretokenized, entities, phrases, not phrases or form == "jsonl")
    conllu = ConlluWriter()

    def render(source: InputSentence, tree: Tree) -> Row:
        if form == "jsonl":
            words = [word._asdict() | {"text": text} for word, text in zip(tree.words, tree.spellings(), strict=True)]
            return Row({"id": source.id, "text": tree.text, "tree": tree.penn(), "words": words}, "")
        if form == "text":
            return Row({}, _drawing(tree, deps, output.output))
        return Row({}, tree.penn() if form == "ptb" else conllu.write(tree).removesuffix("\n"))

    if sentence:
        given = Tree.from_penn(sentence) if is_tree(sentence) and not pretokenized else sentence
        return run(job, [InputSentence.of(given)], render, output, running)
    sources = Items(lambda: in_turn(list_inputs(inputs), _lines)) if pretokenized else read_sources(inputs, column)
    return run(job, sources, render, output, running, batch=256)


def _lines(each: InputFile) -> Iterator[tuple[InputSentence | InputError, float]]:
    try:
        with open_source(each.path) as file:
            lines = (
                InputSentence.of(line, f"{file.short_name}:{number}") for number, line in enumerate(file.lines(), 1)
            )
            line = None
            for line in (line for line in lines if line.sentence.text):
                yield line, min(file.bytes_read() / max(each.size, 1), 1.0)
            if line is None:
                raise NothingToReadError(f"{file.name}: the file is empty")
    except InputError as fault:
        yield fault, 1.0


def _drawing(tree: Tree, deps: bool, file: Path | None) -> str:
    from rich.text import Text

    from masc_engine.cli.drawing import draw_tree
    from masc_engine.cli.screen import Screen

    sentence = Text(printable(tree.text), "bold")
    return Screen.of(file).rendered(Text.assemble(sentence, "\n", draw_tree(tree, "deps" if deps else "tree"), "\n"))
