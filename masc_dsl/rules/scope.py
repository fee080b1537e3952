"""Which definition a name stands for, where several files define it.

Take a file with the lines `use "mine.trim"` and `use prose without weekday`, where mine.trim has a `guard hedge`.
The files are linked in the order lexicon ... guards, prose, mine, the file itself: shipped files come first, and each
file comes after those that it uses. The last definition of a name wins, so `hedge` is mine.trim's whichever `use` line
comes first. `weekday` is then left out. A `local` definition takes no part in this: its file is added to its name.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import Diagnostic, Identifier, Place
from masc_dsl.patterns import form
from masc_dsl.rules.model import Fallback, Key, PairedWord, RuleSet, Step, Where, definition_key
from masc_dsl.rules.shipped import is_shipped, shipped_home
from masc_dsl.rules.syntax.statements import Definition, RuleFile, Unreadable, UseLine, WordList

_REFERRED_TO = ("pattern", "pairs")  # the keys of lists, patterns and tables start so


def local_name(name: str, file: str) -> str:
    """No rule file can spell it, since it holds a space."""
    return f"{name} ({Path(file).stem if is_shipped(file) else file})"


def key_of(definition: Definition) -> Key:
    name, place = definition.name
    return definition_key(definition.kind, local_name(name, place.file) if definition.scope == "local" else name)


def with_local_names(part: Any, names: Mapping[Key, str]) -> Any:
    """A pattern or a clause in which each `%name`, `was:name` and table has the name that `names` gives for it."""
    changes: dict[str, Any]
    match part:
        case form.Reference(name):
            changes = {"name": names.get(("pattern", name), name)}
        case form.Test("was", values):
            marks = (
                replace(value, text=names.get(("pattern", value.text), value.text))
                if isinstance(value, form.Literal)
                else with_local_names(value, names)
                for value in values
            )
            changes = {"values": tuple(marks)}
        case Where(table=table) | PairedWord(table=table):
            changes = {"table": names.get(("pairs", table), table)}
        case _ if is_dataclass(part) and not isinstance(part, Place | type):
            changes = {field.name: with_local_names(getattr(part, field.name), names) for field in fields(part)}
        case _ if type(part) is tuple:
            return tuple(with_local_names(item, names) for item in part)
        case _:
            return part
    return replace(part, **changes)


def extends(definition: Definition) -> bool:
    """`words saying = %saying tweet` adds to the list of its name, and so undoes nothing."""
    return isinstance(definition, WordList) and any(name.text == definition.name.text for name in definition.includes)


@dataclass(frozen=True, eq=False)
class UseGraph:
    """A rule file and all that it uses."""

    files: tuple[RuleFile, ...]  # in the order of linking, so that the file itself comes last
    targets: Mapping[UseLine, RuleFile]  # of the `use` lines that could be followed

    @cached_property
    def reach(self) -> dict[str, dict[str, None]]:
        """For each file's name: that name, and then in turn those that each of its `use` lines leads to."""
        reach: dict[str, dict[str, None]] = {}
        for file in self.files:
            used = (reach.get(self.targets[use].name, ()) for use in file.uses if use in self.targets)
            reach[file.name] = dict.fromkeys([file.name, *(name for names in used for name in names)])
        return reach

    @cached_property
    def namesakes(self) -> dict[Key, list[Definition]]:
        """The definitions of each key, one for each file. The last wins."""
        by_file: dict[Key, dict[str, Definition]] = {}
        for file in self.files:
            for definition in file.definitions:
                by_file.setdefault(key_of(definition), {}).setdefault(file.name, definition)
        return {key: list(definitions.values()) for key, definitions in by_file.items()}

    def beats(self, definition: Definition, other: Definition) -> bool:
        """A file beats what it uses, and a user's file beats a shipped one."""
        file, other_file = definition.name.place.file, other.name.place.file
        is_stronger = other_file in self.reach[file] or (is_shipped(other_file) and not is_shipped(file))
        return is_stronger and file != other_file

    def clashes(self) -> Iterator[tuple[Definition, Definition]]:
        """A definition that wins only by coming later, with one that it undoes."""
        for key, (*earlier, last) in self.namesakes.items():
            for loser in earlier if not extends(last) and key not in self.left_out else ():
                if not any(self.beats(other, loser) for other in (*earlier, last)):
                    yield last, loser

    def _replaced_by_user(self, named: Collection[Key]) -> Iterator[Key]:
        """The lists, patterns and tables of the user's that stand in for shipped ones, used here or not."""
        has_trims = any(stock in ("trim", "strategy") for stock, _ in self.namesakes)
        for key, definitions in self.namesakes.items():
            if key[0] in _REFERRED_TO and not is_shipped(definitions[-1].name.place.file):
                # A file without trims is added to a default set. A list that it never names is meant for that set.
                is_for_default = definitions[-1].kind == "words" and not has_trims and key not in named
                replaces = any(each.scope == "override" or is_shipped(each.name.place.file) for each in definitions)
                if replaces or is_for_default:
                    yield key

    def withouts(self) -> Iterator[tuple[RuleFile, RuleFile, Identifier, list[Key]]]:
        """For each name after `without`: its file, the used file, the name, and the rules of that name."""
        for file in self.files:
            for use in (use for use in file.uses if use.without and use in self.targets):
                used = self.targets[use]
                rules = [each for each in self._brought_by(used) if key_of(each)[0] not in _REFERRED_TO]
                for name in use.without:
                    yield file, used, name, [key_of(rule) for rule in rules if rule.name.text == name.text]

    @cached_property
    def left_out(self) -> frozenset[Key]:
        """A file may leave a rule out and write its own, and a user's rule outlives the shipped one of its name."""
        keys = set()
        for file, used, _, named in self.withouts():
            for key in named:
                winner = self.namesakes[key][-1].name.place.file
                if file.name not in self.reach[winner] and (is_shipped(winner) or not is_shipped(used.name)):
                    keys.add(key)
        return frozenset(keys)

    def applied_to(self, rules: RuleSet, named: Collection[Key]) -> RuleSet:
        """`named` holds the definitions that others refer to."""
        files, replaced = tuple(self.reach[self.files[-1].name]), frozenset(self._replaced_by_user(named))
        return leave_out(replace(rules, files=files, replaced=replaced), self.left_out)

    def faults(self) -> Iterator[Diagnostic]:
        for winner, loser in self.clashes():
            name, place = winner.name
            if winner.scope == loser.scope == "override" and not is_shipped(place.file):
                yield report("conflicting-overrides", place, name=name, other=loser.name.place.brief)
        for _, used, (name, place), named in self.withouts():
            if not named and all(file.complete for file in self.files):
                yield report(
                    "bad-without", place, name=name, file=Path(used.name).name, advice=self._advice(name, used)
                )

    def _brought_by(self, used: RuleFile) -> list[Definition]:
        return [each for file in self.files if file.name in self.reach[used.name] for each in file.definitions]

    def _advice(self, name: str, used: RuleFile) -> str:
        brought = self._brought_by(used)
        if any(each.name.text == name and not isinstance(each, Unreadable) for each in brought):
            return "a list, a pattern or a table cannot be left out, since rules refer to it; `override` it"
        if home := shipped_home(name, "trim|mcr|guard|repair|paraphrase|clash|graft|correct"):
            return f"write `use {home} without {name}`"
        rules = (each.name.text for each in brought if key_of(each)[0] not in _REFERRED_TO)
        return suggestion(name, rules, "remove it")


def leave_out(rules: RuleSet, keys: frozenset[Key]) -> RuleSet:
    """A strategy goes on without the steps that are left out."""
    if not keys:
        return rules
    strategies = (strategy for strategy in rules.strategies if ("strategy", strategy.name) not in keys)
    return replace(
        rules,
        rules=tuple(rule for rule in rules.rules if rule.key not in keys),
        strategies=tuple(replace(strategy, steps=_steps_without(strategy.steps, keys)) for strategy in strategies),
        without=rules.without | keys,
    )


def _steps_without(steps: tuple[Step, ...], keys: frozenset[Key]) -> tuple[Step, ...]:
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, Fallback):
            branches = tuple(filter(None, (_steps_without(branch, keys) for branch in step.branches)))
            kept += [Fallback(branches)] if len(branches) > 1 else [inner for branch in branches for inner in branch]
        elif ("trim", step) not in keys:
            kept.append(step)
    return tuple(kept)
