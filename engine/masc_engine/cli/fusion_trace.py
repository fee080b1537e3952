"""The trace of a fusion: its theme, its alignment with the rule behind each pair, and the source of each word."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from masc_engine.cli.trace import draw_cuts, labelled_table
from masc_engine.fusion.results import Fusion, Link
from masc_engine.reports.stretches import origins
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice, FusedChoice

_SHOWN = 8  # sentences of a theme, and alignments


def draw_fusion(name: str, fusion: Fusion) -> RenderableType:
    table = labelled_table()
    for label, cell in _details(fusion):
        table.add_row(label, cell)
    if fusion.candidate:
        table.add_row("basis", draw_cuts(fusion.candidate))
        table.add_row("words", _origins(fusion.candidate))
    table.add_row("why", Text(fusion.why))
    return Group(Text(f"{name}: {fusion.text or '(nothing)'}", "bold"), table, "")


def choice_details(choice: Choice) -> Iterator[tuple[str, Text]]:
    assert isinstance(choice, FusedChoice)
    for fusion in choice.fusions:
        yield from _details(fusion)
    if choice.fusions:
        yield "words", _origins(choice.candidate)
    for difference in choice.unsaid:
        yield "unsaid", Text(f"the sources differ on {difference}", "yellow")


def _details(fusion: Fusion) -> Iterator[tuple[str, Text]]:
    for at, sentence in enumerate(fusion.sentences[:_SHOWN]):
        yield "" if at else "theme", Text.assemble((f"{sentence.document.id}: ", "dim"), sentence.text)
    if len(fusion.sentences) > _SHOWN:
        yield "", Text(f"and {len(fusion.sentences) - _SHOWN} more", "dim")
    alignments = [(source, list(links)) for source, links in groupby(fusion.links, lambda link: link.source)]
    for at, (source, links) in enumerate(alignments[:_SHOWN]):
        pairs = Text(" ").join(_pair(fusion, link) for link in links)
        yield "" if at else "aligns", Text.assemble((f"{fusion.sentences[source].document.id}: ", "dim"), pairs)
    aligned = {fusion.basis, *(link.source for link in fusion.links)}
    if fusion.candidate and (apart := [each for at, each in enumerate(fusion.sentences) if at not in aligned]):
        yield "apart", Text(", ".join(each.document.id for each in apart) + " did not align", "dim")
    for difference in fusion.differences:
        yield "differ", Text(str(difference), "yellow")


def _origins(candidate: Candidate) -> Text:
    """Each stretch of the sentence, and the document that it was taken from."""
    drawn = []
    for source, group in groupby(origins(candidate), lambda each: each.sentence and each.sentence.document.id):
        text = "".join(each.space + each.text for each in group).strip()
        drawn.append(Text.assemble(text, (f"‹{source or 'added'}›", "cyan")))
    return Text(" ").join(drawn)


def _pair(fusion: Fusion, link: Link) -> Text:
    own, other = fusion.trees[fusion.basis].words[link.word].text, fusion.trees[link.source].words[link.other].text
    rules = f"‹{', '.join(link.rules)}›" if link.rules else ""
    return Text.assemble(own if own.lower() == other.lower() else f"{own}={other}", (rules, "cyan"))
