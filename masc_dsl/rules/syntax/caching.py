"""The shipped rule files are parsed once, and kept as JSON in the cache folder.

Every command loads some of them, and building the parsers and parsing would be much of its start. Only the
types below can be read back, and an entry is used only while the file and the code that parses it are unchanged.
"""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any
from zlib import crc32

from masc_dsl import errors
from masc_dsl.cache import cache_folder
from masc_dsl.patterns import form
from masc_dsl.rules import model
from masc_dsl.rules.shipped import is_shipped
from masc_dsl.rules.surgery import operands
from masc_dsl.rules.syntax import embedded, layout, statements
from masc_dsl.rules.syntax.statements import RuleFile

_TYPES: dict[str, Any] = {
    name: kind
    for module in (embedded, errors, form, layout, model, operands, statements)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and kind.__module__ == module.__name__ and (is_dataclass(kind) or issubclass(kind, tuple))
}
_TAGS = {kind: tag for tag, kind in _TYPES.items()} | {tuple: ""}


@lru_cache(maxsize=64)
def parsed_file(text: str, name: str) -> RuleFile:
    """The editor asks on each keystroke, so the files that did not change are remembered."""
    if not is_shipped(name):
        return _parse(text, name)
    store = cache_folder() / "rules" / f"{Path(name).stem}-{crc32(os.fsencode(name)):08x}.json"  # one for each install
    key = hashlib.sha256(ascii((_version(), name, text)).encode()).hexdigest()
    with suppress(OSError, ValueError, TypeError, LookupError):
        stored_key, _, data = store.read_text("ascii").partition("\n")
        if stored_key == key and isinstance(kept := json.loads(data, object_pairs_hook=_decode), RuleFile):
            return kept
    file = _parse(text, name)
    with suppress(OSError):  # the folder may be read-only
        store.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=store.parent) as folder:
            draft = Path(folder, store.name)
            draft.write_text(f"{key}\n{json.dumps(_encode(file), separators=(',', ':'))}", "ascii")
            draft.replace(store)
    return file


def _parse(text: str, name: str) -> RuleFile:
    from masc_dsl.rules.syntax.files import parse_file

    return parse_file(text, name)


@cache
def _version() -> list[tuple[str, int, int]]:
    here = Path(__file__).parent
    folders = here.parent, here, here.parent / "surgery", here.parents[1] / "patterns", resources.files("masc_grammars")
    files = (entry for folder in folders for entry in os.scandir(str(folder)) if entry.is_file())
    return sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)


def _encode(value: Any) -> Any:
    if type(value) not in _TAGS:
        return value
    items = value if isinstance(value, tuple) else [getattr(value, field.name) for field in fields(value)]
    return {_TAGS[type(value)]: list(map(_encode, items))}


def _decode(pairs: list[tuple[str, Any]]) -> Any:
    tag, items = pairs[0]
    return _TYPES[tag](*items) if tag else tuple(items)
