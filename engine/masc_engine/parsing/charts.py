"""Phrases from benepar, a chart parser, over spaCy's tokens."""

import logging
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import benepar

from masc_dsl.trees.spelling import escape, unescape
from masc_dsl.trees.tree import Tree
from masc_engine.parsing.models import ModelError

MAX_SUBWORDS = 500  # its models have 512 positions, a few of which are not for words
BATCH = 8  # on a CPU, small batches of like length are fastest


def with_benepar_phrases(folder: Path, trees: Sequence[Tree]) -> list[Tree]:
    """The trees with benepar's phrases in place of the projected ones, wherever it can parse the sentence."""
    parser = _load(folder)
    sentences = {number: _sentence(tree) for number, tree in enumerate(trees)}
    fitting = [number for number, sentence in sentences.items() if _fits(parser, sentence)]
    fitting.sort(key=lambda number: len(trees[number].words))
    finished = list(trees)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # torch-struct's, at each batch
        for number, parsed in zip(fitting, parser.parse_sents(sentences[number] for number in fitting), strict=True):
            phrases = Tree.from_nltk(parsed)
            finished[number] = replace(trees[number], labels=("ROOT", *phrases.labels[1:]), parents=phrases.parents)
    for number in sorted(sentences.keys() - fitting):
        opening = " ".join(trees[number].text.split())[:40]
        logging.getLogger("masc").warning('"%s...": too long for benepar, so its phrases are projected', opening)
    return finished


def fetch_published(name: str, scratch: Path) -> Path:
    """The folder, within `scratch`, of one of benepar's own models."""
    try:
        benepar.download(name, download_dir=str(scratch), raise_on_error=True, quiet=True)
    except ValueError as error:
        raise OSError(error) from error
    return scratch / "models" / name


@cache
def _load(folder: Path) -> Any:
    try:
        parser = benepar.Parser(str(folder), batch_size=BATCH, language_code="en")
    except Exception as error:  # what is raised depends on which of the model's files is damaged
        raise ModelError.unloadable(folder, error) from error
    if tokenizer := _subword_tokenizer(parser):
        tokenizer.deprecation_warnings["Asking-to-pad-a-fast-tokenizer"] = True  # advice meant for benepar's authors
    return parser


def _subword_tokenizer(parser: Any) -> Any:
    """None for a model that reads characters."""
    return getattr(parser._parser.retokenizer, "tokenizer", None)


def _sentence(tree: Tree) -> Any:
    return benepar.InputSentence(
        words=[_legible(unescape(word.text)) for word in tree.words],
        tags=[word.tag for word in tree.words],
        escaped_words=[escape(word.text) for word in tree.words],
    )


def _legible(word: str) -> str:
    """benepar fails on a word that its subword tokenizer drops."""
    return "".join(letter for letter in word if letter.isprintable() and letter not in " \ufffd") or "?"


def _fits(parser: Any, sentence: Any) -> bool:
    chart = parser._parser
    positions = chart.config["hparams"]["encoder_max_len"] if chart.encoder else MAX_SUBWORDS
    if len(sentence.words) > min(positions - 2, MAX_SUBWORDS):
        return False
    tokenizer = _subword_tokenizer(parser)
    return tokenizer is None or len(tokenizer.tokenize(" ".join(sentence.words), verbose=False)) <= MAX_SUBWORDS
