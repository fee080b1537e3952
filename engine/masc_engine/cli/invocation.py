"""What a command was called with: which files it reads and writes, and what `--resume` must find unchanged."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from masc_dsl.errors import InputError, MascError
from masc_engine.corpus.files import list_files
from masc_engine.corpus.paths import expand_wildcards

if TYPE_CHECKING:
    from masc_dsl.rules.loading import Reading

_OUTPUTS = ("output", "report", "predictions")
_NO_BEARING_ON_ROWS = (*_OUTPUTS, "jobs", "scheduler", "resume", "trace", "no_cache", "invocation")
# These are typed as strings, since they may name something shipped. Any other file is typed as a Path.
_NAMES_OR_FILES = ("rules", "files", "patterns", "weights", "old", "new", "parser", "paraphrases")
_RULE_FILES = ("rules", "files", "patterns", "old", "new")


@dataclass(frozen=True, slots=True)
class Invocation:
    command: str = ""
    arguments: tuple[tuple[str, object], ...] = ()

    @classmethod
    def of(cls, command: str, arguments: Mapping[str, object]) -> "Invocation":
        return cls(command, tuple(pair for name, value in arguments.items() for pair in _flatten(name, value)))

    def outputs(self) -> dict[str, Path]:
        """By the name of the flag."""
        return {name: path for name, path in self.arguments if name in _OUTPUTS and isinstance(path, Path)}

    def files_read(self) -> Iterator[Path]:
        """Those named, those in the folders named, and those that rule files reach by `use` and `pairs from`."""
        for name, file in self._files_named():
            yield file
            if reading := _read_rule_file(name, file):
                yield from filter(Path.is_file, reading.paths())

    def reads_only_files(self) -> bool:
        paths = [path for name, path in self.arguments if name not in _OUTPUTS and isinstance(path, Path)]
        return bool(paths) and all(path.is_file() or path.is_dir() for path in paths)

    def digest(self) -> str:
        from importlib.metadata import version

        settings = [pair for pair in self.arguments if pair[0] not in _NO_BEARING_ON_ROWS]
        files = [(file, _state_of(name, file)) for name, file in self._files_named()]
        return hashlib.sha256(ascii((version("masc-dsl"), self.command, settings, files)).encode()).hexdigest()

    def _files_named(self) -> Iterator[tuple[str, Path]]:
        for name, value in self.arguments:
            if _names_an_input(name, value):
                with suppress(InputError):  # the command itself reports a missing file
                    yield from ((name, file) for file in list_files([str(value)]) if file.is_file())


def with_wildcards_expanded(name: str, value: object) -> object:
    """The value of a command's parameter, as it would be had the shell expanded the wildcards in it."""
    if isinstance(value, tuple | list):
        return type(value)(match for each in value for match in _matches(name, each))
    first, *others = _matches(name, value)
    if others:
        raise MascError(f"{value}: matches {len(others) + 1} files, where one is wanted; name that one")
    return first


def _matches(name: str, value: object) -> list[object]:
    if not _names_an_input(name, value) or (matches := expand_wildcards(Path(str(value)))) == [Path(str(value))]:
        return [value]
    return [str(match) if isinstance(value, str) else match for match in matches]


def _names_an_input(name: str, value: object) -> bool:
    if isinstance(value, str):
        return name in _NAMES_OR_FILES and value != ""
    return isinstance(value, Path) and name not in _OUTPUTS


def _read_rule_file(name: str, file: Path) -> "Reading | None":
    if name not in _RULE_FILES:
        return None
    from masc_dsl.rules.loading import read_rules
    from masc_dsl.rules.sources import read_source

    try:
        return read_rules(read_source(file), file)
    except MascError:  # the command itself reports it
        return None


def _state_of(name: str, file: Path) -> object:
    if reading := _read_rule_file(name, file):
        return reading.rules.digest  # which covers the files that it uses
    return file.stat().st_size, file.stat().st_mtime_ns


def _flatten(name: str, value: object) -> Iterator[tuple[str, object]]:
    if is_dataclass(value) and not isinstance(value, Invocation):
        for field in fields(value):
            yield from _flatten(field.name, getattr(value, field.name))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _flatten(name, each)
    else:
        yield name, value
