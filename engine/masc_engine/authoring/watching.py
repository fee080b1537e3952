"""Check rule files again each time that one is saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from masc_dsl.errors import InputError
from masc_engine.authoring.checking import Checker, Verdict, rule_files

_QUIET_MS = 10  # an editor's save can be several writes; wait this long for the next
_START_MS = 100


def verdicts_on_save(checker: Checker, sources: Sequence[str]) -> Iterator[list[Verdict | InputError]]:
    """Folders are watched, not files, since many editors save by putting a new file in the old one's place."""
    files: set[Path] = set()
    for path in rule_files(sources):
        if isinstance(path, InputError):
            raise path
        files.add(path.resolve())
    while True:
        folders = {file.parent for file in files if file.parent.is_dir()}
        events = watch(
            *folders,
            watch_filter=lambda _, path: path.endswith((".trim", ".tsv")) or Path(path) in files,
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_START_MS,
            yield_on_timeout=True,
        )
        # The first check waits for the first event or timeout, by when no save can be missed.
        for count, changes in enumerate(events):
            if count and not changes:
                continue
            verdicts = list(checker.check_all(sources))
            yield verdicts
            if not count:
                checker.warm_up()
            files |= {Path(f.name).resolve() for v in verdicts if isinstance(v, Verdict) for f in v.reading.files}
            if {file.parent for file in files if file.parent.is_dir()} - folders:
                break
