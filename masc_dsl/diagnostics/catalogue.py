"""The one table of diagnostics, from which the messages, their tests and the reference page are made."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from masc_dsl.errors import Diagnostic, Place, Severity

MAX_FAULTS = 200  # in one file; past it, the file is hardly a rule file, and each suggestion takes time


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    about: str
    message: str  # a format string
    sample: str  # a rule file that has this fault and no other
    mend: tuple[str, str]  # replacing the first text with the second makes the sample correct
    severity: Severity = "error"


@cache
def catalogue() -> Mapping[str, CatalogueEntry]:
    entries = tomllib.loads(resources.files(__package__).joinpath("data/catalogue.toml").read_text(encoding="utf-8"))
    return {code: CatalogueEntry(**entry) for code, entry in entries.items()}


def report(code: str, place: Place, **fields: object) -> Diagnostic:
    fault = catalogue()[code]
    return Diagnostic(place, code, fault.severity, fault.message.format(**fields), subject=str(fields.get("name", "")))
