"""Summarize a cluster of documents."""

import hashlib
import logging
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from masc_dsl.errors import InputError, MascError
from masc_engine.corpus.arguments import as_documents, one_text
from masc_engine.corpus.documents import Cluster, Document, Query
from masc_engine.corpus.topic import Topic
from masc_engine.display import Displayable
from masc_engine.selection.choices import Choice
from masc_engine.selection.features import Feature
from masc_engine.selection.methods import Method
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import DEFAULT_WORDS, MascOptions, Settings
from masc_engine.selection.story.support import with_support

# Named, not imported, so that a run loads only the method that it uses.
METHODS = {
    "coverage": "masc_engine.selection.coverage.method:Coverage",
    "masc": "masc_engine.selection.masc:Masc",
    "fusion": "masc_engine.selection.multigen:MultiGen",
    "lead": "masc_engine.selection.baselines:Lead",
    "mmr": "masc_engine.selection.baselines:MarginalRelevance",
    "centroid": "masc_engine.selection.baselines:Centroid",
}

_SENTENCE_WORDS = 28  # the room for each sentence, where only their number is given
_SENTENCES_AT_ONCE = 7_000  # of the clusters that are pooled together; some eight of 25 news stories

log = logging.getLogger("masc")


@dataclass(frozen=True, slots=True)
class Summary(Displayable):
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
                "date": each.date and each.date.isoformat(),
                "event": each.event and each.event.isoformat(),
                "support": each.support,
            }
            for each in self.sentences
        ]
        return {"id": self.cluster.id, "summary": self.text, "sentences": sentences, "signature": self.signature}

    def __str__(self) -> str:
        return self.text


class Summarizer:
    """Loads the parser, the rules and the weights once, for any number of clusters."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        if settings.method not in METHODS:
            raise MascError(f"there is no method {settings.method!r}; choose one of {', '.join(METHODS)}")
        self.method: Method[Any] = pkgutil.resolve_name(METHODS[settings.method])(settings)
        self.signature = self._signature()
        if idle := self._idle_options():
            log.warning("the method %s makes no use of %s", settings.method, " or ".join(idle))

    def summarize(self, cluster: Cluster) -> Summary:
        return self.summarize_all([cluster])[0]

    def summarize_all(self, clusters: Iterable[Cluster]) -> list[Summary]:
        """The summary of each cluster, as `summarize` gives it, but in less time."""
        pools = (pool for group in _groups(map(self._topic, clusters)) for pool in self.method.pools(group))
        return list(map(self._summary, pools))

    def _summary(self, pool: Pool) -> Summary:
        cluster = pool.topic.cluster
        if cluster.query and not pool.topic.query:
            log.warning("%s: the query matches nothing in the documents, so the summary is a general one", cluster.id)
        choices = self.method.select(pool)
        while self._lacks_room(pool.topic, choices):
            pool = self.method.pool(replace(pool.topic, words=2 * pool.topic.words))
            choices = self.method.select(pool)
        if len(pool) and not choices:
            log.warning("%s: no sentence fits in %d words; allow more with --words", cluster.id, pool.topic.words)
        arranged = with_support(pool.topic, self.method.arrange(pool, choices))
        return Summary(tuple(arranged), cluster, pool.topic.words, self.signature)

    def pool(self, cluster: Cluster) -> Pool:
        """Everything before selection, which training and tuning share."""
        pool: Pool = self.method.pool(self._topic(cluster))
        return pool

    def _lacks_room(self, topic: Topic, choices: Sequence[Choice]) -> bool:
        """Whether a word limit that nobody asked for may have kept the summary from its number of sentences."""
        settings = self.settings
        if not settings.sentences or settings.words or settings.ratio or len(choices) >= settings.sentences:
            return False
        used = sum(each.candidate.length for each in choices)
        return topic.words < topic.length and (not choices or 2 * used > topic.words)

    def _limit(self, topic: Topic) -> int:
        settings = self.settings
        if settings.ratio:
            return max(1, int(settings.ratio * sum(len(each.text.split()) for each in topic.sentences)))
        if settings.sentences and not settings.words:
            return min(settings.sentences, len(topic.sentences)) * _SENTENCE_WORDS
        return settings.words or topic.cluster.words or DEFAULT_WORDS

    def _idle_options(self) -> list[str]:
        settings, method = self.settings, self.method
        idle = {
            "--weights": settings.weights and not method.weights_text,
            "--rules": settings.rules and not method.rule_sets,
            "--compressor": settings.compressor != "trimmer" and not method.rule_sets,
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
        if not isinstance(cluster, Cluster):
            raise TypeError(
                f"expected a Cluster, not a {type(cluster).__name__}; for texts, call masc_engine.summarize"
            )
        topic = Topic.of(cluster, DEFAULT_WORDS)
        if not topic.sentences:
            raise InputError(f"{cluster.id}: there is no sentence to summarize; give at least one document with text")
        return replace(topic, words=self._limit(topic), most_sentences=self.settings.sentences or topic.most_sentences)


def _groups(topics: Iterable[Topic]) -> Iterator[list[Topic]]:
    """Runs of topics that are small enough to be held together."""
    group: list[Topic] = []
    for topic in topics:
        if group and sum(len(each.sentences) for each in (*group, topic)) > _SENTENCES_AT_ONCE:
            yield group
            group = []
        group.append(topic)
    if group:
        yield group


def summarize(
    documents: Iterable[str | Document] | str,
    query: str | Query | None = None,
    words: int | None = None,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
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
    """Summarize texts in at most `words` words, or a `ratio` of their own, or in so many `sentences`.

    Plain texts are cited as d1, d2 and so on.
    """
    path = Path(weights) if weights else None
    settings = Settings(
        method,
        words,
        rules,
        compressor,
        path,
        tuple(features),
        parser,
        cache,
        masc or MascOptions(),
        sentences=sentences,
        ratio=ratio,
    )
    asked = None if query is None else one_text(query, Query)
    cluster = Cluster(
        "documents",
        as_documents(documents, "d"),
        Query(asked) if asked and isinstance(asked, str) else asked or None,
        already_read=as_documents(already_read, "read"),
    )
    return Summarizer(settings).summarize(cluster)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
