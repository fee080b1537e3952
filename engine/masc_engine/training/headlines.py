"""Fit the salience of words to stories and the headlines that people gave them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, vstack

from masc_dsl.editing.outline import Outline
from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Document
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import Record
from masc_engine.headlines.salience import Salience
from masc_engine.headlines.scoring import described
from masc_engine.headlines.writing import lead_sentences
from masc_engine.learning.logistic import LogisticModel
from masc_engine.parsing.parser import Parser
from masc_engine.text.terms import stems
from masc_engine.training.job import TrainingJob

HeadlineExample = tuple[Document, tuple[str, ...]]  # a story and its headlines


@dataclass(frozen=True)
class SalienceTraining:
    min_count: int = 5  # a rarer trait gets no weight
    inverse_l2_penalty: float = 0.2
    max_iterations: int = 500


def train(job: TrainingJob, data: Path, /) -> str:
    """Fit how likely each word of a story is to be in its headline, for `headline --weights`.

    Example:

        masc-dsl train headlines stories.jsonl -o weights.json

    Parameters
    ----------
    data
        JSON Lines, each with a story's `text` and a list of headlines as its `references`.
    output
        Write the weights to this file in place of standard output.
    """
    return fit_salience(read_headlines(data), job.parser).to_json(job.origin)


def read_headlines(path: Path) -> list[HeadlineExample]:
    def example(record: Record, _: Input) -> Iterator[HeadlineExample]:
        if not record.strings("references"):
            raise record.fault('"references" is missing; give a list of one or more headlines')
        yield record.document(), record.strings("references")

    return list(Items(lambda: convert(list_inputs([path]), example)).strict())


def fit_salience(
    examples: Sequence[HeadlineExample], parser: Parser = Parser(), settings: SalienceTraining = SalienceTraining()
) -> Salience:
    from sklearn.linear_model import LogisticRegression

    lead = [(opening, given) for document, given in examples for opening in lead_sentences(document)]
    outlines = list(map(Outline, parser.parse([opening.sentence.text for opening, _ in lead])))
    rows: list[list[str]] = []
    shares = []  # for each word, the share of its story's headlines that have it
    descriptions = described([opening for opening, _ in lead], outlines)
    for (_, given), outline, words in zip(lead, outlines, descriptions, strict=True):
        used = Counter(term for reference in given for term in set(stems(reference)))
        rows += words.values()
        shares += [used[(*stems(outline.tree.words[at].text), "")[0]] / len(given) for at in words]
    counts = Counter(trait for row in rows for trait in row)
    frequent = sorted(trait for trait, count in counts.items() if count >= settings.min_count)
    known = {trait: column for column, trait in enumerate(frequent)}
    if not known or not any(shares):
        raise InputError("the stories share too few words with their references to learn from; give more of them")
    cells = np.array([(at, known[trait]) for at, row in enumerate(rows) for trait in row if trait in known], np.int32)
    traits = csr_matrix((np.ones(len(cells)), tuple(cells.T)), shape=(len(rows), len(known)))
    # Each word is an example of both outcomes, weighted by its share.
    outcomes, weights = np.repeat([1, 0], len(rows)), np.concatenate([shares, 1 - np.array(shares)])
    regression = LogisticRegression(C=settings.inverse_l2_penalty, max_iter=settings.max_iterations)
    regression.fit(vstack([traits, traits]), outcomes, sample_weight=weights)
    bias, coefficients = round(float(regression.intercept_[0]), 3), regression.coef_[0].round(3).tolist()
    return Salience(LogisticModel(bias, dict(zip(known, coefficients, strict=True))))
