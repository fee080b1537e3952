"""Add to a pruned basis: the shared phrases that it lacks, and the other side of each number that is in dispute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.wording import Piece, Run
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.analysis import FusionSentence
from masc_engine.fusion.comparison import SentenceComparison
from masc_engine.fusion.intersection import stated
from masc_engine.fusion.planning import PrunedClause, combined, provenance
from masc_engine.fusion.pruning import Pruned
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import revise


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
        own = Run(pruned.intersection.basis.tree, at, at + 1, capital=capital)
        replaced[at] = (*before, *replaced.get(at, (own,)), *after)
    if insertions:
        candidate = revise(
            candidate, pruned.intersection.basis.mender, replaced, [Cut(each.rule, NO_WORDS) for each in insertions]
        )
    first = PrunedClause(candidate, pruned.intersection.basis)
    return next(filter(None, (combined(first, each) for each in _further_clauses(pruned, donors))), candidate)


def _further_clauses(pruned: Pruned, donors: Sequence[Pruned]) -> Iterator[PrunedClause]:
    """Confirmed clauses of the theme, of which the basis has nothing but the subject."""
    said = set(pruned.intersection.basis.keys)
    for intersection, candidate in donors:
        clause = PrunedClause(candidate, source := intersection.basis)
        if clause.subject is not None and clause.verb in intersection.confirmed and not intersection.rival_numbers:
            predicate = (clause.kept & source.salient) - source.outline.subtrees[clause.subject]
            compared = (each.shared.right for each in pruned.intersection.comparisons if each.right is source)
            known = next(compared, source.outline.whole)
            if not predicate & known and said.isdisjoint(source.keys[at] for at in predicate):
                yield clause


def _run(sentence: FusionSentence, words: WordSet) -> Run:
    """From the first of the words to the last, to stand anywhere in a sentence."""
    first = words.first
    opens = first == sentence.outline.content.first and first not in sentence.classes.identifying
    opens = opens and first not in sentence.classes.proper_name
    return Run(sentence.tree, first, words.last + 1, sentence.sentence, False if opens else None)


def _grafts(pruned: Pruned, donors: Sequence[Pruned]) -> Iterator[Insertion]:
    basis = pruned.intersection.basis
    comparisons = {id(each.right): each for each in pruned.intersection.comparisons}
    said, filled = set(basis.keys), set[tuple[int, str]]()
    for donor in donors:
        source = donor.intersection.basis
        if comparison := comparisons.get(id(source)):
            for host, phrase, words in _graftable(pruned, donor, comparison):
                keys = {source.keys[at] for at in words & source.content}
                slot = host, "before" if phrase < source.words[phrase].head else _role(source, phrase)
                if keys.isdisjoint(said) and slot not in filled:
                    said |= keys
                    filled.add(slot)
                    yield _placed(pruned, comparison, host, phrase, words)


def _graftable(pruned: Pruned, donor: Pruned, comparison: SentenceComparison) -> Iterator[tuple[int, int, WordSet]]:
    """A kept word of the basis; the top of a phrase that the donor has at the same word; and that phrase's words."""
    basis, source = pruned.intersection.basis, donor.intersection.basis
    agreed = donor.intersection.aligned & donor.intersection.shared
    for host, (partner, _) in comparison.shared.links.items():
        is_same = (
            basis.keys[host] == source.keys[partner] and basis.words[host].tag[:2] == source.words[partner].tag[:2]
        )
        is_plain = host not in basis.classes.denied | basis.classes.hedged | comparison.clashes.barred
        is_same = is_same and _article(basis, host) == _article(source, partner)
        if (
            is_same
            and is_plain
            and host in pruned.candidate.kept & comparison.confirmed
            and partner in donor.candidate.kept
        ):
            roles = {_role(basis, child) for child in basis.children[host]}
            roles |= {"time"} if basis.classes.time_word else set()
            for phrase in source.children[partner]:
                words = source.outline.subtrees[phrase] & donor.candidate.kept & source.outline.content
                if phrase < partner:  # all that stands before a noun comes as one, to a noun that has nothing there
                    words = WordSet.span(words.plus(partner).first, partner) & source.outline.content
                    if words - donor.candidate.kept or any(child < host for child in basis.children[host]):
                        continue
                content = words & source.content
                fits = phrase in source.classes.graft & words and _role(source, phrase) not in roles
                is_shared = content & agreed and content.issubset(agreed | source.classes.description)
                is_wanted = is_shared or (content and content.issubset(source.classes.description))
                if fits and is_wanted and not words & comparison.shared.right and _is_whole(source, words):
                    yield host, phrase, words


def _article(sentence: FusionSentence, noun: int) -> list[str]:
    """What suits "the port" need not suit "a port"."""
    folded = sentence.outline.subtrees[noun].before(noun) & sentence.classes.folded
    return [
        sentence.keys[at][0] for at in folded if sentence.words[at].head == noun and sentence.words[at].pos == "DET"
    ]


def _role(sentence: FusionSentence, word: int) -> str:
    """A host takes one phrase in each role. A time is a time, with a preposition or without."""
    if sentence.outline.subtrees[word] & sentence.classes.time_word:
        return "time"
    return sentence.keys[word] if word in sentence.classes.function_word else sentence.words[word].dep


def _is_whole(sentence: FusionSentence, words: WordSet) -> bool:
    """Whether its pruning has left it in one piece."""
    return words.extent & sentence.outline.content == words


def _placed(pruned: Pruned, comparison: SentenceComparison, host: int, phrase: int, words: WordSet) -> Insertion:
    """Circumstantials keep their source order: a graft follows whatever it follows in its own sentence."""
    basis, source = pruned.intersection.basis, comparison.right
    kept = pruned.candidate.kept & basis.outline.content
    piece, links = _run(source, words), comparison.shared.links
    children = [child for child in basis.children[host] if child in kept]
    if phrase < source.words[phrase].head:
        return Insertion("graft", host, (piece,), capital=source.words[links[host][0]].text[0].isupper())
    earlier = [
        child
        for child in children
        if child > host and (child in basis.classes.complement or links.get(child, (phrase,))[0] < phrase)
    ]
    at = max(((basis.outline.subtrees[child] & kept).last for child in earlier), default=host)
    if source.words[phrase].dep != "appos":
        return Insertion("graft", at, after=(piece,))
    following = pruned.candidate.kept.after(at)
    closing = (",",) if following.first in basis.outline.content else ()
    return Insertion("graft", at, after=(",", piece, *closing))


def _rival_numbers(pruned: Pruned) -> Iterator[Insertion]:
    basis, kept = pruned.intersection.basis, pruned.candidate.kept
    for word, rivals in pruned.intersection.rival_numbers.items():
        if word in kept:
            pieces: list[Piece] = []
            for source, other in rivals:
                pieces += [";" if pieces else "(", _run(source, stated(source, "number", other))]
                pieces += provenance(source.sentence.document, basis.sentence.document).split()
            at = (stated(basis, "number", word) & kept).last
            yield Insertion("difference", at, after=(*pieces, ")"))
