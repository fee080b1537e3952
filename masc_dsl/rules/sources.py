"""Find a rule file, and read it together with the files that it uses."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.errors import Diagnostic, Identifier, InputError, RuleError
from masc_dsl.phrasing import either
from masc_dsl.rules.scope import UseGraph
from masc_dsl.rules.shipped import SHIPPED, is_shipped, shipped_sets
from masc_dsl.rules.syntax.caching import parsed_file
from masc_dsl.rules.syntax.keywords import DEFINITIONS, SCOPES
from masc_dsl.rules.syntax.statements import RuleFile, UseLine
from masc_dsl.streams import decode
from masc_dsl.trees.tree import wrong_type

MAX_FILE_BYTES = 5_000_000
MAX_USE_DEPTH = 50
_HEADING = re.compile(rf"^[ \t]*(?:{'|'.join([*DEFINITIONS, *SCOPES, 'match', 'deps'])})\s", re.MULTILINE)


def find_rules(source: str | Path) -> Path:
    """The file at a path, or the shipped set of that name."""
    if not isinstance(source, str | os.PathLike):
        raise wrong_type("load_rules", "the path of one rule file, or the name of a shipped set", source)
    path, shipped = Path(source), shipped_sets()
    if str(source) in shipped and not (isinstance(source, Path) and path.is_file()):
        return shipped[str(source)]
    if not path.exists():
        if is_file(Path(f"{source}.txt")):  # some editors add that suffix, and some systems hide it
            raise InputError(f"{source}: no such rule file; did you mean {source}.txt? Rename it, or give that name")
        raise InputError(f"{source}: no such rule file; give a path, or one of the shipped sets: {', '.join(shipped)}")
    return path


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); name a readable file") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: a rule file or table may hold {MAX_FILE_BYTES:,} bytes; split it")
    text = decode(data)
    if "\0" in text:
        raise InputError(f"{path}: is not text; name a file that was saved as plain text")
    return text


def used_path(use: UseLine, file: RuleFile) -> Path:
    return SHIPPED / f"{use.target.text}.trim" if use.shipped else Path(file.name).parent / use.target.text


def is_file(path: Path) -> bool:
    """False also for a name that no file could have, where `Path.is_file` raises."""
    return os.path.isfile(path)  # noqa: PTH113


def read_beside(path: Path, mention: Identifier) -> str:
    """The text of a file that a rule file names. Raises RuleError, placed at the mention."""
    if not is_file(path):
        raise RuleError([report("missing-file", mention.place, name=mention.text, advice=_whereabouts(path, mention))])
    try:
        return read_source(path)
    except InputError as error:
        raise RuleError([report("missing-file", mention.place, name=mention.text, advice=error)]) from None


def _whereabouts(path: Path, mention: Identifier) -> str:
    folder, shipped = Path(mention.place.file).parent, shipped_sets()
    neighbours = [file.name for file in folder.glob(f"*{'.tsv' if path.suffix == '.tsv' else '.trim'}")]
    neighbours = [name for name in neighbours if name != Path(mention.place.file).name]
    if folder != SHIPPED == path.parent:
        own = [f'use "{name}"' for name in neighbours if name == path.name]
        return f"a file of your own goes in quotes: {own[0]}" if own else suggestion(path.stem, shipped)
    stems = [Path(name).stem for name in neighbours]
    if near := [path.stem] if path.stem in stems else closest(path.stem, stems, 0.75 if path.stem in shipped else 0.6):
        return f"did you mean {either(name for name in neighbours if Path(name).stem in near)}?"
    if near := [path.stem] if path.stem in shipped else closest(path.stem, shipped, 0.8):
        return f"for the shipped set, write `use {near[0]}`"
    return "give a path that starts from this file's folder"


@lru_cache(maxsize=8)
def read_pairs(text: str, mention: Identifier) -> frozenset[tuple[str, str]]:
    """A pair a line, its two words parted by a tab."""
    pairs = set()
    for number, line in enumerate(text.splitlines(), start=1):
        cells = line.split()
        if len(cells) > 2 and "\t" in line:
            cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
        if cells and line[0] != "#":
            if len(cells) != 2:
                raise RuleError([report("bad-table", mention.place, name=mention.text, line=number, cells=len(cells))])
            pairs.add((cells[0], cells[1]))
    return table_of(pairs)


def table_of(pairs: Iterable[tuple[str, str]]) -> frozenset[tuple[str, str]]:
    """In lower case, for matching. A second word with capitals is also there as it was written, for templates."""
    return frozenset((first.lower(), each) for first, second in pairs for each in (second.lower(), second))


def _is_rule_file(file: RuleFile, path: Path) -> bool:
    """A fault quotes its line, and `use` may name any file, so only what is meant as rules has its faults shown."""
    return not file.diagnostics or (path.suffix == ".trim" and bool(_HEADING.search(file.text)))


def gather(path: Path, text: str, unsaved: Mapping[Path, str]) -> tuple[UseGraph, list[Diagnostic]]:
    """The file with all that it uses, and what is wrong with the `use` lines."""
    done: dict[Path, RuleFile] = {}
    targets: dict[UseLine, RuleFile] = {}
    diagnostics: list[Diagnostic] = []

    def visit(file: RuleFile, chain: tuple[Path, ...], mentions: tuple[UseLine, ...]) -> None:
        for use in file.uses:
            target = used_path(use, file)
            try:
                source = read_beside(target, use.target)
            except RuleError as error:
                diagnostics.extend(error.diagnostics)
                continue
            real = target.resolve()
            if real in chain:
                circle = " -> ".join(step.name for step in (*chain[chain.index(real) :], real))
                links = [*mentions[chain.index(real) :], use]
                diagnostics.extend(report("circular-use", link.target.place, circle=circle) for link in links)
            elif len(chain) > MAX_USE_DEPTH:
                diagnostics.append(report("too-large", use.target.place, limit=f"{MAX_USE_DEPTH} levels of `use`"))
            elif real not in done:
                used = parsed_file(unsaved.get(real, source), str(target))
                if _is_rule_file(used, real):
                    visit(used, (*chain, real), (*mentions, use))
                else:
                    diagnostics.append(report("not-a-rule-file", use.target.place, name=use.target.text))
            if real in done:
                targets[use] = done[real]
        done[chain[-1]] = file

    visit(parsed_file(text, str(path)), (path.resolve(),), ())
    *used, own = done.values()
    return UseGraph((*sorted(used, key=lambda file: not is_shipped(file.name)), own), targets), diagnostics
