"""The labels, tags and features that a pattern names and the input lacks: likely slips."""

from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np

from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.errors import MascError
from masc_dsl.patterns.attributes import LABELS, TESTABLE
from masc_dsl.patterns.form import Literal, Test, walk
from masc_dsl.patterns.open_keys import OpenKeys, unknown_key_reason
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.phrasing import either
from masc_dsl.trees.enhanced import EnhancedForest
from masc_dsl.trees.forest import Forest

_CLOSED_ATTRIBUTES = (*LABELS, "dep", "tag", "pos", "cpos", "upos")


class AbsentLabels:
    """`queries` are the patterns by name, and `keys` the features and entries of MISC that a table is to count."""

    def __init__(self, queries: Mapping[str, RuleQuery], keys: Iterable[str] = ()) -> None:
        self._keys = OpenKeys((test for query in queries.values() for test in query.tests), keys)
        # A pattern's name, an attribute, and the value that it must have
        self._unseen = dict.fromkeys(
            (name, test.attribute, value.text)
            for name, query in queries.items()
            for clause in query.clauses
            for test, negated in walk(clause)
            if isinstance(test, Test) and test.attribute in _CLOSED_ATTRIBUTES and not (negated or test.negated)
            for value in test.values
            if isinstance(value, Literal)
        )
        self._seen: dict[str, set[str]] = {attribute: set() for attribute in _CLOSED_ATTRIBUTES}

    def see(self, forest: Forest, matched: Collection[str]) -> None:
        """`matched` names the patterns that have had a match, and so need no notice."""
        self._keys.see(forest)
        self._unseen = {each: None for each in self._unseen if each[0] not in matched}
        for attribute in {attribute for _, attribute, _ in self._unseen}:
            holder = forest.arcs if isinstance(forest, EnhancedForest) and attribute == "dep" else forest
            column = TESTABLE[attribute].column(holder, "tree")
            wanted = {text for _, tested, text in self._unseen if tested == attribute}
            present = {text for text in wanted if column.vocabulary.find([text])}
            self._unseen = {each: None for each in self._unseen if each[1] != attribute or each[2] not in present}
            if present != wanted:
                ids = column.ids[forest.phrases.has_children] if attribute in LABELS else column.ids
                self._seen[attribute].update(
                    map(column.vocabulary.values.__getitem__, np.bincount(ids).nonzero()[0].tolist())
                )

    def check_keys(self) -> None:
        """Raises PatternError for a key of a pattern, and MascError for any other."""
        for fault in self._keys.faults():
            raise fault
        for key in sorted(self._keys.unseen):
            raise MascError(unknown_key_reason(key, self._keys.seen))

    def notices(self) -> Iterator[str]:
        for attribute, text in dict.fromkeys(each[1:] for each in self._unseen):
            near = closest(text, self._seen[attribute])
            advice = f"; did you mean {either(near)}?" if near else ""
            yield f"nothing in the input has the {'label' if attribute in (*LABELS, 'dep') else 'tag'} `{text}`{advice}"
