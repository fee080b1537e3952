"""The table of learned parts. `masc-dsl train` has a sub-command for each entry.

To add a part, write a module with a function like this one, and enter it in `LEARNED_PARTS`:

    def train(job: TrainingJob, data: Path, /, *, passes: int = 5) -> str:
        return fit(read(data, job.parser), passes).to_json(job.origin)

It returns the text of the model file, for which see `masc_engine.learning`. The parameters after `job` become the
command's arguments and flags, and the docstring its help. The command adds `--output` and the parser's flags.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class LearnedPart:
    module: str  # in this package; imported only when its sub-command is used
    summary: str  # its line in `masc-dsl train --help`
    uses_parser: bool = True

    def trainer(self) -> Callable[..., str]:
        train: Callable[..., str] = import_module(f"{__package__}.{self.module}").train
        return train


LEARNED_PARTS = {
    "coverage": LearnedPart("coverage", "Fit the default summarizer's weights of concepts."),
    "ranker": LearnedPart("ranker", "Fit the ranker of compressions."),
    "risk": LearnedPart("risk", "Fit the risk that a cut is faulty."),
    "usage": LearnedPart("usage", "Count which dependents each word takes."),
    "hmm": LearnedPart("hmm", "Count the language models of HMM Hedge."),
    "headlines": LearnedPart("headlines", "Fit the salience of words for headlines."),
    "similarity": LearnedPart("similarity", "Fit the classifier of similar passages."),
    "paraphrases": LearnedPart("paraphrases", "Extract paraphrases from a word-aligned corpus.", uses_parser=False),
}
