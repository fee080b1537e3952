"""Keys such as `NameType` and `MISC.Gloss`, which are attributes only if the input has them."""

from collections.abc import Iterable, Iterator

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.patterns.attributes import ATTRIBUTES, FEATURES, TESTABLE
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.form import Literal, Pattern, Test
from masc_dsl.trees.forest import Forest


def open_key(test: Test) -> str | None:
    """The key as it is written, if the test has one that is not standard."""
    if not isinstance(test.feature, Literal) or test.feature.span != test.span:
        return None  # as in {morphofeatures:{Mod:Pot}}, where the author vouches for the name
    return written_key(test.attribute, test.feature.text)


def written_key(attribute: str, key: str) -> str | None:
    return f"MISC.{key}" if attribute == "MISC" else None if key in FEATURES else key


def unknown_key_reason(key: str, known: Iterable[str]) -> str:
    kind = "entry in MISC" if key.startswith("MISC.") else "feature"
    advice = suggestion(key, {*ATTRIBUTES, *known}, "check its spelling")
    return f"there is no attribute `{key}`, and the input has no such {kind}; {advice}"


class OpenKeys:
    """Watches the forests that are searched, until each key has been seen. `others` are keys from outside a pattern."""

    def __init__(self, tests: Iterable[tuple[Pattern, Test]], others: Iterable[str] = ()) -> None:
        self._places = {key: (pattern.text, test.span) for pattern, test in tests if (key := open_key(test))}
        self.unseen = {*self._places, *others}
        self.seen = set[str]()

    def see(self, forest: Forest) -> None:
        for attribute in {"MISC" if key.startswith("MISC.") else "morphofeatures" for key in self.unseen}:
            names = TESTABLE[attribute].column(forest, "deps").vocabulary.notes.names.values
            self.seen.update(written_key(attribute, name) or name for name in names)
        self.unseen -= self.seen

    def faults(self) -> Iterator[PatternError]:
        """For the keys of the patterns that no forest had."""
        for key, (text, span) in self._places.items():
            if key in self.unseen:
                yield PatternError(text, span, "unknown-attribute", unknown_key_reason(key, self.seen))
