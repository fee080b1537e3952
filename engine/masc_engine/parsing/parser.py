"""The one way in which sentences become trees."""

from collections.abc import Sequence
from dataclasses import dataclass

from masc_dsl.trees.tree import Tree
from masc_engine.parsing import models, projection
from masc_engine.parsing.cache import ParseCache


@dataclass(frozen=True, slots=True)
class Parser:
    """A choice of parser. Its model is loaded when the cache first lacks a sentence, and kept for the process."""

    name: str = "sm"
    cache: bool = True

    def parse(self, texts: Sequence[str], entities: bool = False, pretokenized: bool = False) -> list[Tree]:
        """One tree for each text, which is taken to be one sentence."""
        store = ParseCache(f"{models.locate(self.name).name} {projection.VERSION} {entities} {pretokenized}")
        distinct = dict.fromkeys(texts)
        trees = store.read(distinct) if self.cache else {}
        if missing := [text for text in distinct if text not in trees]:
            from masc_engine.parsing.pipeline import analyse

            analysed = analyse(models.obtain(self.name), missing, entities, pretokenized)
            parsed = [
                Tree(text, words, *projection.project(words), "spacy")
                for text, words in zip(missing, analysed, strict=True)
            ]
            trees.update(zip(missing, parsed, strict=True))
            if self.cache:
                store.write(parsed)
        return [trees[text] for text in texts]
