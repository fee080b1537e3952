"""The JSON files that `masc-dsl train` writes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.files import read_text


@contextmanager
def stored_model(path: Path, version: int, what: str, command: str) -> Iterator[Any]:
    """The file's fields. One that proves to be missing or of the wrong kind gives a message with the remedy."""
    remedy = f"make a new file with `masc-dsl train {command}`"
    try:
        fields = json.loads(read_text(path))
        if fields["version"] != version:
            raise InputError(f"{path}: this file has format {fields['version']}; upgrade masc-dsl, or {remedy}")
        yield fields
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: not {what} ({error}); {remedy}") from error
