"""The weights file: JSON that gives each feature's weight, and the range in which `tune` may move it."""

import json
import logging
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeGuard

from masc_dsl.errors import InputError
from masc_engine.corpus.files import read_text

VERSION = 1
LARGEST = 1e12  # so that no sum of weighted features overflows

log = logging.getLogger("masc")


@dataclass(frozen=True, slots=True)
class Weights:
    """A compressor's feature is named for its rule, as in `preamble:count`."""

    values: Mapping[str, float]
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    method: str = "masc"
    note: str = ""  # how they were fitted
    source: str = field(default="weights", compare=False)  # for messages

    def fields(self) -> dict[str, object]:
        fields: dict[str, object] = {"version": VERSION, "method": self.method, "note": self.note}
        return fields | {"weights": self.values} | ({"ranges": self.ranges} if self.ranges else {})

    def to_json(self) -> str:
        """A feature a line."""
        return re.sub(r"\[\n\s+(\S+)\n\s+(\S+)\n\s+\]", r"[\1 \2]", json.dumps(self.fields(), indent=2))

    def checked(self, features: Collection[str], of_rules: Collection[str] = (), quietly: bool = False) -> "Weights":
        """Without the weights of absent rules. Any other name that is not a feature is an error."""
        known = {*features, *of_rules}
        rules = {name.partition(":")[0] for name in of_rules}
        absent: dict[str, None] = {}
        for name in [*self.values, *self.ranges]:
            rule, colon, _ = name.partition(":")
            if name not in known and colon and rule not in rules:
                absent[rule] = None
            elif name not in known:
                raise InputError(f"{self.source}: {unknown_feature(name, known)}")
        if absent and not quietly:
            log.warning("%s: note: ignored the weights of rules that are absent: %s", self.source, ", ".join(absent))
        return replace(self, values={name: value for name, value in self.values.items() if name in known})


def unknown_feature(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, 1)
    choices = ", ".join(sorted(each for each in known if ":" not in each))
    return f"there is no feature {name!r}; " + (f"did you mean {close[0]!r}?" if close else f"choose among {choices}")


def read_weights(path: Path, method: str = "masc") -> Weights:
    def fault(message: str, line: int | None = None) -> InputError:
        return InputError(f"{path}{f':{line}' if line else ''}: {message}")

    remedy = "mend it, or write a new one with `masc-dsl tune`"
    try:
        fields = json.loads(read_text(path), parse_int=float)
    except json.JSONDecodeError as error:
        raise fault(f"the weights file is not valid JSON ({error.msg}); {remedy}", error.lineno) from None
    except RecursionError:
        raise fault(f"the weights file is nested too deeply; {remedy}") from None
    if not isinstance(fields, dict) or not _is_number(version := fields.get("version")) or version < 1:
        raise fault(f'a weights file is a JSON object with "version": {VERSION} and "weights"; {remedy}')
    if version > VERSION:
        raise fault(f"these weights are of version {version:g}, and this masc-dsl reads version {VERSION}; upgrade it")
    if (meant := fields.get("method", method)) != method:
        raise fault(f"these weights are for the method {meant!r}, not {method!r}; add --method {meant}")
    values, ranges = fields.get("weights"), fields.get("ranges", {})
    if not isinstance(values, dict) or not isinstance(ranges, dict):
        raise fault(f'"weights", and "ranges" if given, must be objects with an entry for each feature; {remedy}')
    for name, value in values.items():
        if not _is_number(value):
            raise fault(f"the weight of {name!r} must be a number between -{LARGEST:g} and {LARGEST:g}")
    for name, ends in ranges.items():
        if not (isinstance(ends, list) and len(ends) == 2 and all(map(_is_number, ends)) and ends[0] <= ends[1]):
            raise fault(f"the range of {name!r} must be two numbers, the lower first")
    ranges = {name: tuple(ends) for name, ends in ranges.items()}
    return Weights(values, ranges, method, str(fields.get("note", "")), str(path))


def _is_number(value: Any) -> TypeGuard[float]:
    return isinstance(value, float) and abs(value) <= LARGEST
