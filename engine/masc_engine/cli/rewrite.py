"""`masc-dsl rewrite`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from masc_dsl.errors import InputError, MascError, RuleError
from masc_dsl.rules.loading import load_rules, read_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.rules.sources import find_rules, read_source
from masc_dsl.rules.surgery.results import PatchedForest
from masc_dsl.rules.surgery.rewriting import acts_on_phrases
from masc_dsl.rules.syntax.tsurgeon import is_script, read_macros, with_macros
from masc_dsl.trees.conllu_writing import ConlluWriter, block_of
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.penn_writing import penn_lines
from masc_engine.authoring.searching import Corpus, FileBatch
from masc_engine.cli.options import Column, Input, Jobs, Output, Parsing
from masc_engine.cli.output import Row, write_rows


def rewrite(
    rules: str,
    /,
    *inputs: Input,
    macros: Path | None = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Jobs = None,
    output: Output = Output(),
) -> int:
    """Apply the `rewrite` rules of a file to Penn brackets, CoNLL-U or raw text.

    Brackets come back a tree a line, and CoNLL-U with every line that no rule touched as it was. A tree on which an
    operation fails is named and written unchanged, and the exit status is 1.

    Example:

        masc-dsl rewrite tidy.trim treebank.mrg -o tidy.mrg

    Parameters
    ----------
    rules
        A .trim file, or a Tsurgeon script.
    macros
        A file of Tregex macros, for a Tsurgeon script.
    jobs
        How many processes parse raw text. Without it, a long text in files takes the cores that are free.
    """
    loaded = _with_macros(rules, macros) if macros else load_rules(rules)
    if not loaded.of_kind("rewrite"):
        raise MascError(f"{rules}: has no `rewrite` rule; to apply trims, use `masc-dsl compress --rules`")
    needs = frozenset().union(*(rule.query.needs for rule in loaded.of_kind("rewrite")))
    corpus = Corpus(inputs, needs - {"tree", "deps"}, parsing.parser, parsing.cache, jobs, column, rules=loaded)
    rewriter = _Rewriter(loaded, parsing, as_json=output.format == "jsonl")
    # As a treebank, the output keeps every byte of its source.
    destination = output if rewriter.as_json else replace(output, format="conllu")  # type: ignore[arg-type]
    return write_rows((each for batch in corpus for each in rewriter.outcomes(batch)), destination)


def _with_macros(rules: str, macros: Path) -> RuleSet:
    script = read_source(path := find_rules(rules))
    if not is_script(script, str(path)):
        raise MascError(f"{rules}: --macros serves Tsurgeon scripts; in a rule file, write `pattern NAME = ...`")
    reading = read_rules(with_macros(script, str(path), read_macros(read_source(macros), str(macros))), path)
    if reading.errors:
        raise RuleError(reading.errors)
    return reading.rules


class _Rewriter:
    def __init__(self, rules: RuleSet, parsing: Parsing, as_json: bool) -> None:
        self.rules, self.parsing, self.as_json = rules, parsing, as_json
        self._conllu = ConlluWriter()

    def outcomes(self, batch: FileBatch | InputError) -> Iterator[Row | InputError]:
        if isinstance(batch, InputError):
            yield batch
            return
        source, numbers = batch.forest, batch.forest.numbers.tolist()
        is_parsed_text = source.has_phrases and source.has_deps
        if is_parsed_text and self.rules.scheme == "ud":
            source = Forest.of(self.parsing.chosen().complete(list(source), scheme="ud"))
        faults: dict[int, RuleError] = {}
        try:
            forest = self.rules.rewrite(source, faults.__setitem__)
        except InputError as lack:
            raise InputError(f"{batch.file}: {lack}") from None
        for number, fault in sorted(faults.items()):
            yield InputError(f"{batch.file}: tree {numbers[number] + 1} is unchanged: {fault}")
        if all(acts_on_phrases(rule, source) for rule in self.rules.of_kind("rewrite")):
            key, texts = "penn", [tree.penn() for tree in forest] if is_parsed_text else penn_lines(forest)
        else:
            key, texts = "conllu", list(self._blocks(forest, source))
        if self.as_json:
            for number, text, tree in zip(numbers, texts, forest, strict=True):
                yield Row({"file": batch.file, "tree": number, key: text, "text": tree.text}, "")
        else:
            yield from (Row({}, text) for text in texts)

    def _blocks(self, forest: Forest, source: Forest) -> Iterator[str]:
        """A sentence that no rule touched is not taken apart into words."""
        changed = forest.changed if isinstance(forest, PatchedForest) else {}
        for number in range(len(forest)):
            is_untouched = number not in changed and not source.has_phrases
            block = (is_untouched and source[number].block) or block_of(forest[number])
            yield self._conllu.write_block(block).removesuffix("\n")
