"""The one table of compressors."""

import pkgutil

from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Compressor

COMPRESSORS = {
    "trimmer": "masc_engine.compression.trimming:Trimmer",
    "hmm": "masc_engine.compression.hedge.compressor:Hedge",
}


def load_compressor(
    name: str, rules: RuleSet, limit: int, parser: Parser, ratio: float | None = None, model: str | None = None
) -> Compressor:
    """`model` names a file that `train` made for this compressor, in place of the shipped one."""
    if name not in COMPRESSORS:
        raise MascError(f"there is no compressor {name!r}; choose {' or '.join(COMPRESSORS)}")
    compressor: Compressor = pkgutil.resolve_name(COMPRESSORS[name]).load(rules, limit, ratio, parser, model)
    return compressor
