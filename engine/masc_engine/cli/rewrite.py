"""`masc-dsl rewrite`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError, MascError, RuleError
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_engine.authoring.searching import Corpus, FileBatch
from masc_engine.cli.options import Column, Input, Output, Parsing
from masc_engine.cli.output import Row, write_rows


def rewrite(
    rules: str,
    /,
    *inputs: Input,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
    output: Output = Output(),
) -> int:
    """Apply the `rewrite` rules of a file to Penn brackets or raw text, and write a tree a line.

    A tree on which an operation fails is named and written unchanged, and the exit status is 1.

    Example:

        masc-dsl rewrite tidy.trim treebank.mrg -o tidy.mrg

    Parameters
    ----------
    rules
        A .trim file.
    jobs
        How many processes parse raw text.
    """
    loaded = load_rules(rules)
    if not loaded.of_kind("rewrite"):
        raise MascError(f"{rules}: has no `rewrite` rule; to apply trims, use `masc-dsl compress --rules`")
    needs = frozenset().union(*(rule.query.needs for rule in loaded.of_kind("rewrite")))
    corpus = Corpus(inputs, needs - {"tree", "deps"}, parsing.parser, parsing.cache, jobs, column)
    return write_rows((each for batch in corpus for each in _outcomes(loaded, batch, output.format)), output)


def _outcomes(rules: RuleSet, batch: FileBatch | InputError, form: str) -> Iterator[Row | InputError]:
    if isinstance(batch, InputError):
        yield batch
        return
    numbers = batch.forest.numbers.tolist()
    faults: dict[int, RuleError] = {}
    try:
        forest = rules.rewrite(batch.forest, faults.__setitem__)
    except InputError as lack:
        raise InputError(f"{batch.file}: {lack}") from None
    for number, fault in sorted(faults.items()):
        yield InputError(f"{batch.file}: tree {numbers[number] + 1} is unchanged: {fault}")
    if form == "jsonl":
        trees = zip(numbers, forest, strict=True)
        yield from (
            Row({"file": batch.file, "tree": n, "penn": tree.penn(), "text": tree.text}, "") for n, tree in trees
        )
    elif forest.has_deps:  # parsed text, whose leaves may be spelled otherwise in the source
        yield from (Row({}, tree.penn()) for tree in forest)
    else:
        yield from (Row({}, forest.penn(number)) for number in range(len(forest)))
