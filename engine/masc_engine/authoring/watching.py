"""Check rule files again each time that one is saved."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from masc_dsl.errors import InputError, MascError
from masc_engine.authoring.checking import Checker, Verdict, rule_files

_QUIET_MS = 10  # an editor's save can be several writes; wait this long for the next
_START_MS = 100
_is_folder = os.path.isdir  # which, unlike Path's, takes a half-typed name of any length


def verdicts_on_save(checker: Checker, sources: Sequence[str]) -> Iterator[list[Verdict | InputError]]:
    """Folders are watched, not files, since many editors save by putting a new file in the old one's place."""
    files: set[Path] = set()
    for path in rule_files(sources):
        if isinstance(path, InputError):
            raise path
        files.add(path.resolve())
    checker.warm_up()
    named = {str(Path(source).resolve()) for source in sources}  # in a folder that is named, new files count too
    seen: list[str] = []
    while True:
        folders = {file.parent for file in files if _is_folder(file.parent)}
        events = watch(
            *folders,
            watch_filter=lambda _, path: (
                Path(path) in files or (path.endswith(".trim") and str(Path(path).parent) in named)
            ),
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_START_MS,
            yield_on_timeout=True,
        )
        # The first check waits for the first event or timeout, by when no save can be missed.
        for count, changes in enumerate(events):
            if count and not changes:
                continue
            try:
                verdicts = list(checker.check_all(sources))
            except MascError as error:  # such as a shipped file that is being edited, which the tests rest on
                verdicts = [InputError(f"the tests cannot run: {error}")]
            before = seen
            seen = [each.reading.rules.digest if isinstance(each, Verdict) else str(each) for each in verdicts]
            if changes or seen != before:  # a watch that only starts anew, for more folders, has no news
                yield verdicts
            read = (verdict.reading for verdict in verdicts if isinstance(verdict, Verdict))
            files.update(path.resolve() for reading in read for path in reading.paths())
            if {file.parent for file in files if _is_folder(file.parent)} - folders:
                break
