"""Tags, lemmas, dependencies and entities from a spaCy pipeline."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import NumpyOps
from threadpoolctl import ThreadpoolController

from masc_dsl.trees.spelling import natural_gaps, unescape
from masc_dsl.trees.tree import Word
from masc_engine.parsing import morphology
from masc_engine.parsing.models import ModelError
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.protocol import Request

BATCH_CHARACTERS = 12_000  # larger batches are no faster, and take more memory
LASTING_WORDS = 10_000  # spaCy keeps the first words that it meets, most of them common; later ones last for a batch
SPACING_TAGS = {"``": "``", "''": "''", "-": "HYPH"}
LONE_UNDERSCORE = re.compile(r"(?<!\S)_(?!\S)")
BLANK_TOKENIZER = "masc_engine.BlankTokenizer.v1"
INNER_HYPHEN = re.compile(r"(?<=[A-Za-z0-9])(-)(?=[A-Za-z])")


class Pipeline:
    def __init__(self, folder: Path, is_published: bool, with_entities: bool) -> None:
        """`Morphology` knows the rules of spaCy's published pipelines; any other runs its own components."""
        self._folder = folder
        self._nlp = _load(folder, is_published, with_entities)
        self._morphology = morphology.Morphology(self._nlp) if is_published else None
        self._threads = ThreadpoolController()

    def analyse(self, requests: Sequence[Request], entities: bool) -> list[tuple[Word, ...]]:
        analysed: list[tuple[Word, ...]] = []
        skipped = [*(morphology.COMPONENTS if self._morphology else ()), *(() if entities else ["ner"])]
        # On matrices this small, more threads only get in each other's way.
        with self._threads.limit(limits=1, user_api="blas"):
            for batch in _batches(requests):
                with self._nlp.memory_zone() if len(self._nlp.vocab) > LASTING_WORDS else nullcontext():
                    docs = self._nlp.pipe(list(map(self._doc, batch)), batch_size=len(batch), disable=skipped)
                    analysed += map(self._words, batch, docs)
        return analysed

    def _doc(self, request: Request) -> Doc:
        if request.tokens:
            # The networks learned from ordinary text, and do better on tokens that are spelt, spaced and split like it.
            given = [unescape(_legible(token)) for token in request.tokens]
            gaps = list(natural_gaps(given, request.tags or [SPACING_TAGS.get(t, "") for t in request.tokens]))
            parts = list(map(INNER_HYPHEN.split, given))
            spaces = [[False] * (len(own) - 1) + [bool(gap)] for own, gap in zip(parts, [*gaps[1:], ""], strict=True)]
            doc = Doc(self._nlp.vocab, list(chain(*parts)), list(chain(*spaces)))
        else:
            doc = self._nlp.make_doc(" ".join(_legible(request.text).split()))
            if "``" in request.text:
                _join_backticks(doc)
        starts = np.full(len(doc), -1)
        starts[0] = 1
        return doc.from_array(["SENT_START"], cast(Any, starts.astype(np.uint64)))

    def _words(self, request: Request, doc: Doc) -> tuple[Word, ...]:
        if not doc.has_annotation("DEP") or not doc.has_annotation("TAG"):
            raise ModelError(f"{self._folder}: this pipeline lacks a tagger or a parser; give one that has both")
        if request.tokens and len(doc) > len(request.tokens):
            _rejoin(doc, request.tokens)
        columns = doc.to_array(["ORTH", "TAG", "DEP", "ENT_TYPE", "HEAD"]).T
        spell = cast(Callable[[int], str], self._nlp.vocab.strings.__getitem__)
        seen, tags, deps, ents = (list(map(spell, column)) for column in columns[:4].tolist())
        if request.tags:
            tags = [given or tag for given, tag in zip(request.tags, tags, strict=True)]
        if self._morphology:
            analyses = self._morphology.analyse(list(zip(seen, tags, deps, strict=True)))
        else:
            analyses = [(token.lemma_, token.pos_, str(token.morph)) for token in doc]
        steps = columns[4].astype(np.int64).tolist()
        root = steps.index(0)
        text = request.text if request.tokens else _legible(request.text)
        words, end = [], 0
        for index, (token, step, (lemma, pos, morph)) in enumerate(
            zip(request.tokens or seen, steps, analyses, strict=True)
        ):
            start = text.index(token, end)
            end = start + len(token)
            head, dep = (index + step, deps[index]) if step else (-1, "ROOT") if index == root else (root, "dep")
            words.append(
                Word(request.text[start:end], start, end, lemma, tags[index], pos, morph, ents[index], head, dep)
            )
        return tuple(words)


_loaded = cache(Pipeline)


def load_pipeline(folder: Path, entities: bool, is_published: bool) -> Pipeline:
    """A published pipeline serves with entities and without: its recognizer costs far less than a second load."""
    return _loaded(folder, is_published, entities or is_published)


def _blank_tokenizer() -> Callable[[Language], Tokenizer]:
    """A published pipeline stores all its tokenizer's rules, so those of the language need not be built first."""
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register(BLANK_TOKENIZER, func=_blank_tokenizer)


def _load(folder: Path, is_published: bool, entities: bool) -> Language:
    config = {"nlp": {"tokenizer": {"@tokenizers": BLANK_TOKENIZER}}} if is_published else {}
    try:
        nlp = spacy.load(folder, exclude=["senter"] if entities else ["senter", "ner"], config=config)
    except Exception as error:  # what spaCy raises depends on which of the model's files is damaged
        raise ModelError.unloadable(folder, error) from error
    if "obj" in nlp.pipe_labels.get("parser", ()):
        raise ModelError(f"{folder}: this pipeline gives UD labels; give one with those of spaCy's English models")
    if entities and not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        notice_once(f"{folder}: this pipeline finds no entities, so no test of `ent` will hold")
    operations = NumpyOps(use_blis=False)  # NumPy's own BLAS is twice as fast as the one that spaCy brings
    for _, component in nlp.pipeline:
        for layer in component.model.walk() if getattr(component, "model", None) else ():  # type: ignore[attr-defined]
            layer.ops = operations
    return nlp


def _join_backticks(doc: Doc) -> None:
    """spaCy's tokenizer makes two marks of the quote that a newswire opens with."""
    with doc.retokenize() as retokenizer:
        for found in re.finditer("``", doc.text):
            if (quote := doc.char_span(*found.span())) and len(quote) == 2:
                retokenizer.merge(quote, {"NORM": '"'})


def _rejoin(doc: Doc, tokens: Sequence[str]) -> None:
    """Each token that was split at its hyphens takes the role of its head part."""
    with doc.retokenize() as retokenizer:
        end = 0
        for token in tokens:
            start, end = end, end + len(INNER_HYPHEN.split(unescape(token)))
            if end - start > 1:
                retokenizer.merge(doc[start:end], {"TAG": "JJ"} if doc[start:end].root.dep_ == "amod" else {})


def _legible(text: str) -> str:
    """As long as the text, with a dash for a newswire's "_", and "?" for a lone surrogate, which spaCy cannot store."""
    text = LONE_UNDERSCORE.sub("—", text) if "_" in text else text
    return text if text.isascii() else text.encode(errors="replace").decode()


def _batches(requests: Sequence[Request]) -> Iterator[Sequence[Request]]:
    start = size = 0
    for end, request in enumerate(requests, 1):
        size += len(request.text)
        if size >= BATCH_CHARACTERS or end == len(requests):
            yield requests[start:end]
            start, size = end, 0
