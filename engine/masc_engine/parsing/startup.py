"""Starting spaCy quickly, and without changing the settings of the process."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType

_SPACY_COMMAND_LINE = "spacy.cli.info"  # `import spacy` takes one function from here, and with it all its commands


class _EmptyCommandLine(ModuleType):
    info = None


class _SpacyHiddenFromInflector:
    """lemminflect imports spaCy wherever it can, only to offer it extensions. That would undo what the cache saves."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "spacy" and "lemminflect" in sys.modules:
            raise ModuleNotFoundError("spaCy is imported by `import_spacy`", name=name)


def own_process() -> None:
    """Declare that this is our own command or worker, where nothing else uses spaCy, so parts of it can be left out.

    Leaving out spaCy's command line saves an eighth of a small run. A program that imports us gets spaCy whole.
    """
    sys.modules.setdefault(_SPACY_COMMAND_LINE, _EmptyCommandLine(_SPACY_COMMAND_LINE))
    sys.meta_path.insert(0, _SpacyHiddenFromInflector)


def _is_own_process() -> bool:
    return isinstance(sys.modules.get(_SPACY_COMMAND_LINE), _EmptyCommandLine)


@cache
def spare_loaded_objects() -> None:
    """Once, in our own process: what has been loaded lasts to the end, so the garbage collector need not visit it."""
    if _is_own_process():
        gc.freeze()


def import_spacy(with_torch: bool) -> None:
    """spaCy imports PyTorch wherever that is installed, although its small models never use it."""
    sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not _SpacyHiddenFromInflector]
    if with_torch or "torch" in sys.modules or not _is_own_process():
        import_module("spacy")
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # the documented way to make an import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]


@contextmanager
def environment_kept() -> Iterator[None]:
    """Remove the variables that libraries set as they are imported, as threadpoolctl sets KMP_DUPLICATE_LIB_OK."""
    known = set(os.environ)
    try:
        yield
    finally:
        for name in os.environ.keys() - known:
            os.environ.pop(name, None)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making many objects that will all be kept, which the garbage collector would go through again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
