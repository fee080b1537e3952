"""A set of conditions as the text of a rule, with a name and an explanation."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from masc_engine.authoring.gold import construction_name
from masc_engine.authoring.suggesting.conditions import MARKS, Condition
from masc_engine.authoring.suggesting.examples import EditKind

_SIDES = {"": ">", "before": ">--", "after": ">++"}
_WIDTH = 116


@dataclass(frozen=True, slots=True)
class SuggestedRule:
    kind: EditKind
    conditions: tuple[Condition, ...]
    name: str = ""
    support: int = 0  # its cuts that the compressions make too
    precision: float = 0.0
    tests: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each sentence with its outputs

    def named(self, taken: Sequence[str]) -> "SuggestedRule":
        """After its construction and its plainest conditions, as in `relative-clause-after-comma`."""
        positive = [each for each in self.conditions if not each.negated]
        lemmas = [each for each in positive if each.attribute == "lemma" and each.value and each.site != "head"]
        parts = [each.value.lstrip("%") for each in lemmas[:1]]
        parts += ["preposed"] * (Condition("side", value="before") in positive and not parts)
        parts += [construction_name(self.kind.label), *["alone"] * (self.kind.operation == "keep")]
        parts += [each.value for each in positive if each.site == "marks"][:1]
        name = "-".join(parts)
        names = (name if number == 1 else f"{name}-{number}" for number in range(1, len(taken) + 2))
        return replace(self, name=next(each for each in names if each not in taken))

    @property
    def uses_shipped_list(self) -> bool:
        return any(each.value.startswith("%") for each in self.conditions)

    def text(self) -> str:
        lists = (f"local words {self._list_name} = {' '.join(each.words)}" for each in self.conditions if each.words)
        lines = [f"{textwrap.fill(each, _WIDTH, subsequent_indent='  ')}\n" for each in lists]
        lines += [f"# Support {self.support}, precision {self.precision:.2f}.", f"trim {self.name}"]
        lines += [f"  {_quoted(self._explanation())}", *self._patterns()]
        lines.append("  delete phrase" if self.kind.operation == "delete" else "  keep phrase in whole")
        for sentence, outputs in self.tests:
            arrows = [f"-> {_quoted(output)}" for output in outputs] or ["-> unchanged"]
            line = " ".join([f"  test {_quoted(sentence)}", *arrows])
            lines.append(line if len(line) <= _WIDTH else "\n    ".join([f"  test {_quoted(sentence)}", *arrows]))
        return "\n".join(lines) + "\n"

    @property
    def _list_name(self) -> str:
        return f"{self.name}-word"

    def _patterns(self) -> list[str]:
        side = next((each.value for each in self._at("side")), "")
        head = self._description(self._at("head")) + "=whole" * (self.kind.operation == "keep")
        phrase = f"{self._description(self._at('phrase'))}=phrase"
        dependents = [
            f"{'!' * each.negated}>{each.label} {self._description([each._replace(negated=False)])}"
            for each in self._at("dependent")
        ]
        below = f"({' '.join([phrase, *dependents])})" if dependents else phrase
        lines = [f"  deps {head} {_SIDES[side]}{self.kind.label} {below}"]
        return lines + [
            f"  {'unless' if each.negated else 'match'} __=phrase {MARKS[each.value]}" for each in self._at("marks")
        ]

    def _description(self, conditions: Sequence[Condition]) -> str:
        tests = (
            f"{each.attribute}{'!' * each.negated}:{each.value or '%' + self._list_name}"
            for each in conditions
            if each.attribute
        )
        return f"{{{'; '.join(tests)}}}"

    def _explanation(self) -> str:
        construction = _in_words(construction_name(self.kind.label))
        article = "An" if construction[0] in "aeiou" else "A"
        effect = "can go" if self.kind.operation == "delete" else "can stand for the whole of its head's phrase"
        provisos = " and ".join(map(_proviso, sorted(self.conditions, key=lambda each: each.negated)))
        return f"{article} {construction} {effect}{' if ' * bool(provisos)}{provisos}."

    def _at(self, site: str) -> list[Condition]:
        return [each for each in self.conditions if each.site == site]


def _proviso(condition: Condition) -> str:
    is_or_not = "is not" if condition.negated else "is"
    if condition.site == "marks":
        return f"it {is_or_not} {_in_words(condition.value).replace(' comma', ' a comma')}"
    if condition.site == "side":
        return f"it comes {condition.value} its head"
    value = {"lemma": f"“{condition.value}”", "dep": f"labelled {condition.value}"}.get(
        condition.attribute, f"tagged {condition.value}"
    )
    if condition.words or condition.value.startswith("%"):
        value = "one of the listed words" if condition.words else f"in the list {condition.value[1:]}"
    if condition.site == "dependent":
        dependent = _in_words(construction_name(condition.label))
        return f"it has {'no' if condition.negated else 'some'} {dependent}" + f" that is {value}" * bool(
            condition.attribute
        )
    return f"{'its head' if condition.site == 'head' else 'it'} {is_or_not} {value}"


def _in_words(name: str) -> str:
    return name.replace("-", " ")


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
