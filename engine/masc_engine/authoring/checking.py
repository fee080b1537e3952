"""Check a rule file: its diagnostics, and then its own tests."""

import tomllib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from masc_dsl.checks.linting import lint
from masc_dsl.checks.vocabulary import ParserVocabulary
from masc_dsl.errors import Diagnostic, InputError, MascError
from masc_dsl.phrasing import listed
from masc_dsl.rules.loading import NOTHING_UNSAVED, Reading, load_rules, read_rules
from masc_dsl.rules.shipped import shipped_sets
from masc_dsl.rules.sources import find_rules, read_source
from masc_engine.hooks.table import HOOKS
from masc_engine.runtime.rulebook import ALWAYS

if TYPE_CHECKING:
    from masc_engine.authoring.testing import Attempt, Case
    from masc_engine.parsing.parser import Parser

_COMMON = 4  # on Zipf's scale: ten times in a million words
_WARM_UP = 'trim warm-up\n  match __=x\n  deps {}=x\n  delete x\n  test "It is ready." -> unchanged'


@dataclass(frozen=True, slots=True)
class Verdict:
    reading: Reading  # its diagnostics include the failed tests
    tests: int = 0
    failures: Mapping[Diagnostic, tuple["Case", "Attempt"]] = field(default_factory=dict)

    @property
    def file(self) -> str:
        return self.reading.files[-1].name


@cache
def vocabulary() -> ParserVocabulary:
    table = tomllib.loads(resources.files(__package__).joinpath("data/labels.toml").read_text(encoding="utf-8"))
    return ParserVocabulary(
        frozenset(table["phrases"].split()),
        {key: frozenset(values.split()) for key, values in table["attributes"].items()},
        {scheme: frozenset(labels.split()) for scheme, labels in table["dependencies"].items()},
        table["counterparts"],
        lambda: load_rules(ALWAYS),
        _is_english,
        _is_common,
        frozenset(hook.value for group in HOOKS if group.kind != "bound name" for hook in group.hooks),
        frozenset(hook.value for group in HOOKS if group.kind == "bound name" for hook in group.hooks),
    )


def _is_english(name: str) -> bool:
    from wordfreq import word_frequency

    return all(word_frequency(word, "en", "small") for word in name.split("-"))


def _is_common(name: str) -> bool:
    from wordfreq import zipf_frequency

    return name.isalpha() and zipf_frequency(name, "en", "small") >= _COMMON


def check_statically(text: str, path: Path, unsaved: Mapping[Path, str] = NOTHING_UNSAVED) -> Reading:
    return lint(read_rules(text, path, unsaved), vocabulary())


def rule_files(sources: Sequence[str]) -> Iterator[Path | InputError]:
    for source in sources or shipped_sets():
        try:
            path = find_rules(source)
        except InputError as error:
            yield error
            continue
        found = sorted(path.glob("*.trim")) if path.is_dir() else [path]
        yield from found
        if not found:
            yield InputError(f"{source}: the folder holds no .trim files")


def _with_cause(fault: Diagnostic, case: "Case", reading: Reading) -> Diagnostic:
    """A used rule's test is run because something that it rests on was replaced, so say what."""
    if case.rule.place.file == reading.files[-1].name:
        return fault
    causes = [reading.definitions[key].name for key in sorted(reading.replaced_beneath(case.rule.key))]
    named = listed([f"`{name}` ({place.brief})" for name, place in causes], "and")
    return replace(fault, message=f"{fault.message}; the rule rests on the replaced {named}")


class Checker:
    """Runs tests only if it has a parser. After an edit, it runs again only those that the edit may affect."""

    def __init__(self, parser: "Parser | None") -> None:
        self._parser = parser
        self._linted: dict[Path, Reading] = {}
        self._attempts: dict[str, dict[Hashable, Attempt]] = {}

    def check_all(self, sources: Sequence[str]) -> Iterator[Verdict | InputError]:
        """Files, folders or the names of shipped sets; with none, all the shipped rules."""
        for path in rule_files(sources):
            try:
                yield path if isinstance(path, InputError) else self.test(self._read(path))
            except InputError as error:
                yield error

    def _read(self, path: Path) -> Reading:
        reading, last = read_rules(read_source(path), path), self._linted.get(path)
        if last is None or last.diagnostics or reading.diagnostics or last.rules.digest != reading.rules.digest:
            last = self._linted[path] = lint(reading, vocabulary())
        return last

    def warm_up(self) -> None:
        """Load the parser and all that tests need now, so that no save waits for it."""
        trial = check_statically(_WARM_UP, Path("warm-up.trim"))
        with suppress(MascError):  # a parser that cannot be had is reported when a test needs it
            Checker(self._parser and replace(self._parser, cache=False)).test(trial)

    def test(self, reading: Reading) -> Verdict:
        if self._parser is None:
            return Verdict(reading)

        from masc_engine.authoring.retesting import keyed_cases
        from masc_engine.authoring.testing import attempt, judge, remark

        cases = list(keyed_cases(reading))
        known = self._attempts.get(reading.files[-1].name, {})
        fresh = {key: case for key, case in cases if key not in known}
        known = known | dict(zip(fresh, attempt(reading.rules, list(fresh.values()), self._parser), strict=True))
        self._attempts[reading.files[-1].name] = {key: known[key] for key, _ in cases}
        failures = {
            reading.quoted(_with_cause(fault, case, reading)): (case, known[key])
            for key, case in cases
            if (fault := judge(case, known[key]))
        }
        failed = {case.test for case, _ in failures.values()}
        notes = [note for key, case in cases if case.test not in failed and (note := remark(case, known[key]))]
        return Verdict(reading.with_diagnostics([*failures, *notes]), len(cases), failures)
