"""The one table of compressors."""

import pkgutil

from masc_dsl.errors import MascError
from masc_engine.runtime.candidates import CandidateSource

COMPRESSORS = {
    "trimmer": "masc_engine.compression.trimming:Trimmer",
    "hmm": "masc_engine.compression.hedge.compressor:Hedge",
}


def load_compressor(name: str, limit: int, ratio: float | None = None, model: str | None = None) -> CandidateSource:
    """`model` names a file that `train` made for this compressor, in place of the shipped one."""
    if name not in COMPRESSORS:
        raise MascError(f"there is no compressor {name!r}; choose {' or '.join(COMPRESSORS)}")
    compressor: CandidateSource = pkgutil.resolve_name(COMPRESSORS[name]).load(limit, ratio, model)
    return compressor
