"""`compress`: the best compression of each sentence, and its ranked alternatives."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from masc_dsl.editing.cuts import length_after
from masc_dsl.editing.outline import Outline
from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.caution import USUAL_CAUTION, Caution, is_safe
from masc_engine.compression.compressors import load_compressor
from masc_engine.compression.ranker import target_length
from masc_engine.compression.risk.model import RiskModel
from masc_engine.compression.trimming import MAX_CANDIDATES, Trimmer
from masc_engine.corpus.arguments import each_text, one_text
from masc_engine.display import Displayable
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate, CandidateSource
from masc_engine.runtime.rulebook import load_rulebook
from masc_engine.runtime.sources import InputSentence, trees_of

log = logging.getLogger("masc")


@dataclass(frozen=True, slots=True)
class Compression(Displayable):
    ranked: tuple[Candidate, ...]  # best first
    notice: str | None = None  # why the best is longer than was asked

    @property
    def text(self) -> str:
        return self.ranked[0].text

    @property
    def candidates(self) -> list[str]:
        return [candidate.text for candidate in self.ranked]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Compressing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: RuleSet
    compressor: CandidateSource
    parser: Parser
    ratio: float | None
    candidates: int

    @classmethod
    def load(
        cls,
        rules: str | Path | RuleSet | None = None,
        ratio: float | None = None,
        candidates: int = 1,
        compressor: str = "trimmer",
        parser: Parser = Parser(),
        model: str | Path | None = None,
        risk_model: str | Path | None = None,
        caution: Caution = USUAL_CAUTION,
    ) -> "Compressing":
        if ratio is not None and not 0 < ratio <= 1:
            raise MascError(f"the ratio {ratio} is not a share of the words; give one above 0 and at most 1, like 0.6")
        if not 1 <= candidates <= MAX_CANDIDATES:
            raise MascError(f"{candidates} candidates cannot be given; ask for 1 to {MAX_CANDIDATES}")
        book = load_rulebook(rules or "brief")
        # One more, since the untouched sentence may have to give way.
        loaded = load_compressor(compressor, candidates + 1, ratio, str(model) if model else None)
        if isinstance(loaded, Trimmer):
            loaded = replace(
                loaded, caution=caution, risk_model=RiskModel.read(Path(risk_model)) if risk_model else None
            )
        elif risk_model:
            raise MascError(f"the compressor {compressor!r} does not choose by risk; leave out the model of risk")
        return cls(book, loaded, parser, ratio, candidates)

    def __call__(self, sentences: Sequence[str | Tree | InputSentence]) -> list[Compression]:
        sources = [
            given if isinstance(given, InputSentence) else InputSentence.of(given)
            for given in each_text(sentences, Tree, InputSentence)
        ]
        trees = trees_of(sources, self.rules, self.parser)
        batch = Batch(self.rules, trees, self.parser, [each.sentence for each in sources])
        if not isinstance(self.compressor, Trimmer):
            return list(map(self._choose, self.compressor.candidates(batch), trees))
        trimmer = replace(self.compressor, given_trees=frozenset(at for at, each in enumerate(sources) if each.tree))
        compressions = []
        for family, tree in zip(trimmer.families(batch), trees, strict=True):
            chosen = self._choose(family.candidates, tree)
            compressions.append(replace(chosen, ranked=tuple(family.assessed(chosen.ranked))))
        return compressions

    @property
    def _chooses_by_risk(self) -> bool:
        return isinstance(self.compressor, Trimmer) and self.compressor.chooses_by_risk(self.rules)

    def _choose(self, family: list[Candidate], tree: Tree) -> Compression:
        if self.ratio is None:
            # The papers' methods give a compression wherever they have one.
            if not self._chooses_by_risk and len(family) > 1 and family[0].text == tree.text:
                family = [family[1], family[0], *family[2:]]
            return Compression(tuple(family[: self.candidates]))
        content = Outline(tree).content

        def length(candidate: Candidate) -> int:
            return length_after(candidate.kept & content, candidate.cuts)

        given, shortest = len(content), min(filter(is_safe, family), key=length, default=family[0])
        if (kept := length(shortest)) <= target_length(given, self.ratio):
            return Compression(tuple(family[: self.candidates]))
        notice = f"the ratio {self.ratio:g} cannot be met; the shortest safe candidate keeps {kept} of {given} words"
        return Compression((shortest, *(one for one in family if one is not shortest))[: self.candidates], notice)


def compress(
    sentence: str | Tree,
    *,
    rules: str | Path | RuleSet | None = None,
    ratio: float | None = None,
    candidates: int = 1,
    compressor: str = "trimmer",
    parser: str = "sm",
    cache: bool = True,
    model: str | Path | None = None,
    risk_model: str | Path | None = None,
) -> Compression:
    """Compress one sentence. For many, `Compressing.load(...)` takes a list and is several times as fast."""
    job = Compressing.load(rules, ratio, candidates, compressor, Parser(parser, cache), model, risk_model)
    [compression] = job([one_text(sentence, Tree)])
    if compression.notice:
        log.warning("%s", compression.notice)
    return compression
