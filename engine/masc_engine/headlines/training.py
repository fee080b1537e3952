"""Fit the salience of words to stories and the headlines that people gave them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression

from masc_dsl.editing.outline import Outline
from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Document
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import Record
from masc_engine.headlines.salience import Salience
from masc_engine.headlines.weighing import described
from masc_engine.headlines.writing import openings_of
from masc_engine.parsing.parser import Parser
from masc_engine.text.terms import stems

Example = tuple[Document, tuple[str, ...]]
_MIN_COUNT = 5  # of a trait that gets a weight
_FREEDOM = 0.2  # the inverse of the penalty on large weights


def read_examples(path: Path) -> list[Example]:
    def example(record: Record, _: Input) -> Iterator[Example]:
        if not record.strings("references"):
            raise record.fault('"references" is missing; give a list of one or more headlines')
        yield record.document(), record.strings("references")

    return list(Items(lambda: convert(list_inputs([path]), example)).strict())


def fit_salience(examples: Sequence[Example], parser: Parser = Parser()) -> Salience:
    openings = [(opening, given) for document, given in examples for opening in openings_of(document)]
    outlines = list(map(Outline, parser.parse([opening.sentence.text for opening, _ in openings])))
    rows: list[list[str]] = []
    shares = []  # for each word, the share of its story's headlines that have it
    descriptions = described([opening for opening, _ in openings], outlines)
    for (_, given), outline, words in zip(openings, outlines, descriptions, strict=True):
        used = Counter(term for reference in given for term in set(stems(reference)))
        rows += words.values()
        shares += [used[(*stems(outline.tree.words[at].text), "")[0]] / len(given) for at in words]
    counts = Counter(trait for row in rows for trait in row)
    known = {trait: column for column, trait in enumerate(sorted(t for t, n in counts.items() if n >= _MIN_COUNT))}
    if not known or not any(shares):
        raise InputError("the stories share too few words with their references to learn from; give more of them")
    cells = np.array([(at, known[trait]) for at, row in enumerate(rows) for trait in row if trait in known], np.int32)
    traits = csr_matrix((np.ones(len(cells)), tuple(cells.T)), shape=(len(rows), len(known)))
    # Each word is an example of both outcomes, weighted by its share.
    outcomes, weights = np.repeat([1, 0], len(rows)), np.concatenate([shares, 1 - np.array(shares)])
    model = LogisticRegression(C=_FREEDOM, max_iter=500).fit(vstack([traits, traits]), outcomes, weights)
    return Salience(
        round(float(model.intercept_[0]), 3), dict(zip(known, model.coef_[0].round(3).tolist(), strict=True))
    )
