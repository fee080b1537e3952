"""The spaCy pipeline component `masc_compress`, which puts compressions on each sentence.

spaCy imports this module whenever it builds any pipeline, so the engine is imported late.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

if TYPE_CHECKING:
    from masc_dsl.trees.tree import Tree
    from masc_engine.compression.compressing import Compressing

_SENTENCES_AT_ONCE = 256

Span.set_extension("compression", default=None, force=True)
Span.set_extension("compressions", default=None, force=True)


class SentenceCompressor:
    """Sets `sentence._.compression`, the best, and `sentence._.compressions`, the candidates, best first."""

    def __init__(self, compressing: "Compressing") -> None:
        self._compressing = compressing

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            sentences = [sentence for doc in batch for sentence in doc.sents]
            for sentence in sentences:
                sentence._.compression, sentence._.compressions = "", []
            for some in minibatch((each for each in sentences if each.text.strip()), _SENTENCES_AT_ONCE):
                compressions = self._compressing([_tree_of(sentence) or sentence.text for sentence in some])
                for sentence, compression in zip(some, compressions, strict=True):
                    sentence._.compression, sentence._.compressions = compression.text, compression.candidates
            yield from batch


@Language.factory(
    "masc_compress",
    default_config={"rules": None, "ratio": None, "candidates": 1, "compressor": "trimmer", "parser": "sm"},
    assigns=["span._.compression", "span._.compressions"],
    requires=["doc.sents"],
)
def make_compressor(
    nlp: Language, name: str, rules: str | None, ratio: float | None, candidates: int, compressor: str, parser: str
) -> SentenceCompressor:
    from masc_engine.compression.compressing import Compressing
    from masc_engine.parsing.parser import Parser

    return SentenceCompressor(Compressing.load(rules, ratio, candidates, compressor, Parser(parser)))


def _tree_of(sentence: Span) -> "Tree | None":
    """The pipeline's own analysis, if it is whole and has the labels that the rules are written for."""
    from masc_dsl.trees.tree import Word
    from masc_engine.parsing.projection import projected_tree
    from masc_engine.text.spelling import respell

    if respell(sentence.text).text != sentence.text:
        return None  # capitals or odd characters have misled its parser
    tokens = [token for token in sentence if not token.is_space]
    number = {token.i: at for at, token in enumerate(tokens)}
    is_whole = all(token.tag and token.lemma and token.dep and token.head.i in number for token in tokens)
    if not is_whole or len(tokens) < len(sentence) - sentence[0].is_space - sentence[-1].is_space:
        return None  # white space within a sentence misleads a parser
    if any(token.dep_ in ("root", "obj", "obl") or ":" in token.dep_ for token in tokens):
        return None
    offset = tokens[0].idx
    words = tuple(
        Word(
            token.text,
            token.idx - offset,
            token.idx - offset + len(token),
            token.lemma_,
            token.tag_,
            token.pos_,
            str(token.morph),
            token.ent_type_,
            -1 if token.head == token else number[token.head.i],
            token.dep_,
        )
        for token in tokens
    )
    return projected_tree(sentence.text.strip(), words)
