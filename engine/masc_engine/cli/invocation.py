"""What a command was called with: which files it reads, and what `--resume` must find unchanged."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path

from masc_dsl.errors import InputError, MascError
from masc_engine.corpus.files import UNFINISHED_SUFFIX, list_files, read_text

_WRITTEN = ("output", "report", "predictions")
_NO_BEARING_ON_ROWS = (*_WRITTEN, "jobs", "scheduler", "resume", "trace", "no_cache", "invocation")
# These are typed as strings, since they may name a shipped thing.
_NAMES_OR_FILES = ("rules", "weights", "old", "new", "parser", "paraphrases")


@dataclass(frozen=True, slots=True)
class Invocation:
    command: str = ""
    arguments: tuple[tuple[str, object], ...] = ()

    @classmethod
    def of(cls, command: str, arguments: Mapping[str, object]) -> "Invocation":
        return cls(command, tuple(pair for name, value in arguments.items() for pair in _flatten(name, value)))

    def refuse_to_overwrite_inputs(self) -> None:
        written = [(name, path) for name, path in self.arguments if name in _WRITTEN and isinstance(path, Path)]
        if len({path.resolve() for _, path in written}) < len(written):
            raise MascError(f"--{written[0][0]} and --{written[-1][0]} name the same file; choose two")
        for name, path in written:
            if path.is_dir():
                raise MascError(f"{path}: is a folder; give --{name} the name of a file")
            if not path.parent.is_dir():
                raise MascError(f"{path}: cannot be written: there is no folder {path.parent}")
            for file in (path, path.with_name(path.name + UNFINISHED_SUFFIX)):
                if file.is_file() and self._may_read(file):
                    raise MascError(f"{file}: is an input as well, and would be destroyed; give --{name} another file")

    def reads_only_files(self) -> bool:
        paths = [path for name, path in self.arguments if name not in _WRITTEN and isinstance(path, Path)]
        return bool(paths) and all(path.is_file() or path.is_dir() for path in paths)

    def digest(self) -> str:
        from importlib.metadata import version

        settings = [pair for pair in self.arguments if pair[0] not in _NO_BEARING_ON_ROWS]
        files = [(file, _state_of(file)) for file in self._files_read()]
        return hashlib.sha256(ascii((version("masc-dsl"), self.command, settings, files)).encode()).hexdigest()

    def _may_read(self, file: Path) -> bool:
        """Any rule file may be one that another uses, and standard input may come from a file."""
        is_redirected = os.path.samestat(file.stat(), os.fstat(0))
        return file.suffix == ".trim" or is_redirected or any(map(file.samefile, self._files_read()))

    def _files_read(self) -> Iterator[Path]:
        for name, value in self.arguments:
            if name not in _WRITTEN and (isinstance(value, Path) or (name in _NAMES_OR_FILES and value)):
                with suppress(InputError):  # the command itself reports a missing file
                    yield from (file for file in list_files([str(value)]) if file.is_file())


def _state_of(file: Path) -> object:
    if file.suffix != ".trim":
        return file.stat().st_size, file.stat().st_mtime_ns
    from masc_dsl.rules.loading import read_rules

    return read_rules(read_text(file), file).rules.digest  # which covers the files that it uses


def _flatten(name: str, value: object) -> Iterator[tuple[str, object]]:
    if is_dataclass(value) and not isinstance(value, Invocation):
        for field in fields(value):
            yield from _flatten(field.name, getattr(value, field.name))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _flatten(name, each)
    else:
        yield name, value
