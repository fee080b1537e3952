"""Sentences with their compressions, from which the compressors learn."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import Record
from masc_engine.parsing.parser import Parser

CompressionExample = tuple[Tree, str]  # a parsed sentence, and a person's compression of it


def read_compressions(path: Path, parser: Parser) -> list[CompressionExample]:
    """The tree of each sentence, once for each of its compressions."""

    def pairs(record: Record, _: Input) -> Iterator[tuple[str, str]]:
        sentence = " ".join(record.string("sentence").split())
        return ((sentence, compression) for compression in record.strings("compressions"))

    examples = list(Items(lambda: convert(list_inputs([path]), pairs)).strict())
    if not any(len(compression.split()) < len(sentence.split()) for sentence, compression in examples):
        raise InputError(f"{path}: no compression is shorter than its sentence, so there is nothing to learn from")
    sentences, compressions = zip(*examples, strict=True)
    return list(zip(parser.parse(sentences), compressions, strict=True))


def kept_words(tree: Tree, compression: str) -> list[bool]:
    """Which of the sentence's words the compression kept."""
    source = list(re.finditer(r"\w+", tree.text))
    given, kept = [word[0].lower() for word in source], re.findall(r"\w+", compression.lower())
    letters = [False] * len(tree.text)
    for first, _, count in SequenceMatcher(None, given, kept, autojunk=False).get_matching_blocks():
        for word in source[first : first + count]:
            letters[word.start() : word.end()] = [True] * len(word[0])
    return [any(letters[word.start : word.end]) for word in tree.words]
