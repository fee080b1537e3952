"""Output files that are whole or absent, and the journal by which a killed run goes on.

Rows go to `FILE.partial`, which becomes `FILE` at the end. After each batch, `.FILE.journal` records how
many items are done and how long the partial file was then; anything past that length is dropped on resuming.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TextIO

from masc_dsl.errors import MascError
from masc_engine.corpus.paths import UNFINISHED_SUFFIX

_LOCK_TIMEOUT_SECONDS = 2  # the workers of a killed run hold its lock for a moment


class OutputError(MascError):
    """The results cannot be written."""


@dataclass(frozen=True, slots=True)
class Checkpoint:
    run: str  # a digest of the command, its flags and its files
    items: int = 0  # done or failed
    failed: int = 0
    size: int = 0
    version: int = 1


class UnfinishedFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.partial = self.path.with_name(self.path.name + UNFINISHED_SUFFIX)
        self.journal = self.path.with_name(f".{self.path.name}.journal")
        self._draft = self.journal.with_suffix(".draft")
        self._lock = self.journal.with_suffix(".lock")

    @property
    def working_files(self) -> tuple[Path, ...]:
        """All that a run writes and removes on its way to the file itself."""
        return self.partial, self.journal, self._draft, self._lock

    @contextmanager
    def claimed(self) -> Iterator["UnfinishedFile"]:
        """Keeps a second run off the file. The system lets go of the lock however a run ends."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(self._lock).acquire(timeout=_LOCK_TIMEOUT_SECONDS)
        except Timeout:
            raise OutputError(f"{self.path}: another run is writing it; wait for that one, or stop it") from None
        except OSError as error:
            raise OutputError(f"{self.path}: cannot be written: {error.strerror}") from error
        try:
            with held:
                yield self
        finally:
            self._lock.unlink(missing_ok=True)

    def checkpoint(self, run: str) -> Checkpoint:
        """Where an earlier run of the same command stopped; the beginning if none left anything to go on from."""
        try:
            found = Checkpoint(**json.loads(self.journal.read_bytes()))
            is_intact = 0 <= found.size <= self.partial.stat().st_size
        except (OSError, ValueError, TypeError):
            return Checkpoint(run)
        if found.run != run:
            raise OutputError(f"{self.partial}: begun with other inputs or flags; drop --resume to start afresh")
        return found if is_intact else Checkpoint(run)

    @contextmanager
    def writing(self, after: int = 0) -> Iterator[TextIO]:
        """Write on after that many bytes. On an error, the partial file stays only if a run can go on from it."""
        if not after:
            self.discard()  # rather than truncate, since an old partial file may be a link to another file
        try:
            with open_to_append(self.partial) as stream:
                stream.truncate(after)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
        except BaseException:
            if not self.journal.exists():
                self.partial.unlink(missing_ok=True)
            raise

    def record(self, checkpoint: Checkpoint) -> None:
        self._draft.write_text(json.dumps(asdict(checkpoint)))
        self._draft.replace(self.journal)

    def finish(self) -> None:
        if self.path.exists():
            shutil.copymode(self.path, self.partial)
        self.partial.replace(self.path)
        self.discard()

    def discard(self) -> None:
        for file in (self.journal, self._draft, self.partial):
            file.unlink(missing_ok=True)


def is_replaceable(path: Path) -> bool:
    """False for a device or a pipe, which is written to directly."""
    return (path.is_file() or not path.exists()) and not path.is_relative_to("/dev/fd") and path.parent != Path("/dev")


def open_to_append(path: Path) -> TextIO:
    try:
        return path.open("a", encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise OutputError(
            f"{str(path).removesuffix(UNFINISHED_SUFFIX)}: cannot be written: {error.strerror}"
        ) from error


def write_whole(path: Path, text: str) -> None:
    """For reports, weights and models: the file is replaced only once all of it is written."""
    if not is_replaceable(path):
        with open_to_append(path) as stream:
            stream.write(text)
        return
    file = UnfinishedFile(path)
    with file.writing() as stream:
        stream.write(text)
    file.finish()
