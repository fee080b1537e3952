"""The one way in which sentences become trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

from masc_dsl.trees.tree import Scheme, Tree, Word
from masc_engine.parsing import models
from masc_engine.parsing.cache import ParseCache
from masc_engine.parsing.completion import Needs, complete
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.projection import project
from masc_engine.parsing.requests import Request
from masc_engine.parsing.startup import collector_paused, import_spacy

MAX_SENTENCE = 20_000  # characters
MAX_WORD = 500  # spaCy's tokenizer takes time that grows with the square of this


@dataclass(frozen=True, slots=True)
class Parser:
    """A choice of parser. Its model is loaded when the cache first lacks a sentence, and kept for the process."""

    name: str = "sm"
    cache: bool = True
    notices: bool = True  # of what `complete` adds to a user's trees

    @property
    def signature(self) -> str:
        """Differs between any two parsers that may give different trees."""
        return f"{models.choose(self.name).signature}+{_source_digest()}"

    def parse(self, texts: Sequence[str], entities: bool = False, pretokenized: bool = False) -> list[Tree]:
        """A tree for each text, which is taken to be one sentence; `pretokenized`, its tokens lie between spaces."""
        return self._trees([Request(text, tuple(text.split()) if pretokenized else ()) for text in texts], entities)

    def complete(
        self,
        trees: Sequence[Tree],
        phrases: bool = False,
        scheme: Scheme | None = None,
        entities: bool = False,
        lemmas: bool = False,
    ) -> list[Tree]:
        """The trees as given, with whatever they lack of the rest added over the same words.

        `scheme` asks for dependencies with those labels, and `lemmas` for lemmas, both kinds of tag and features.
        """
        return complete(trees, Needs(phrases, scheme, entities, lemmas), self._trees, self.notices)

    def _trees(self, requests: Sequence[Request], entities: bool) -> list[Tree]:
        store = ParseCache(f"{self.signature} {entities}")
        trees = {request: _flat(request) for request in requests if not _is_parsable(request.text)}
        wanted = [request for request in dict.fromkeys(requests) if request not in trees]
        if wanted and self.cache:
            with collector_paused():
                trees |= store.read(wanted)
        if missing := [request for request in wanted if request not in trees]:
            parsed = dict(zip(missing, self._parse_anew(missing, entities), strict=True))
            if self.cache:
                store.write(parsed)
            trees |= parsed
        return [trees[request] for request in requests]

    def _parse_anew(self, requests: Sequence[Request], entities: bool) -> list[Tree]:
        choice = models.choose(self.name)
        choice.obtain()
        with collector_paused():
            import_spacy(with_torch=choice.may_use_torch)
            from masc_engine.parsing.pipeline import load_pipeline

            pipeline = load_pipeline(choice.pipeline, entities)
        analysed = pipeline.analyse(requests)
        trees = [
            Tree(request.text, words, *project(words), "spacy")
            for request, words in zip(requests, analysed, strict=True)
        ]
        if choice.benepar:
            from masc_engine.parsing.charts import with_benepar_phrases

            return with_benepar_phrases(choice.benepar, trees)
        return trees


@cache
def _source_digest() -> str:
    """The version of the code that decides what a tree looks like."""
    here = Path(__file__).parent
    files = [here / "pipeline.py", here / "morphology.py", here / "charts.py", *sorted(here.glob("projection/*.py"))]
    return f"{crc32(''.join(file.read_text('utf-8') for file in files).encode()):08x}"


def _is_parsable(text: str) -> bool:
    if len(text) <= MAX_WORD:
        return bool(text.strip())
    longest = max(map(len, text.split()), default=0)
    if longest and (len(text) > MAX_SENTENCE or longest > MAX_WORD):
        notice_once(f"a sentence of over {MAX_SENTENCE:,} characters, or with {MAX_WORD} in one word, is not parsed")
        return False
    return longest > 0


def _flat(request: Request) -> Tree:
    """The words side by side, where no rule finds anything to cut."""
    words, end = list[Word](), 0
    for token in request.tokens or request.text.split():
        start = request.text.index(token, end)
        end = start + len(token)
        head, dep = (0, "dep") if words else (-1, "ROOT")
        words.append(Word(token, start, end, token, "XX", "X", head=head, dep=dep))
    return Tree(request.text, tuple(words), *project(words), "spacy")
