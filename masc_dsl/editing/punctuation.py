"""What each punctuation mark is there for, so that it can stay or go with the words that call for it.

In "In 1990, Ames, a baker, left." the first comma belongs to "In 1990" and the others to "a baker".
"""

from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet

# Where several marks come to stand side by side, the strongest stays.
STRENGTH = {",": 1, "-": 2, "--": 2, "---": 2, "–": 2, "—": 2, "_": 2, ":": 3, ";": 3}
_CLOSERS = {
    "(": ")", "[": "]", "{": "}", "“": "”\"", "‘": "’", "«": "»", "``": "''\"”", "`": "'", '"': "''\"”", "'": "'",
    "''": "''",
}  # fmt: skip
# Dependents before their head that no comma of their own follows.
_UNMARKED = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl", "mark", "cc", "aux", "auxpass", "det"])
# Dependents after their head that would have a comma of their own, were another's not there already.
_DETACHED = frozenset(["appos", "relcl", "advcl", "parataxis", "conj", "cc", "acl", "ccomp"])

Reason = tuple[WordSet, WordSet]  # holds while a word of each set is kept


class Separator(NamedTuple):
    at: int
    strength: int
    reasons: tuple[Reason, ...]


class Pair(NamedTuple):
    """Quotes or brackets."""

    opening: int
    closing: int
    inside: WordSet


def mark_at(outline: Outline, at: int) -> str:
    word = outline.tree.words[at]
    return outline.tree.text[word.start : word.end]


def pairs(outline: Outline, marks: list[int]) -> list[Pair]:
    found: list[Pair] = []
    unclosed: list[int] = []
    words = outline.tree.words
    for at in marks:
        mark = mark_at(outline, at)
        if words[at].tag == "POS":
            continue
        closed = next((opening for opening in reversed(unclosed) if mark in _CLOSERS[mark_at(outline, opening)]), None)
        if closed is not None:
            del unclosed[unclosed.index(closed) :]
            found.append(Pair(closed, at, WordSet.span(closed, at) & outline.content))
        elif mark in _CLOSERS:
            unclosed.append(at)
    return found


def without_outer_marks(outline: Outline, phrase: WordSet) -> WordSet:
    """From its first word to its last, with the quotes and brackets that hold only words of its own."""
    content = phrase & outline.content
    if not content:
        return phrase
    own = content.extent
    for opening, closing, inside in pairs(outline, list(outline.whole - outline.content)):
        is_part = inside and inside.issubset(content) and (inside != content or opening in phrase or closing in phrase)
        if is_part:
            own |= WordSet.of(opening, closing)
    return own - (outline.content - content) if content == own & outline.content else own & phrase


def ends_in_aside(outline: Outline, phrase: WordSet) -> bool:
    """Whether it ends in what a comma has set off, as "Ames, a baker" does, and so needs a comma after it."""
    words, at = outline.tree.words, (phrase & outline.content).last
    while at >= 0 and words[at].head in phrase:
        comma = (outline.subtrees[at] & outline.content).first - 1
        if words[at].dep in _DETACHED - {"conj", "cc"} and comma in phrase and words[comma].text == ",":
            return True
        at = words[at].head
    return False


def separators(outline: Outline, marks: list[int]) -> list[Separator]:
    """The commas, dashes, colons and semicolons that stand between words."""
    words, content = outline.tree.words, outline.content
    places = [at for at in marks if words[at].text in STRENGTH and not _is_hyphen(outline, at)]
    places = [at for at in places if content.first < at < content.last]
    followed = {content.before(at).last for at in places}
    asides: dict[int, list[tuple[int, Reason]]] = {}  # by their last word: governor, and the opening mark's reason
    found = []
    for at in places:
        before, after = content.before(at), content.after(at)
        left, right = _phrase_within(outline, before.last, before), _phrase_within(outline, after.first, after)
        closed = asides.get(before.last, [])
        reasons = [reason for _, reason in closed]
        if left >= 0 and words[left].head > at and words[left].dep not in _UNMARKED:
            rest = outline.subtrees[right if words[left].dep == "amod" and right >= 0 else words[left].head]
            reasons.append((outline.subtrees[left] & content, rest & after))
        if right >= 0 and (governor := words[right].head) >= 0:
            phrase, label = outline.subtrees[right] & content, words[right].dep
            if governor > at:
                opens = phrase.last in followed and label not in _UNMARKED
            else:
                sisters = phrase.last in followed and any(governor == other for other, _ in closed)
                opens = not reasons or sisters or label in _DETACHED
            if opens:
                reasons.append((phrase, _host(outline, right, at) & (content - phrase)))
                if label not in ("conj", "cc"):
                    asides.setdefault(phrase.last, []).append((governor, reasons[-1]))
        if words[at + 1].tag == "''":  # it ends a quotation
            reasons.append((WordSet.of(before.last), after))
        neighbours = (WordSet.of(before.last), outline.subtrees[after.first] & after)
        found.append(Separator(at, STRENGTH[words[at].text], tuple(reasons or [neighbours])))
    return _with_dashes_paired(found, content)


def _with_dashes_paired(found: list[Separator], content: WordSet) -> list[Separator]:
    """Two dashes stay or go with what stands between them, however the parser hung it."""
    dashes = [mark for mark in found if mark.strength == STRENGTH["--"]]
    if len(dashes) != 2:
        return found
    inside = WordSet.span(dashes[0].at, dashes[1].at) & content
    return [mark._replace(reasons=((inside, content - inside),)) if mark in dashes else mark for mark in found]


def _is_hyphen(outline: Outline, at: int) -> bool:
    word, text = outline.tree.words[at], outline.tree.text
    glued = text[word.start - 1 : word.start] != " " or text[word.end : word.end + 1] != " "
    numbers = text[word.start - 1 : word.start].isdigit() and text[word.end : word.end + 1].isdigit()
    return (word.text == "-" and glued) or numbers


def _phrase_within(outline: Outline, word: int, side: WordSet) -> int:
    """The head of the largest phrase around the word that lies wholly on this side; -1 where none does."""
    top = -1
    while word >= 0 and (outline.subtrees[word] & outline.content).issubset(side):
        top, word = word, outline.tree.words[word].head
    return top


def _host(outline: Outline, aside: int, mark: int) -> WordSet:
    """What must stay for a phrase to be set off from it: an apposition that replaces its noun needs no commas."""
    word = outline.tree.words[aside]
    if word.dep == "appos":
        return WordSet.of(word.head)
    return WordSet.span(0, mark) if word.dep in ("conj", "cc") else outline.subtrees[word.head]
