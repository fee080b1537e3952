"""Score a run: one summary for each cluster of a corpus. No item is ever left out of a mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from statistics import fmean

from masc_dsl.errors import InputError, MascError
from masc_engine.corpus.documents import Cluster, Document
from masc_engine.corpus.rows import SummaryRow
from masc_engine.corpus.sentences import split_sentences
from masc_engine.evaluation.rouge import MEASURES, OTHER_NAMES, References, Score
from masc_engine.evaluation.significance import RESAMPLES, SEED, interval, paired_p
from masc_engine.selection.settings import DEFAULT_WORDS


@dataclass(frozen=True, slots=True)
class ScoredRun:
    scores: Mapping[str, Mapping[str, Score]]  # by cluster, then by measure
    signature: str

    def mean(self, measure: str) -> Score:
        return Score(*map(fmean, self._columns(measure)))

    def intervals(self, measure: str) -> dict[str, tuple[float, float]]:
        """The 95% bootstrap intervals of mean recall, precision and F1."""
        return dict(zip(Score._fields, map(interval, self._columns(measure)), strict=True))

    def p_values(self, other: "ScoredRun", measure: str) -> Score:
        """From a paired test against another run on the same clusters."""
        return Score(*map(paired_p, self._columns(measure), other._columns(measure)))

    def _columns(self, measure: str) -> Iterable[Sequence[float]]:
        return zip(*(self.scores[cluster][measure] for cluster in sorted(self.scores)), strict=True)


@dataclass(frozen=True, slots=True)
class Scorer:
    """The defaults are NIST's settings for DUC."""

    measures: tuple[str, ...] = tuple(MEASURES)
    words: int | None = None  # overrides the clusters' own limits
    truncate: bool = True
    stemmed: bool = True

    def __post_init__(self) -> None:
        if unknown := [name for name in self.measures if name not in (*MEASURES, *OTHER_NAMES)]:
            raise MascError(f"there is no measure {unknown[0]!r}; choose among {', '.join(MEASURES)}")

    def references(self, cluster: Cluster) -> References:
        texts = [sentence_a_line(text) for text in cluster.references if text.strip()]
        references = References(texts, self._limit(cluster), self.stemmed)
        if not references.texts or not all(text.sentences for text in references.texts):
            fault = "a reference with no word that ROUGE can count" if references.texts else "no references"
            raise InputError(f'cluster {cluster.id} has {fault}; give each cluster "references", a list of summaries')
        return references

    def score(self, clusters: Iterable[Cluster], summaries: Mapping[str, str], source: str = "summaries") -> ScoredRun:
        """`summaries` go by cluster id, and `source` names them in messages."""
        scores: dict[str, dict[str, Score]] = {}
        limits = set()
        for cluster in clusters:
            if cluster.id in scores:
                raise InputError(f"two clusters have the id {cluster.id}; give each its own")
            references = self.references(cluster)
            if cluster.id not in summaries:
                raise InputError(f"{source}: the summary of cluster {cluster.id} is missing; a mean needs them all")
            scores[cluster.id] = references.score(sentence_a_line(summaries[cluster.id]), self.measures)
            limits.add(self._limit(cluster) or 0)
        if strays := [name for name in summaries if name not in scores]:
            raise InputError(f"{source}: the id {strays[0]} names no cluster; remove that summary or add its cluster")
        if not scores:
            raise InputError("there is no cluster to score")
        return ScoredRun(scores, self._signature(limits))

    def _limit(self, cluster: Cluster) -> int | None:
        return (self.words or cluster.words or DEFAULT_WORDS) if self.truncate else None

    def _signature(self, limits: Iterable[int]) -> str:
        words = ",".join(map(str, sorted(limits))) if self.truncate else "all"
        return (
            f"version:{version('masc-dsl')}|words:{words}|stems:{'nist' if self.stemmed else 'none'}"
            f"|references:pooled|resamples:{RESAMPLES}|seed:{SEED}"
        )


def sentence_a_line(text: str) -> str:
    """ROUGE-L and ROUGE-W compare sentences, and take each line for one.

    Consecutive lines are taken to be sentences already, as NIST's scorer takes them. A paragraph on one line is split,
    at white space only, so that the words which count towards the limit stay the same.
    """
    if re.search(r"\S[^\S\n]*\n[^\S\n]*\S", text):
        return text
    edges = {edge for each in split_sentences(Document("", text)) for edge in (each.start, each.end)}
    return re.sub(r"\s+", lambda gap: "\n" if edges.intersection(gap.span()) else gap[0], text)


def by_cluster(rows: Iterable[SummaryRow], source: str) -> dict[str, str]:
    summaries = list(rows)
    for number, row in enumerate(summaries, 1):
        if row.fields.get("id") is None:
            raise InputError(f'{source}: the "id" of summary {number} is missing; give it that of its cluster')
    for name, times in Counter(row.id for row in summaries).most_common(1):
        if times > 1:
            raise InputError(f"{source}: the id {name} is repeated; keep one summary for each cluster")
    return {row.id: row.summary for row in summaries}
