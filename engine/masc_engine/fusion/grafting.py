"""Add to a pruned basis: the shared phrases that it lacks, and the other side of each number that is in dispute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import between, each_of, first_of, last_of
from masc_dsl.editing.wording import Piece, Run
from masc_engine.compression.finishing import revise
from masc_engine.fusion.analysis import Analysis
from masc_engine.fusion.comparison import Comparison
from masc_engine.fusion.differences import stated
from masc_engine.fusion.planning import Clause, combined, provenance
from masc_engine.fusion.pruning import Pruned
from masc_engine.runtime.candidates import Candidate


class Insertion(NamedTuple):
    rule: str
    beside: int  # a word of the basis
    before: tuple[Piece, ...] = ()
    after: tuple[Piece, ...] = ()
    capital: bool | None = None  # of that word, which may no longer open the sentence


def completed(pruned: Pruned, donors: Sequence[Pruned]) -> Candidate:
    """A donor gives only what its own guards let it keep beside the same word, so a graft claims nothing new."""
    insertions = [*_grafts(pruned, donors), *_rival_numbers(pruned)]
    candidate = pruned.candidate
    replaced = dict(candidate.replaced)
    for _, at, before, after, capital in insertions:
        own = Run(pruned.intersection.basis.outline.tree, at, at + 1, capital=capital)
        replaced[at] = (*before, *replaced.get(at, (own,)), *after)
    if insertions:
        candidate = revise(candidate, replaced, [Cut(each.rule, 0) for each in insertions])
    first = Clause(candidate, pruned.intersection.basis)
    return next(filter(None, (combined(first, each) for each in _further_clauses(pruned, donors))), candidate)


def _further_clauses(pruned: Pruned, donors: Sequence[Pruned]) -> Iterator[Clause]:
    """Confirmed clauses of the theme, of which the basis has nothing but the subject."""
    said = set(pruned.intersection.basis.keys)
    for intersection, candidate in donors:
        clause = Clause(candidate, source := intersection.basis)
        if clause.subject is not None and intersection.confirmed >> clause.verb & 1 and not intersection.rival_numbers:
            predicate = clause.kept & source.telling & ~source.outline.subtrees[clause.subject]
            known = next((each.shared.right for each in pruned.intersection.comparisons if each.right is source), -1)
            if not predicate & known and said.isdisjoint(source.keys[at] for at in each_of(predicate)):
                yield clause


def _run(sentence: Analysis, words: int) -> Run:
    """From the first of the words to the last, to stand anywhere in a sentence."""
    first = first_of(words)
    opens = first == first_of(sentence.outline.content) and not sentence.marks.identifying >> first & 1
    opens = opens and not sentence.marks.proper_name >> first & 1
    return Run(sentence.outline.tree, first, last_of(words) + 1, sentence.sentence, False if opens else None)


def _grafts(pruned: Pruned, donors: Sequence[Pruned]) -> Iterator[Insertion]:
    basis = pruned.intersection.basis
    comparisons = {id(each.right): each for each in pruned.intersection.comparisons}
    said, filled = set(basis.keys), set[tuple[int, str]]()
    for donor in donors:
        source = donor.intersection.basis
        if comparison := comparisons.get(id(source)):
            for host, phrase, words in _offers(pruned, donor, comparison):
                keys = {source.keys[at] for at in each_of(words & source.content)}
                slot = host, "before" if phrase < source.words[phrase].head else _role(source, phrase)
                if keys.isdisjoint(said) and slot not in filled:
                    said |= keys
                    filled.add(slot)
                    yield _placed(pruned, comparison, host, phrase, words)


def _offers(pruned: Pruned, donor: Pruned, comparison: Comparison) -> Iterator[tuple[int, int, int]]:
    """A kept word of the basis; the top of a phrase that the donor has at the same word; and that phrase's words."""
    basis, source = pruned.intersection.basis, donor.intersection.basis
    welcome = donor.intersection.aligned & donor.intersection.shared
    for host, (twin, _) in comparison.shared.links.items():
        is_same = basis.keys[host] == source.keys[twin] and basis.words[host].tag[:2] == source.words[twin].tag[:2]
        is_plain = not (basis.marks.denied | basis.marks.hedged | comparison.clashes.barred) >> host & 1
        is_same = is_same and _article(basis, host) == _article(source, twin)
        if (
            is_same
            and is_plain
            and (pruned.candidate.kept & comparison.confirmed) >> host & 1
            and donor.candidate.kept >> twin & 1
        ):
            roles = {_role(basis, child) for child in basis.children[host]}
            roles |= {"time"} if basis.marks.time_word else set()
            for phrase in source.children[twin]:
                words = source.outline.subtrees[phrase] & donor.candidate.kept & source.outline.content
                if phrase < twin:  # all that stands before a noun comes as one, to a noun that has nothing there
                    words = between(first_of(words | 1 << twin), twin) & source.outline.content
                    if words & ~donor.candidate.kept or any(child < host for child in basis.children[host]):
                        continue
                content = words & source.content
                fits = source.marks.graft >> phrase & words >> phrase & 1 and _role(source, phrase) not in roles
                is_shared = content & welcome and not content & ~welcome & ~source.marks.description
                is_wanted = is_shared or (content and not content & ~source.marks.description)
                if fits and is_wanted and not words & comparison.shared.right and _is_whole(source, words):
                    yield host, phrase, words


def _article(sentence: Analysis, noun: int) -> list[str]:
    """What suits "the port" need not suit "a port"."""
    folded = each_of(sentence.outline.subtrees[noun] & sentence.marks.folded & between(0, noun))
    return [
        sentence.keys[at][0] for at in folded if sentence.words[at].head == noun and sentence.words[at].pos == "DET"
    ]


def _role(sentence: Analysis, word: int) -> str:
    """A host takes one phrase in each role. A time is a time, with a preposition or without."""
    if sentence.outline.subtrees[word] & sentence.marks.time_word:
        return "time"
    return sentence.keys[word] if sentence.marks.function_word >> word & 1 else sentence.words[word].dep


def _is_whole(sentence: Analysis, words: int) -> bool:
    """Whether its pruning has left it in one piece."""
    return between(first_of(words), last_of(words) + 1) & sentence.outline.content == words


def _placed(pruned: Pruned, comparison: Comparison, host: int, phrase: int, words: int) -> Insertion:
    """Circumstantials keep their source order: a graft follows whatever it follows in its own sentence."""
    basis, source = pruned.intersection.basis, comparison.right
    kept = pruned.candidate.kept & basis.outline.content
    piece, links = _run(source, words), comparison.shared.links
    children = [child for child in basis.children[host] if kept >> child & 1]
    if phrase < source.words[phrase].head:
        return Insertion("graft", host, (piece,), capital=source.words[links[host][0]].text[0].isupper())
    earlier = [
        child
        for child in children
        if child > host and (basis.marks.complement >> child & 1 or links.get(child, (phrase,))[0] < phrase)
    ]
    at = max((last_of(basis.outline.subtrees[child] & kept) for child in earlier), default=host)
    if source.words[phrase].dep != "appos":
        return Insertion("graft", at, after=(piece,))
    following = pruned.candidate.kept >> at + 1 << at + 1
    closing = (",",) if following & -following & basis.outline.content else ()
    return Insertion("graft", at, after=(",", piece, *closing))


def _rival_numbers(pruned: Pruned) -> Iterator[Insertion]:
    basis, kept = pruned.intersection.basis, pruned.candidate.kept
    for word, rivals in pruned.intersection.rival_numbers.items():
        if kept >> word & 1:
            pieces: list[Piece] = []
            for source, other in rivals:
                pieces += [";" if pieces else "(", _run(source, stated(source, "number", other))]
                pieces += provenance(source.sentence.document, basis.sentence.document).split()
            at = last_of(stated(basis, "number", word) & kept)
            yield Insertion("difference", at, after=(*pieces, ")"))
