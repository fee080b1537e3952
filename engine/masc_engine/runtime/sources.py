"""Sentences to run rules on: text that is yet to be parsed, or the user's own trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.treebank import stream_treebank, treebank_format
from masc_engine.corpus.arguments import one_text
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.inputs import Input, in_turn, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.rows import SentenceRow, sentences_in
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.rulebook import needs


@dataclass(frozen=True, slots=True)
class InputSentence:
    id: str
    sentence: Sentence
    tree: Tree | None = None
    compressions: tuple[str, ...] = ()  # that people made of it

    @classmethod
    def of(cls, given: object, name: str = "1") -> "InputSentence":
        """From a text or a tree."""
        given = one_text(given, Tree)
        if isinstance(given, str):
            return cls(name, Sentence.alone(given, name))
        return cls(name, Sentence.alone(given.text, name), given)


def read_sources(paths: Iterable[str | Path], column: str | None = None, cache: bool = False) -> Items[InputSentence]:
    inputs = list_inputs(paths, column)
    return Items(lambda: in_turn(inputs, lambda each: _sources(each, cache)))


def _sources(each: Input, cache: bool) -> Iterator[tuple[InputSentence | InputError, float]]:
    if not each.tree and treebank_format(each.path):
        return ((source, 0.0) for source in _read_trees(each.path, cache))
    rows = each.converted(sentences_in)
    return ((row if isinstance(row, InputError) else _with_gold(row), share) for row, share in rows)


def _with_gold(row: SentenceRow) -> InputSentence:
    """`compressions` is a list, or in a spreadsheet one text."""
    given = row.fields.get("compressions") or row.fields.get("compression")
    texts = given if isinstance(given, list) else [given]
    return InputSentence(row.id, row.sentence, None, tuple(each for each in texts if each and isinstance(each, str)))


def _read_trees(file: Path, cache: bool) -> Iterator[InputSentence | InputError]:
    faults: list[InputError] = []
    for forest in stream_treebank(file, faults.append, cache):
        for name, number, tree in zip(forest.ids, forest.numbers.tolist(), forest, strict=True):
            yield InputSentence.of(tree, name or f"{file.name}:{number + 1}")
    yield from faults


def trees_of(sources: Sequence[InputSentence], rules: RuleSet, parser: Parser) -> list[Tree]:
    texts = [source.sentence.text for source in sources if source.tree is None]
    parsed = iter(parser.under(rules).parse(texts, entities="ent" in needs(rules)) if texts else ())
    return [source.tree or next(parsed) for source in sources]


def is_tree(text: str) -> bool:
    """A sentence may open with a bracket too, but it does not end in a pair of them or hold a word in each."""
    return text.startswith("(") and text.rstrip().endswith(")") and (text.count("(") > 1 or len(text.split()) == 2)
