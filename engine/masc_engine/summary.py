"""Summarize a cluster of documents."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Cluster, Document, Query, Sentence
from masc_engine.selection.choices import Choice
from masc_engine.selection.features import Feature
from masc_engine.selection.masc_options import MascOptions
from masc_engine.selection.methods import load_method
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import DEFAULT_WORDS, Settings
from masc_engine.selection.topic import Topic

log = logging.getLogger("masc")


@dataclass(frozen=True, slots=True)
class Summary:
    sentences: tuple[Choice, ...]
    cluster: Cluster = field(repr=False)
    words: int  # the limit
    signature: str

    @property
    def text(self) -> str:
        """A sentence a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    def fields(self) -> dict[str, object]:
        """As a row of JSON Lines."""
        sentences = [
            {
                "text": each.text,
                "rules": each.rules,
                "sources": [{"document": name, "spans": spans} for name, spans in each.sources.items()],
                "added": each.added,
            }
            for each in self.sentences
        ]
        return {"id": self.cluster.id, "summary": self.text, "sentences": sentences, "signature": self.signature}

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from masc_engine.reports.pages import notebook_html

        return notebook_html(self)


class Summarizer:
    """Loads the parser, the rules and the weights once, for any number of clusters."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.method = load_method(settings)
        self.signature = self._signature()
        if idle := self._idle_options():
            log.warning("the method %s makes no use of %s", settings.method, " or ".join(idle))

    def summarize(self, cluster: Cluster) -> Summary:
        pool = self.pool(cluster)
        choices = self.method.select(pool)
        if len(pool) and not choices:
            log.warning("%s: no sentence fits in %d words; allow more with --words", cluster.id, pool.topic.words)
        return Summary(tuple(self.method.arrange(pool, choices)), cluster, pool.topic.words, self.signature)

    def pool(self, cluster: Cluster) -> Pool:
        """Everything before selection, which training and tuning share."""
        topic = self._topic(cluster)
        shortlist = self.method.shortlist(topic)
        trees = self._parse(shortlist)
        return self.method.candidates(topic, shortlist, trees)

    def _idle_options(self) -> list[str]:
        settings, method = self.settings, self.method
        idle = {
            "--weights": settings.weights and not method.weights_text,
            "--rules": settings.rules and not method.rules,
            "--compressor": settings.compressor != "trimmer" and not method.rules,
            "the options of --method masc": settings.masc != MascOptions() and settings.method != "masc",
        }
        return [option for option, is_idle in idle.items() if is_idle]

    def _signature(self) -> str:
        """All that a result depends on besides its input."""
        parts = {"version": version("masc-dsl"), "method": self.settings.method}
        if rules := "".join(each.digest for each in self.method.rule_sets):
            parts |= {"parser": self.method.parser.signature, "compressor": self.settings.compressor}
            parts["rules"] = _hash(rules)
        if weights := self.method.weights_text:
            parts["weights"] = _hash(weights)
        if self.settings.features:
            parts["features"] = ",".join(f"{each.name}={each.weight:g}" for each in self.settings.features)
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    def _topic(self, cluster: Cluster) -> Topic:
        topic = Topic.of(cluster, self.settings.words or cluster.words or DEFAULT_WORDS)
        if not topic.sentences:
            raise InputError(f"{cluster.id}: there is no sentence to summarize; give at least one document with text")
        if cluster.query and not topic.query:
            log.warning("%s: the query matches nothing in the documents, so the summary is a general one", cluster.id)
        return topic

    def _parse(self, sentences: Sequence[Sentence]) -> Sequence[Tree]:
        if self.method.rules is None:
            return ()
        return self.method.parser.parse([sentence.text for sentence in sentences], entities=self.method.entities)


def summarize(
    documents: Iterable[str | Document] | str,
    query: str | Query | None = None,
    words: int | None = None,
    *,
    already_read: Iterable[str | Document] | str = (),
    method: str = "coverage",
    rules: str | Path | None = None,
    compressor: str = "trimmer",
    weights: str | Path | None = None,
    features: Iterable[Feature] = (),
    parser: str = "sm",
    cache: bool = True,
    masc: MascOptions | None = None,
) -> Summary:
    """Summarize texts in at most `words` words. Plain texts are cited as d1, d2 and so on."""
    path = Path(weights) if weights else None
    settings = Settings(method, words, rules, compressor, path, tuple(features), parser, cache, masc or MascOptions())
    cluster = Cluster(
        "documents",
        as_documents(documents, "d"),
        Query(query) if query and isinstance(query, str) else query or None,
        already_read=as_documents(already_read, "read"),
    )
    return Summarizer(settings).summarize(cluster)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def as_documents(given: Iterable[str | Document] | str, prefix: str) -> tuple[Document, ...]:
    return tuple(
        each if isinstance(each, Document) else Document(f"{prefix}{number}", each)
        for number, each in enumerate([given] if isinstance(given, str) else given, 1)
    )
