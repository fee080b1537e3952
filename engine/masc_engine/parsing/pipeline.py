"""Tags, lemmas, dependencies and entities from a spaCy pipeline."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from masc_dsl.trees.tree import Word


@cache
def _load(folder: Path, entities: bool) -> Language:
    return spacy.load(folder, exclude=["senter"] if entities else ["senter", "ner"])


def analyse(folder: Path, texts: Sequence[str], entities: bool, pretokenized: bool) -> list[tuple[Word, ...]]:
    nlp = _load(folder, entities)
    docs = []
    for text in texts:
        spaced = " ".join(text.split())
        doc = Doc(nlp.vocab, words=text.split()) if pretokenized else nlp.make_doc(spaced)
        for token in doc:
            token.is_sent_start = token.i == 0
        docs.append(doc)
    return [_words(text, doc) for text, doc in zip(texts, nlp.pipe(docs), strict=True)]


def _words(text: str, doc: Doc) -> tuple[Word, ...]:
    words, end = [], 0
    for t in doc:
        start = text.index(t.text, end)
        end = start + len(t)
        head = -1 if t.head.i == t.i else t.head.i
        words.append(Word(t.text, start, end, t.lemma_, t.tag_, t.pos_, str(t.morph), t.ent_type_, head, t.dep_))
    return tuple(words)
