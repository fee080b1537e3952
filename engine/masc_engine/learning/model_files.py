"""The JSON files that `masc-dsl train` writes: an object with a `version`, an `origin` and the model's own fields."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.files import read_text

_JSON_STRING = r'"(?:[^"\\]|\\.)*"'


def indented_json(fields: Mapping[str, object], indent: int = 1) -> str:
    """A layout for models that people read: a line for each value."""
    return json.dumps(fields, indent=indent)


def compact_json(fields: Mapping[str, object], break_after: str = "],", sort_keys: bool = False) -> str:
    """A layout for large models: no spaces, and a line for each row."""
    text = json.dumps(fields, separators=(",", ":"), sort_keys=sort_keys)
    # Strings are matched too and left as they are, since a word of a vocabulary may contain `break_after`.
    return re.sub(
        f"{_JSON_STRING}|{re.escape(break_after)}",
        lambda found: f"{break_after}\n" if found[0] == break_after else found[0],
        text,
    )


@dataclass(frozen=True)
class ModelFormat:
    """One kind of model file."""

    description: str  # completes the message "not ...", as in "a ranker"
    command: str  # the sub-command of `masc-dsl train` that writes it
    version: int = 1
    layout: Callable[[Mapping[str, object]], str] = indented_json

    @contextmanager
    def read(self, path: Path) -> Iterator[Any]:
        """The file's fields. Build the model inside the `with` block, so that a bad field is reported too."""
        remedy = f"make a new file with `masc-dsl train {self.command}`"
        with reporting_bad_fields(f"{path}: not {self.description}", remedy):
            fields = json.loads(read_text(path))
            if fields["version"] != self.version:
                raise InputError(f"{path}: this file has format {fields['version']}; upgrade masc-dsl, or {remedy}")
            yield fields

    def to_json(self, origin: str, fields: Mapping[str, object]) -> str:
        """The text of a file. `origin` says how the model was made."""
        return self.layout({"version": self.version, "origin": origin, **fields})


@contextmanager
def reporting_bad_fields(fault: str, remedy: str) -> Iterator[None]:
    """Turns the error from a field that is missing, or of the wrong type or shape, into one line for the user."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{fault} ({error}); {remedy}") from error
