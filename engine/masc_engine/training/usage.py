"""Count how words are used in a parsed corpus."""

from collections import Counter
from pathlib import Path

from masc_dsl.editing.outline import Outline
from masc_dsl.errors import InputError
from masc_engine.compression.risk.usage import Usage, events
from masc_engine.runtime.sources import read_sources
from masc_engine.training.job import TrainingJob

_BATCH = 2000


def train(job: TrainingJob, /, *data: Path, fewest: int = 4) -> str:
    """Count which dependents each word takes, for the model of risk.

    Example:

        masc-dsl train usage articles/ -o usage.json

    Parameters
    ----------
    data
        Text to parse. A million words are a useful amount.
    fewest
        Leave out what is seen less often than this.
    output
        Write the table to this file in place of standard output.
    """
    texts = [source.sentence.text for source in read_sources(data).strict()]
    if not texts:
        raise InputError("there is no sentence to count; name one or more files of text")
    counted = Counter[tuple[str, str]]()
    for first in job.track(range(0, len(texts), _BATCH)):
        for tree in job.parser.parse(texts[first : first + _BATCH]):
            counted.update(events(Outline(tree)))
    return Usage.of(counted, fewest).to_json(job.origin)
