"""What `masc-dsl explain` prints for two sentences."""

from collections.abc import Iterator

from rich.text import Text

from masc_dsl.trees.spelling import printable
from masc_engine.authoring.descriptions import Detail
from masc_engine.authoring.explaining_pairs import PairExplanation, WordLink
from masc_engine.cli.drawing import draw_tree
from masc_engine.cli.screen import Screen

_HEADINGS = {
    "aligned": ("They align.", "bold green"),
    "partly": ("Some phrases align, but no verb.", "bold yellow"),
    "clash": ("They clash.", "bold yellow"),
    "missed": ("They do not align.", "bold red"),
}
_LABEL_WIDTH = 10


def pair_fields(found: PairExplanation) -> dict[str, object]:
    def word(side: int, at: int) -> dict[str, object]:
        own = found.trees[side].words[at]
        return {"text": own.text, "span": (own.start, own.end)}

    miss = found.miss
    return {
        "sentences": [tree.text for tree in found.trees],
        "outcome": found.outcome,
        "links": [link._asdict() | {"a": word(0, link.a), "b": word(1, link.b)} for link in found.links],
        "unaligned": {name: [word(side, at) for at in found.unaligned[side]] for side, name in enumerate("ab")},
        "clashes": [each._asdict() for each in found.clashes],
        "miss": miss
        and {
            "a": miss.words and word(0, miss.words[0]),
            "b": miss.words and word(1, miss.words[1]),
            "rule": miss.rule and miss.rule.name,
            "facts": [fact._asdict() for fact in miss.facts],
        },
    }


def pair_lines(found: PairExplanation, screen: Screen) -> Iterator[Text]:
    def details(*facts: Detail) -> Iterator[Text]:
        for label, text in facts:
            yield Text.assemble((f"  {label:{_LABEL_WIDTH}}  ", "cyan"), screen.wrapped(text, _LABEL_WIDTH + 4))

    for letter, tree in zip("AB", found.trees, strict=True):
        yield Text.assemble((f"{letter}  ", "bold"), screen.wrapped(tree.text, 3))
    heading, style = _HEADINGS[found.outcome]
    yield Text(f"\n{heading}", style)
    yield from _link_lines(found)
    yield from details(*found.clashes)
    for letter, tree, words in zip("AB", found.trees, found.unaligned, strict=True):
        if words and found.links:
            yield from details(Detail(f"only in {letter}", " ".join(tree.words[at].text for at in words)))
    if miss := found.miss:
        yield Text("\nThe nearest miss:", "bold")
        closest = f"`{miss.rule.name}` ({miss.rule.place.brief})" if miss.rule else "none comes close"
        yield from details(Detail("rule", closest), *miss.facts)
    if found.miss or found.outcome == "missed":
        for side, letter in enumerate("AB"):
            yield Text(f"\nDependencies of {letter}", "bold")
            yield draw_tree(found.trees[side], "deps", {miss.words[side]: " ◀"} if miss and miss.words else {})


def _link_lines(found: PairExplanation) -> Iterator[Text]:
    first, second = found.trees
    pairs = [
        printable(f"{first.words[link.a].text} {'≈' if link.inferred else '='} {second.words[link.b].text}")
        for link in found.links
    ]
    width = max(map(len, pairs), default=0)
    for pair, link in zip(pairs, found.links, strict=True):
        grounds = _grounds(link)
        yield Text.assemble(f"  {pair:{width + 2}}", (grounds, "dim")) if grounds else Text(f"  {pair}")


def _grounds(link: WordLink) -> str:
    return printable(", ".join(link.rules)) + (f"; the name is in {link.name.upper()}" if link.name else "")
