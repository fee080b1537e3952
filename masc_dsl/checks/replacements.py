"""Definitions that replace others, or fail to, where their author may not mean it."""

from collections.abc import Collection, Iterator

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.errors import Diagnostic, Place
from masc_dsl.phrasing import either
from masc_dsl.rules.model import Key
from masc_dsl.rules.scope import UseGraph, extends, key_of
from masc_dsl.rules.shipped import is_shipped, shipped_home
from masc_dsl.rules.syntax.statements import Definition, RuleFile, Unreadable

_KEYWORDS = {"pattern": "words|pattern", "trim": "trim|mcr"}


def replacement_faults(file: RuleFile, graph: UseGraph, always: Collection[Key]) -> Iterator[Diagnostic]:
    """`always` holds the shipped guards and repairs, which apply without a `use`."""
    given_up = {key for user, *_, keys in graph.withouts() if user.name in graph.reach[file.name] for key in keys}
    for definition in (each for each in file.definitions if not isinstance(each, Unreadable)):
        key, (name, place) = key_of(definition), definition.name
        others = [other for other in graph.namesakes[key] if other.name.place.file != file.name]
        beaten = [other for other in others if graph.beats(definition, other)]
        is_always = key in always and not is_shipped(file.name)
        if definition.scope == "override":
            if not others and not is_always and all(each.complete for each in graph.files):
                yield from _idle_override(definition, graph)
        elif (beaten or is_always) and key not in given_up and not extends(definition):
            other = f"the one at {beaten[-1].name.place.brief}" if beaten else "the shipped one"
            yield report("missing-override", place, kind=definition.kind, name=name, other=other)


def _idle_override(definition: Definition, graph: UseGraph) -> Iterator[Diagnostic]:
    """A shipped list or pattern can be replaced from afar; a shipped trim applies only if its set is used."""
    (stock, name), file = key_of(definition), definition.name.place.file
    home = shipped_home(name, _KEYWORDS.get(stock, stock))
    if home and stock not in ("trim", "strategy"):
        return
    known = {key[1]: each[0] for key, each in graph.namesakes.items() if key[0] == stock}
    near = closest(name, (text for text, each in known.items() if each.name.place.file != file and " " not in text))
    advice = f"add the line `use {home}`" if home else f"did you mean {either(near)}?" if near else "remove `override`"
    yield report("idle-override", definition.name.place, name=name, advice=advice)


def conflict_faults(graph: UseGraph) -> Iterator[Diagnostic]:
    for winner, loser in graph.clashes():
        place = winner.name.place
        if is_shipped(place.file):
            place = _use_of(place.file, graph)
        elif winner.scope == loser.scope == "override":
            continue  # which is an error
        first, second = loser.name.place.brief, winner.name.place.brief
        yield report("name-clash", place, name=winner.name.text, first=first, second=second)


def _use_of(file: str, graph: UseGraph) -> Place:
    """The `use` line of the file being checked that leads to a shipped file."""
    uses = (use for use in graph.files[-1].uses if use in graph.targets)
    return next(use.target.place for use in uses if file in graph.reach[graph.targets[use].name])
