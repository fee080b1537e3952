"""Fit the model of risk to labelled cuts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import block_diag, csr_matrix, hstack, vstack

from masc_dsl.errors import InputError
from masc_engine.compression.risk.assessing import doubt_parses, risk_assessors
from masc_engine.compression.risk.features import Description
from masc_engine.compression.risk.model import ANY_SHAPE, RiskModel, Weights
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Risk
from masc_engine.runtime.rulebook import load_rulebook
from masc_engine.training.job import TrainingJob
from masc_engine.training.labelled_cuts import LABELS, SOUND, LabelledSentence, read_labelled_cuts


@dataclass(frozen=True)
class RiskTraining:
    fewest: int = 6  # cuts that must have a feature, for it to get a weight
    freedom: float = 0.008  # the inverse of the L2 penalty
    # The scale of each kind of weight, against that of a weight for all shapes and all faults.
    shape_scale: float = 0.55
    fault_scale: float = 2.0
    digits: int = 3
    least: float = 0.008  # a feature whose weights are all smaller is left out of the file


class RiskExample(NamedTuple):
    sentence: int
    cut: Description
    label: str


def train(job: TrainingJob, /, *data: Path) -> str:
    """Fit the model of the risk that a cut is faulty, for `compress --risk-model`.

    Example:

        masc-dsl train risk cuts.jsonl -o risk.json

    Parameters
    ----------
    data
        JSON Lines, each with a `sentence` and its `cuts`. A cut has the `spans` of the characters that go, and a
        `label`: sound, broken, misleading or pointless.
    output
        Write the model to this file in place of standard output.
    """
    return fit_risk(describe(read_labelled_cuts(data), job.parser)).to_json(job.origin)


def describe(sentences: Sequence[LabelledSentence], parser: Parser) -> list[RiskExample]:
    batch = Batch(load_rulebook("prose"), parser.parse([sentence.text for sentence in sentences]), parser)
    assessors = risk_assessors(batch)
    cuts = [
        (at, words, cut.label)
        for at, sentence in enumerate(sentences)
        for cut in sentence.cuts
        if (words := cut.words(batch.outlines[at]))
    ]
    doubt_parses(parser, [(assessors[at], words) for at, words, _ in cuts])
    return [RiskExample(at, assessors[at].describe(words), label) for at, words, label in cuts]


def fit_risk(examples: Sequence[RiskExample], settings: RiskTraining = RiskTraining()) -> RiskModel:
    """Each fault is set against the sound cuts. Its weights are its own plus some that the three faults share."""
    from sklearn.linear_model import LogisticRegression

    labels = np.array([example.label for example in examples])
    if missing := [label for label in LABELS if label not in labels.tolist()]:
        raise InputError(f"no cut is labelled {missing[0]}; give some of each of {', '.join(LABELS)}")
    columns, table = _table([example.cut for example in examples], settings)
    rows = [np.flatnonzero((labels == fault) | (labels == SOUND)) for fault in Risk._fields]
    parts = [table[own] for own in rows]
    inputs = hstack([vstack(parts), settings.fault_scale * block_diag(parts)], format="csr")
    regression = LogisticRegression(
        C=settings.freedom, solver="liblinear", dual=True, fit_intercept=False, random_state=0
    )
    shared, *own = regression.fit(inputs, labels[np.concatenate(rows)] != SOUND).coef_.reshape(-1, len(columns))
    weights: dict[str, dict[str, Weights]] = {}
    for (shape, name), fitted in zip(columns, (shared + settings.fault_scale * np.array(own)).T, strict=True):
        first, second, third = (fitted * _scale(shape, settings)).round(settings.digits).tolist()
        if max(abs(first), abs(second), abs(third)) >= settings.least:
            weights.setdefault(shape, {})[name] = (first, second, third)
    return RiskModel(weights)


def _table(cuts: Sequence[Description], settings: RiskTraining) -> tuple[list[tuple[str, str]], csr_matrix]:
    """The shape and the feature of each column, and a row for each cut."""
    rows = [
        {(shape, name): value for shape in (ANY_SHAPE, *cut.shapes) for name, value in cut.features.items()}
        for cut in cuts
    ]
    counts = Counter(column for row in rows for column in row)
    columns = sorted(column for column, count in counts.items() if count >= settings.fewest)
    numbers = {column: number for number, column in enumerate(columns)}
    cells = [
        (at, numbers[column], value * _scale(column[0], settings))
        for at, row in enumerate(rows)
        for column, value in row.items()
        if column in numbers
    ]
    if not cells:
        raise InputError(f"there is too little to learn from; give at least {settings.fewest} cuts, and best thousands")
    row_numbers, column_numbers, values = zip(*cells, strict=True)
    return columns, csr_matrix((values, (row_numbers, column_numbers)), shape=(len(rows), len(columns)))


def _scale(shape: str, settings: RiskTraining) -> float:
    return 1.0 if shape == ANY_SHAPE else settings.shape_scale
