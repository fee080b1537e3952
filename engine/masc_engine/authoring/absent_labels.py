"""The labels, tags and features that a pattern names and the input lacks: likely slips."""

from collections.abc import Iterator

from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.patterns.attributes import ATTRIBUTES, FEATURES, LABELS, TESTABLE
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.form import Literal, Pattern, Test, walk
from masc_dsl.phrasing import either
from masc_dsl.trees.forest import Forest


class AbsentLabels:
    def __init__(self, pattern: Pattern) -> None:
        tests = [part for part, negated in walk(pattern) if isinstance(part, Test) and not (negated or part.negated)]
        self._unseen = {
            (test.attribute, value.text): set[str]()
            for test in tests
            for value in test.values
            if isinstance(value, Literal) and test.attribute in (*LABELS, "dep", "tag", "pos", "cpos", "upos")
        }
        self._on, self._text = pattern.on, pattern.text
        # A key such as NameType is an attribute only if the input has that feature.
        keys = (test.feature for test in pattern.every(Test) if test.feature and test.feature.span == test.span)
        self._unseen_features = {
            key.text: key.span for key in keys if isinstance(key, Literal) and key.text not in FEATURES
        }
        self._features = set[str]()

    def see_features(self, forest: Forest) -> None:
        if not self._features.issuperset(self._unseen_features):
            self._features.update(forest.column("morph").vocabulary.features.names.values)

    def check_features(self) -> None:
        """Raises PatternError."""
        for name, span in self._unseen_features.items():
            if name not in self._features:
                advice = suggestion(name, {*ATTRIBUTES, *self._features}, "check its spelling")
                reason = f"there is no attribute `{name}`, and the input has no such feature; {advice}"
                raise PatternError(self._text, span, "unknown-attribute", reason)

    def see_labels(self, forest: Forest) -> None:
        for (attribute, text), seen in list(self._unseen.items()):
            column = TESTABLE[attribute].column(forest, self._on)
            if text in column.vocabulary.numbers:
                del self._unseen[attribute, text]
            else:
                ids = column.ids[forest.phrases.has_children] if attribute in LABELS else column.ids
                seen.update(column.vocabulary.values[number] for number in set(ids.tolist()))

    def notices(self) -> Iterator[str]:
        for (attribute, text), seen in self._unseen.items():
            near = closest(text, seen)
            advice = f"; did you mean {either(near)}?" if near else ""
            yield f"nothing in the input has the {'label' if attribute in (*LABELS, 'dep') else 'tag'} `{text}`{advice}"
