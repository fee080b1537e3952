"""What `masc-dsl train` hands to the function that trains a part."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from masc_engine.parsing.parser import Parser


@dataclass(frozen=True)
class TrainingJob:
    origin: str  # the command and the names of its data files, to be recorded in the model file
    parser: "Parser"
    track: Callable[[Sequence[Any]], Iterable[Any]] = iter  # yields the items, and may show progress meanwhile
