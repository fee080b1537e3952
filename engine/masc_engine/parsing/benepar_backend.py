"""benepar as a parser: its phrases, over the tokens and beside the dependencies of spaCy's small model."""

import logging
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from masc_dsl.trees.spelling import escape, unescape
from masc_dsl.trees.tree import Tree
from masc_engine.parsing import models
from masc_engine.parsing.models import ModelError
from masc_engine.parsing.protocol import Request
from masc_engine.parsing.spacy_backend import SpacyBackend
from masc_engine.parsing.startup import environment_kept

PUBLISHED_MODEL = "benepar_en3"
MAX_SUBWORDS = 500  # its models have 512 positions, a few of which are not for words
BATCH = 8  # on a CPU, small batches of like length are fastest


@dataclass(frozen=True, slots=True)
class BeneparBackend:
    folder: Path  # of the model, which may not have been fetched yet

    @classmethod
    def find(cls, name: str) -> "BeneparBackend | None":
        if name == "benepar":
            return cls(models.models_folder() / PUBLISHED_MODEL)
        return cls(Path(name).resolve()) if Path(name, "benepar_model.bin").is_file() else None

    @property
    def signature(self) -> str:
        own = PUBLISHED_MODEL if self.folder.name == PUBLISHED_MODEL else models.signature_of_files(self.folder)
        return f"{SpacyBackend.published('sm').signature}+{own}"

    def parse(self, requests: Sequence[Request], entities: bool) -> list[Tree]:
        models.require_extra("benepar", "benepar")
        with environment_kept():
            import_module("benepar")
        if not self.folder.exists():
            _fetch(self.folder)
        return _with_benepar_phrases(self.folder, SpacyBackend.published("sm").parse(requests, entities))


def _with_benepar_phrases(folder: Path, trees: Sequence[Tree]) -> list[Tree]:
    """The trees with benepar's phrases, wherever it can parse the sentence."""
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


def _fetch(folder: Path) -> None:
    import benepar

    with models.downloading(folder, "benepar's server") as scratch:
        try:
            benepar.download(folder.name, download_dir=str(scratch), raise_on_error=True, quiet=True)
        except ValueError as error:
            raise OSError(error) from error
        (scratch / "models" / folder.name).rename(folder)


@cache
def _load(folder: Path) -> Any:
    import benepar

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
    import benepar

    return benepar.InputSentence(
        words=[_legible(unescape(word.text)) for word in tree.words],
        space_after=[bool(gap) for gap in tree.gaps()[:-1]] + [False],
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
