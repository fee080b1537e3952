"""`masc-dsl grep`."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import masc_dsl
from masc_dsl.errors import InputError, MascError
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.search import compile_pattern
from masc_engine.authoring.absent_labels import AbsentLabels
from masc_engine.authoring.counting import UNNAMED, FrequencyTable, SoughtPattern, own_patterns
from masc_engine.authoring.searching import Corpus
from masc_engine.cli.drawing import draw_excerpt
from masc_engine.cli.match_views import MatchViews, frequency_rows
from masc_engine.cli.options import Column, Destination, Input, Jobs, Parsing
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.cli.overwriting import refuse_to_overwrite
from masc_engine.cli.screen import Screen
from masc_engine.corpus.paths import expand_wildcards

log = logging.getLogger("masc")


@Parameter(name="*")
@dataclass(frozen=True)
class MatchOutput(Destination):
    format: Literal["text", "kwic", "csv", "jsonl", "ptb", "conllu"] = "text"
    """Sentences with the match in brackets; a concordance; a row for each match, as CSV or JSON Lines; each matched
    subtree; or each sentence that has a match."""


def grep(
    pattern: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *inputs: Input,
    deps: bool = False,
    enhanced: bool = False,
    patterns: str | None = None,
    count: Annotated[bool, Parameter(alias="-c")] = False,
    by: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    tree: bool = False,
    rules: str | None = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    jobs: Jobs = None,
    output: MatchOutput = MatchOutput(),
) -> int:
    """Search Penn brackets, CoNLL-U or raw text with a Tregex or Semgrex pattern, and show or count the matches.

    Examples:

        masc-dsl grep '@NP < (@SBAR=clause <, @WHNP)' examples/articles
        masc-dsl grep --deps '{}=verb >dobj {}' examples/articles --by verb.lemma

    Parameters
    ----------
    pattern
        Tregex, or with --deps Semgrex. Put it in single quotes. With --patterns, leave it out.
    deps
        Search the dependencies.
    enhanced
        Search the enhanced dependencies of CoNLL-U: the DEPS column and the empty nodes.
    patterns
        A .trim file, all of whose named patterns are searched in one pass.
    count
        Print only the number of distinct matched nodes.
    by
        Print a frequency table, by NAME.ATTRIBUTE (such as verb.lemma) or by `file`. It may be given again.
    tree
        Draw each match on its tree.
    rules
        A .trim file or a shipped set, whose word lists and named patterns `%name` stands for.
    jobs
        How many processes parse raw text. Without it, a long text in files takes the cores that are free.
    """
    _refuse_clashes(bool(count or by), tree, output.format)
    try:
        if patterns and rules:
            raise MascError(f"--patterns does not go with --rules; put a `use` line in {patterns}")
        loaded = masc_dsl.load_rules(source) if (source := patterns or rules) else None
        if patterns and loaded:
            sought = own_patterns(loaded)
            inputs = (*_first_inputs(pattern, output), *inputs)
        elif pattern is None:
            raise MascError("there is no pattern; give one, such as 'NP < DT', or a file of them with --patterns")
        else:
            compiled = compile_pattern(pattern, "deps" if deps or enhanced else "tree", rules=loaded)
            sought = [SoughtPattern(UNNAMED, compiled.query)]
        table = FrequencyTable(sought, by) if count or by else None
        needs = frozenset().union(*(each.query.needs for each in sought), table.needs if table else ())
        needs |= {"tree"} if output.format == "ptb" else set()
        needs |= {"heads"} if any(each.query.reads_heads for each in sought) else set()
        corpus = Corpus(inputs, needs, parsing.parser, parsing.cache, jobs, column, loaded, enhanced)
        shown = table or MatchViews(sought, "tree" if tree else output.format, Screen.of(output.output))
        return write_rows(_outcomes(sought, corpus, shown, output.format), output)
    except PatternError as error:
        (diagnostic,) = error.diagnostics
        log.error("%s", f"{patterns}: {error.reason}" if patterns else diagnostic)
        console().print(draw_excerpt(diagnostic.source_line, diagnostic.place), soft_wrap=True)
        return 2


def _refuse_clashes(counts: bool, draws: bool, form: str) -> None:
    if draws and (counts or form != "text"):
        raise MascError("--tree draws the matches, so it goes with none of --count, --by and --format")
    if counts and form == "kwic":
        raise MascError("--format kwic shows the matches, so it goes with neither --count nor --by")


def _first_inputs(given: str | None, output: Destination) -> list[Path]:
    """What stands in the place of the pattern is an input, and gets the same care as the others."""
    if given is None:
        return []
    if given.startswith("--") and not Path(given).exists():
        raise MascError(f"{given}: there is no such option. See --help.")
    paths = expand_wildcards(Path(given))
    arguments = (*output.invocation.arguments, *(("inputs", path) for path in paths))
    refuse_to_overwrite(replace(output.invocation, arguments=arguments))
    return paths


def _outcomes(
    patterns: Sequence[SoughtPattern], corpus: Corpus, shown: FrequencyTable | MatchViews, form: str
) -> Iterator[Iterable[Row] | InputError]:
    queries = {pattern.name: pattern.query for pattern in patterns}
    absent = AbsentLabels(queries, shown.open_keys if isinstance(shown, FrequencyTable) else ())
    searched = failed = False
    for batch in corpus:
        if isinstance(batch, InputError):
            failed = True
            yield batch
            continue
        if isinstance(shown, FrequencyTable):
            shown.add(batch)
            yield ()
        else:
            if not searched:
                yield shown.header()
            yield shown.rows(batch)
            sys.stdout.flush()
        searched = True
        absent.see(batch.forest, shown.matched)
    if searched:
        absent.check_keys()
    if isinstance(shown, FrequencyTable) and (searched or not failed):
        yield frequency_rows(shown, form, named=UNNAMED not in queries)
    for notice in absent.notices() if searched else ():
        log.warning("%s", notice)
