"""The one way in which sentences become trees.

A sentence is put into plain spelling, and looked up in the cache or else parsed by a backend. `correct` rules mend
its dependencies, and phrases are projected from those. Its tree is then laid over the source again: for "IT DIDN´T",
`Tree.text` and the offsets are the source's, and the words are "It did n't".
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from zlib import crc32

from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Scheme, Tree, Word
from masc_engine.parsing.benepar_backend import BeneparBackend
from masc_engine.parsing.cache import ParseCache
from masc_engine.parsing.completion import Needs, complete
from masc_engine.parsing.corrections import Corrections
from masc_engine.parsing.models import ModelError
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.projection import projected_tree
from masc_engine.parsing.protocol import Backend, Request
from masc_engine.parsing.spacy_backend import SpacyBackend
from masc_engine.parsing.startup import collector_paused
from masc_engine.text.spelling import respell, respell_tokens

MAX_SENTENCE = 20_000  # characters
MAX_WORD = 500  # spaCy's tokenizer takes time that grows with the square of this

# Each kind of parser: the names that it answers to, as a user is told them, and what finds it by such a name.
BACKENDS: dict[str, Callable[[str], Backend | None]] = {
    "sm, md, trf, a spaCy pipeline's name or folder": SpacyBackend.find,
    "benepar, a benepar model's folder": BeneparBackend.find,
}


@dataclass(frozen=True, slots=True)
class Parser:
    """A choice of parser. Its model is loaded when the cache first lacks a sentence, and kept for the process."""

    name: str = "sm"
    cache: bool = True
    notices: bool = True  # of what `complete` adds to a user's trees
    corrections: Corrections = field(default_factory=Corrections)

    @property
    def signature(self) -> str:
        """Differs between any two parsers that may give different trees."""
        return "+".join(filter(None, [self._cache_signature, self.corrections.digest]))

    @property
    def _cache_signature(self) -> str:
        return f"{find_backend(self.name).signature}+{_source_digest()}+{self.corrections.shipped_signature}"

    def under(self, rules: RuleSet) -> "Parser":
        """This parser with the `correct` rules of a rule set, and without the shipped ones that it leaves out."""
        return replace(self, corrections=Corrections.of(rules))

    def before(self, rule: Rule) -> "Parser":
        """One whose trees are as one of its own `correct` rules finds them."""
        return replace(self, corrections=self.corrections.before(rule))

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
        trees = {request: _flat(request) for request in requests if not _is_parsable(request.text)}
        plain = {request: _in_plain_spelling(request) for request in requests if request not in trees}
        entities = entities or self.corrections.needs_entities
        parsed = self._cached_or_parsed(list(dict.fromkeys(plain.values())), entities)
        parsed = dict(zip(parsed, self.corrections.apply_own(list(parsed.values())), strict=True))
        trees |= {source: _over_source(parsed[request], source) for source, request in plain.items()}
        return [trees[request] for request in requests]

    def _cached_or_parsed(self, requests: Sequence[Request], entities: bool) -> dict[Request, Tree]:
        store = ParseCache(f"{self._cache_signature} {entities}")
        with collector_paused():
            trees = store.read(requests) if requests and self.cache else {}
        if missing := [request for request in requests if request not in trees]:
            corrected = self.corrections.apply_shipped(find_backend(self.name).parse(missing, entities))
            parsed = dict(zip(missing, corrected, strict=True))
            if self.cache:
                store.write(parsed)
            trees |= parsed
        return trees


def find_backend(name: str) -> Backend:
    for find in BACKENDS.values():
        if backend := find(name):
            return backend
    raise ModelError(f"{name}: no such parser; give {', or '.join(BACKENDS)}")


@cache
def _source_digest() -> str:
    """The version of the code that decides what a tree looks like."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return f"{crc32(''.join(file.read_text('utf-8') for file in files).encode()):08x}"


def _in_plain_spelling(request: Request) -> Request:
    if request.tokens:
        tokens = respell_tokens(request.tokens)
        return request if tokens == request.tokens else Request(" ".join(tokens), tokens, request.tags)
    text = respell(request.text).text
    return Request(text) if text.strip() else request


def _over_source(tree: Tree, source: Request) -> Tree:
    """The tree of the plain sentence, with the source's text and offsets."""
    if tree.text == source.text:
        return tree
    if source.tokens:
        spans = list(_token_spans(source))
    else:
        respelling = respell(source.text)
        spans = [respelling.source_span(word.start, word.end) for word in tree.words]
    words = (word._replace(start=start, end=end) for word, (start, end) in zip(tree.words, spans, strict=True))
    return replace(tree, text=source.text, words=tuple(words))


def _token_spans(request: Request) -> Iterator[tuple[int, int]]:
    end = 0
    for token in request.tokens or request.text.split():
        start = request.text.index(token, end)
        end = start + len(token)
        yield start, end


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
    words = list[Word]()
    for start, end in _token_spans(request):
        token = request.text[start:end]
        head, dep = (0, "dep") if words else (-1, "ROOT")
        words.append(Word(token, start, end, token, "XX", "X", head=head, dep=dep))
    return projected_tree(request.text, words)
