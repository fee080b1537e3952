"""`masc-dsl train`: one sub-command for each entry of `LEARNED_PARTS`."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

from masc_engine.cli.app import add_commands
from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.training.job import TrainingJob
from masc_engine.training.parts import LEARNED_PARTS


def __getattr__(name: str) -> Callable[..., int]:
    """Cyclopts looks up a sub-command here when it is used, so no other part's module is imported."""
    if name not in LEARNED_PARTS:
        raise AttributeError(name)
    return _command(name)


def _command(name: str) -> Callable[..., int]:
    """Has the help and the parameters of the part's `train`, with the shared flags in place of `job`."""
    part = LEARNED_PARTS[name]
    trainer = part.trainer()

    def command(
        *data: Path,
        parsing: Parsing = Parsing(),
        output: Annotated[Path | None, Parameter(alias="-o")] = None,
        **options: object,
    ) -> int:
        origin = " ".join(["masc-dsl train", name, *(path.name for path in data)])
        text = trainer(TrainingJob(origin, parsing.chosen(), _track), *data, **options)
        return write_rows([Row({}, text)], Output(output))

    _, parsing, output, _ = inspect.signature(command).parameters.values()
    _job, *own = inspect.signature(trainer).parameters.values()
    parameters = [*own, parsing, output] if part.uses_parser else [*own, output]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = trainer.__doc__
    return command


def _track(items: Sequence[Any]) -> Iterable[Any]:
    from rich.progress import track

    return track(items, "Reading", console=console(), transient=True, disable=not console().is_terminal)


train = App(
    name="train",
    help="Refit a learned part.\n\nExample:\n\n    masc-dsl train ranker compressions.jsonl -o ranker.json",
)
add_commands(train, {name: (f"train:{name}", part.summary) for name, part in LEARNED_PARTS.items()})
