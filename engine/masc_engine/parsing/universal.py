"""spaCy's English dependencies as Universal Dependencies (version 2).

UD makes content words the heads, so prepositions and copulas change places with their complements; conjuncts hang
from the first, and a conjunction from the conjunct that it precedes. The rest is a change of names.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from masc_dsl.trees.tree import Word

RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "fixed",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
# Labels that depend on whether the head is a noun: (if it is, if it is not).
BY_HEAD = {
    "prep": ("nmod", "obl"),
    "agent": ("nmod", "obl:agent"),
    "npadvmod": ("nmod:unmarked", "obl:unmarked"),
    "clause": ("acl", "advcl"),
}
NOUNS = ("NN", "PRP", "CD", "DT", "$")


@dataclass(eq=False, slots=True)
class _Token:
    index: int
    word: Word
    dep: str
    head: "_Token | None" = None
    under_noun: bool = False
    children: list["_Token"] = field(default_factory=list)

    def child(self, *deps: str) -> "_Token | None":
        return next((child for child in self.children if child.dep in deps), None)

    def attach(self, head: "_Token | None", dep: str) -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.dep = head, dep

    def yield_to(self, child: "_Token", own_dep: str, child_dep: str) -> None:
        """The child takes this token's place and its dependents, and this token hangs from it."""
        child.attach(self.head, child_dep)
        child.under_noun = self.under_noun
        for other in list(self.children):
            if other.dep != "fixed":
                other.attach(child, other.dep)
        self.attach(child, own_dep)


def to_universal(words: Sequence[Word]) -> tuple[Word, ...]:
    tokens = [_Token(index, word, word.dep) for index, word in enumerate(words)]
    for token in tokens:
        if token.word.head >= 0:
            token.attach(tokens[token.word.head], token.dep)
            token.under_noun = words[token.word.head].tag.startswith(NOUNS)
    for step in (
        _join_to_first_conjunct,
        _demote_preposition,
        _demote_copula,
        _raise_subject,
        _turn_name,
        _move_conjunction,
    ):
        for token in tokens:
            step(token)
    return tuple(
        token.word._replace(head=token.head.index if token.head else -1, dep=_label(token)) for token in tokens
    )


def _join_to_first_conjunct(token: _Token) -> None:
    if token.dep in ("conj", "cc") and token.head and token.head.dep == "conj":
        token.attach(token.head.head, token.dep)


def _demote_preposition(token: _Token) -> None:
    if token.word.tag.startswith(NOUNS) and token.dep != "prep":
        return
    complement = token.child("pobj")
    second = token.child("pcomp")
    if complement and second:  # "because of"
        second.dep = "fixed"
    dep = "prep" if token.dep in ("dative", "pcomp", "advmod") else token.dep
    if complement:
        token.yield_to(complement, "case", dep)
    elif second and (second.children or second.word.tag.startswith("VB")):
        is_clause = not second.child("pobj")
        token.yield_to(second, "mark" if is_clause else "case", "clause" if is_clause and dep == "prep" else dep)
    elif token.dep == "prep" and (inner := token.child("prep")):  # "out of"
        token.yield_to(inner, "case", dep)


def _demote_copula(token: _Token) -> None:
    if token.word.lemma != "be" or token.dep in ("aux", "auxpass"):
        return
    if token.child("expl"):
        if subject := token.child("attr"):
            subject.dep = "nsubj"
        return
    following = (child for child in token.children if child.dep == "prep" and child.index > token.index)
    if predicate := token.child("acomp", "attr") or next(following, None):
        token.yield_to(predicate, "cop", token.dep)


def _raise_subject(token: _Token) -> None:
    """In "wants him to go", UD has an object and an open complement."""
    if token.dep != "ccomp" or not token.head or token.child("mark"):
        return
    verbs = [token, *(child for child in token.children if child.dep in ("aux", "auxpass", "cop"))]
    subject = token.child("nsubj", "nsubjpass")
    if subject and not any(verb.word.tag in ("VBD", "VBZ", "VBP", "MD") for verb in verbs):
        subject.attach(token.head, "dobj")
        token.dep = "xcomp"


def _turn_name(token: _Token) -> None:
    """A person's name is headed by its first word, and an amount of money by its sign."""
    if token.word.tag == "CD" and (sign := next((c for c in token.children if c.word.tag == "$"), None)):
        parts = [child for child in token.children if child.dep == "compound"]
        token.yield_to(sign, "nummod", token.dep)
        for part in parts:
            part.attach(token, "compound")
    elif token.word.ent == "PERSON" and token.dep not in ("compound", "flat"):
        parts = [child for child in token.children if child.dep == "compound" and child.word.ent == "PERSON"]
        for part in parts[1:]:
            part.dep = "flat"
        if parts:
            token.yield_to(parts[0], "flat", token.dep)


def _move_conjunction(token: _Token) -> None:
    if token.head and (token.dep == "cc" or token.word.tag == ",") and token.index > token.head.index:
        later = [
            child for child in token.head.children if child.index > token.index and child.dep not in ("punct", "cc")
        ]
        following = min(later, key=lambda child: child.index, default=None)
        if following and (token.dep == "punct" or following.dep == "conj"):
            token.attach(following, token.dep)


def _label(token: _Token) -> str:
    if token.dep in BY_HEAD:
        return BY_HEAD[token.dep][not token.under_noun]
    if token.dep == "aux" and token.word.tag == "TO":
        return "mark"
    return RENAMED.get(token.dep, token.dep)
