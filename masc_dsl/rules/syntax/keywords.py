"""How each definition and clause is written and what it does, for messages and for help in editors."""

from typing import NamedTuple

from masc_dsl.rules.model import Kind


class Keyword(NamedTuple):
    form: str
    meaning: str


DEFINITIONS = {
    "use": Keyword(
        'use "FILE.trim" [without RULE ...], or use NAME', "Take in the definitions of a file, or of a shipped set."
    ),
    "labels": Keyword(
        "labels ud, labels spacy, or labels dep = LABEL ...", "Say which labels this file uses, or declare its own."
    ),
    "words": Keyword("words NAME = WORD %LIST ...", "A list of words that `%NAME` stands for. Case is ignored."),
    "pairs": Keyword('pairs NAME = A:B ..., or pairs NAME from "FILE.tsv"', "A table of word pairs."),
    "pattern": Keyword("pattern NAME = PATTERN", "A named pattern, which `%NAME` stands for."),
    "strategy": Keyword("strategy NAME = RULE, (RULE | RULE, RULE)", "Run trims in order until the sentence fits."),
    "trim": Keyword("trim NAME [required]", "An edit that is offered, or with `required` made in every candidate."),
    "mcr": Keyword("mcr NAME", "A multi-candidate rule: an output for each match and option."),
    "guard": Keyword("guard NAME", "Reject the candidates that drop what must stay."),
    "repair": Keyword("repair NAME", "Mend what trimming left."),
    "paraphrase": Keyword("paraphrase NAME", "Two ways to say one thing, which fusion may align."),
    "clash": Keyword("clash NAME", "A way in which two aligned sentences disagree."),
    "graft": Keyword("graft NAME", "Carry words over to a sentence from another that aligns with it."),
    "rewrite": Keyword("rewrite NAME", "Tree surgery, repeated for as long as the pattern matches."),
    "correct": Keyword("correct NAME", "Mend the parser's dependencies before any other rule sees them."),
}

SCOPES = {
    "local": Keyword("local DEFINITION", "This file's own: it replaces nothing, and nothing replaces it."),
    "override": Keyword("override DEFINITION", "Replace the definition of this name, on purpose."),
}

CLAUSES = {
    "match": Keyword("match PATTERN", "Match a Tregex pattern on the phrase tree."),
    "deps": Keyword("deps PATTERN", "Match a Semgrex pattern on the dependency tree."),
    "unless": Keyword("unless [deps] PATTERN", "Reject a match if this pattern matches too, on the same names."),
    "same": Keyword("same PATTERN", "The other side of a paraphrase, as a Semgrex pattern."),
    "against": Keyword("against PATTERN", "The other sentence of a clash, as a Semgrex pattern."),
    "donor": Keyword("donor PATTERN", "The sentence that a graft takes its words from, as a Semgrex pattern."),
    "differ": Keyword(
        "differ NAME [NAME] as number|whether|who|when|certainty", "The words on which two sentences part, and how."
    ),
    "where": Keyword("where NAME NAME in PAIRS", "Align two words that a table of pairs lists."),
    "delete": Keyword("delete [word] NAME ...", "Remove the phrases, or with `word` their head words alone."),
    "keep": Keyword("keep [word] NAME ... [in NAME]", "Reduce the sentence, or the phrase after `in`, to these."),
    "replace": Keyword('replace [word] NAME with "TEXT"|NAME ...', "Put text, or copies of phrases, in its place."),
    "insert": Keyword('insert "TEXT"|NAME ... before|after NAME', "Put text, or copies of phrases, beside it."),
    "append": Keyword('append "TEXT"|NAME ...', "Write a new sentence after this one."),
    "despite": Keyword("despite GUARD ..., or despite all", "These guards do not judge this rule's edits."),
    "option": Keyword("option keep NAME; delete NAME", "One output of an MCR for each match."),
    "order": Keyword("order deepest|shallowest leftmost|rightmost NAME", "Which match a strategy takes first."),
    "protect": Keyword("protect [all] NAME with NAME", "A candidate that keeps the second must keep the first."),
    "set": Keyword("set NAME Feature=Value", "Inflect a word anew."),
    "test": Keyword('test "SENTENCE" -> "OUTPUT"', "An example that `check` runs."),
}

PHRASE_OPERATIONS = {
    "prune": Keyword("prune NAME ...", "Remove the nodes, and each ancestor that is left empty."),
    "excise": Keyword("excise TOP BOTTOM", "Put the children of BOTTOM where TOP was."),
    "relabel": Keyword("relabel NAME LABEL, or relabel NAME /REGEX/TEXT/", "Change a node's label."),
    "insert": Keyword("insert NAME|TREE $+|$-|>1|>-1 NAME", "Put a new tree, or a copy of a node, at a position."),
    "move": Keyword("move NAME $+|$-|>1|>-1 NAME", "Take a node to a position."),
    "moveprune": Keyword("moveprune NAME $+|$-|>1|>-1 NAME", "Move a node, and prune what it leaves empty."),
    "replace": Keyword("replace NAME NAME|TREE ...", "Put a copy of a node, or new trees, in a node's place."),
    "createSubtree": Keyword("createSubtree LABEL|TREE FIRST [LAST]", "Gather a run of sisters under a new node."),
    "adjoin": Keyword("adjoin TREE NAME", "Put a tree in a node's place, and the node's children under its foot."),
    "adjoinH": Keyword("adjoinH TREE NAME", "Adjoin, keeping the node as the top of the new tree."),
    "adjoinF": Keyword("adjoinF TREE NAME", "Adjoin, keeping the node as the foot of the new tree."),
    "coindex": Keyword("coindex NAME ...", "Give the nodes one index that the tree does not use yet."),
}

OPERATIONS = PHRASE_OPERATIONS | {
    "attach": Keyword("attach NAME to NAME as LABEL", "Give a word a new head, a new label, or both."),
    "add": Keyword('add "WORD" before|after NAME to NAME as LABEL', "Make a word, with its place, head and label."),
    "set": Keyword("set NAME COLUMN=VALUE ...", "Write a feature or a column, such as `lemma`, `tag` or `upos`."),
    "if": Keyword("if [not] exists NAME OPERATION", "Carry out an operation only if an optional name is bound."),
}

# The words that have a meaning only inside a definition or a clause.
MODIFIERS = (
    *("spacy", "ud", "from", "required", "word", "in", "all", "with", "not", "exists"),
    *("without", "like", "before", "after", "to", "as"),
    *("deepest", "shallowest", "leftmost", "rightmost", "unchanged", "never", "finds", "nothing"),
)

KEYWORDS = DEFINITIONS | SCOPES | OPERATIONS | CLAUSES
SURGERY_KINDS = ("rewrite", "correct")


def keywords_in(kind: str) -> dict[str, Keyword]:
    """`replace`, `insert` and `set` have other forms in surgery."""
    return KEYWORDS | OPERATIONS if kind in SURGERY_KINDS else KEYWORDS


class RuleForm(NamedTuple):
    actions: tuple[str, ...]  # a rule needs one of these
    extras: tuple[str, ...]
    outcomes: tuple[str, ...]  # what may follow the sentence in a test
    patterns: tuple[str, ...] = ("match", "deps", "unless")

    @property
    def clauses(self) -> tuple[str, ...]:
        return (*self.patterns, *self.actions, *self.extras, "test")


_EDITS = ("delete", "keep", "replace", "insert", "append", "set")
RULE_FORMS: dict[Kind, RuleForm] = {
    "trim": RuleForm(_EDITS, ("order", "despite"), ("->", "never")),
    "mcr": RuleForm(("option",), ("order", "despite"), ("->", "never")),
    "guard": RuleForm(("protect",), (), ("never", "->")),
    "repair": RuleForm(_EDITS, (), ("->", "never")),
    "paraphrase": RuleForm(("same",), ("where",), ("==", "!="), ("deps", "unless")),
    "clash": RuleForm(("differ",), ("against", "where"), ("finds",), ("deps", "unless")),
    "graft": RuleForm(("insert", "replace"), ("donor", "differ", "where"), ("->",), ("deps", "unless")),
    "rewrite": RuleForm(("delete", *OPERATIONS), (), ("->",)),
    "correct": RuleForm(("attach", "set", "if"), (), ("->",), ("deps", "unless")),
    "pattern": RuleForm((), (), ("finds",)),
}
