"""What each test's result rests on, so that after an edit only the tests that it may affect are run again."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from masc_dsl.rules.loading import Reading, load_rules
from masc_dsl.rules.model import Key
from masc_dsl.rules.shipped import SHIPPED
from masc_dsl.rules.syntax.statements import RuleText
from masc_engine.authoring.testing import Case
from masc_engine.runtime.rulebook import ALWAYS


def keyed_cases(reading: Reading) -> Iterator[tuple[Hashable, Case]]:
    """The tests of the file's own rules, and of the used ones that rest on a replacement.

    Each has a key that changes if its result may.
    """
    rules, own = reading.rules, reading.files[-1].name
    prints = _Fingerprints(reading)
    shipped, read = load_rules(ALWAYS), {Path(file.name).resolve() for file in reading.files}
    shared = [
        key
        for key, definition in reading.definitions.items()
        if key[0] in ("guard", "repair", "pairs", "correct")
        or (
            key[0] == "pattern"
            and (definition.name.place.file != own or key[1] in shipped.patterns or key[1] in shipped.words)
        )
    ]
    others = sorted((path, path.stat().st_mtime_ns) for path in SHIPPED.glob("*.t*") if path not in read)
    surroundings = hash((*map(prints.of, shared), *others, rules.scheme, rules.without))
    named = hash(tuple(prints.of(key) for key in reading.definitions if key[0] == "pattern"))
    whole = hash((*map(prints.of, reading.definitions), *(strategy.steps for strategy in rules.strategies)))
    for rule in (rule for rule in rules.rules if rule.place.file == own or reading.replaced_beneath(rule.key)):
        for test in rule.tests:
            alone = test.relation != "never" and rule.kind not in ("guard", "repair")
            # With a rule left out for its errors, what the rest give together says nothing.
            if alone or not reading.errors:
                # Fusion runs patterns by name.
                beyond = (named if rule.kind == "paraphrase" else 0) if alone else whole
                case = Case(rule, test)
                yield (surroundings, prints.of(rule.key), beyond, test.relation, case.inputs), case


class _Fingerprints:
    """A number for each definition, which changes with its wording and with that of the names that it mentions."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._known: dict[Key, int] = {}

    def of(self, key: Key) -> int:
        if key not in self._known:
            self._known[key] = 0  # a pattern may mention itself
            rules, definition = self._reading.rules, self._reading.definitions.get(key)
            if isinstance(definition, RuleText):
                self._known[key] = hash((definition.wording(), *map(self.of, self._reading.needs.get(key, ()))))
            else:
                self._known[key] = hash((rules.pairs if key[0] == "pairs" else rules.words).get(key[1]))
        return self._known[key]
