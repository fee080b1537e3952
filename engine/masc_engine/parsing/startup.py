"""Importing spaCy without the parts that parsing does not use."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_COMMAND_LINE = "spacy.cli.info"


class _LeftOut(ModuleType):
    info = None


def own_process() -> None:
    """Declare that nothing else here uses spaCy. Its own command line, a quarter of its import, is then left out."""
    sys.modules.setdefault(_COMMAND_LINE, _LeftOut(_COMMAND_LINE))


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


def import_spacy(with_torch: bool) -> None:
    """spaCy imports PyTorch wherever that is installed, which would double its start."""
    if with_torch or "torch" in sys.modules or not isinstance(sys.modules.get(_COMMAND_LINE), _LeftOut):
        import_module("spacy")
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # the documented way to make an import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
