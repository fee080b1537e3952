"""Random sentences with both trees, and random patterns for `naive`. Few labels are used, so that much matches."""

from itertools import count

from masc_dsl.trees.tree import Tree, Word
from matching.naive import CHAINS, SEMGREX_EDGES, SEMGREX_ORDER, TREGEX, Group, Is, Node, Relation

PHRASES, TAGS, WORDS = ("NP", "NP-SBJ", "VP", "S"), ("NN", "NNS", "VB", "CC"), ("a", "b", "Ab")
LABELS = ("nsubj", "nsubj:pass", "obj")
LABEL_TESTS = (
    *(
        ("label", wanted)
        for wanted in (*PHRASES, "NN", "a", "NP|VP|NN", "NP||S", "/^N/", "/P$/", "/^(a|VB)$/", "/(?i)^ab$/")
    ),
    *(("category", wanted) for wanted in ("NP", "NP|S", "/^.P$/")),
    ("label", "/[^A-Z]/"),
)
WORD_TESTS = (
    *(("word", wanted) for wanted in ("a", "a|b", "/.b?/", "/(?i)AB|a/")),
    *(("tag", wanted) for wanted in ("NN", "/NN.*/", "/N|VB/")),
    *(("lemma", "/.*/"), ("Number", "Sing"), ("idx", "2"), ("length", ">1"), ("depth", ">1")),
)


def sentence(random):
    labels, parents, tagged = ["ROOT"], [-1], []

    def add(label, parent):
        labels.append(label)
        parents.append(parent)
        return len(labels) - 1

    def grow(parent, depth):
        if depth > 2 or len(tagged) > 4 or random.random() < depth * 0.3:
            tagged.append((random.choice(WORDS), random.choice(TAGS)))
            add(tagged[-1][0], add(tagged[-1][1], parent))
            return
        node = add(random.choice(PHRASES), parent)
        for _ in range(random.randint(1, 3)):
            grow(node, depth + 1)

    grow(0, 0)
    order = random.sample(range(len(tagged)), len(tagged))
    heads = {word: random.choice(order[max(at - 2, 0) : at] or [-1]) for at, word in enumerate(order)}
    words = [
        Word(
            text,
            0,
            0,
            random.choice(("", text)),
            tag,
            "",
            random.choice(("", "Case=Nom|Number=Sing", "Number=Plur,Sing")),
        )
        for text, tag in tagged
    ]
    words = [word._replace(head=heads[at], dep=random.choice(LABELS)) for at, word in enumerate(words)]
    return Tree.from_words(words, labels, parents, "ud")


class Patterns:
    """Makes the clauses of one rule, whose later nodes may take or refer to the names of earlier ones."""

    def __init__(self, random, with_words=True):
        self.with_words = with_words  # whether attributes are tested, which brackets lack
        self.random, self.fresh = random, (f"n{number}" for number in count())
        self.names = []  # each with the tree that it was first bound in

    def anew(self):
        return Patterns(self.random, self.with_words)

    def chance(self, share):
        return self.random.random() < share

    def described(self, on):
        label = Is(*self.random.choice(LABEL_TESTS)) if on == "tree" and self.chance(0.7) else None
        how_many = self.chance(0.15 if on == "tree" else 0.6) + self.chance(0.05) if self.with_words else 0
        tests = tuple(Is(*self.random.choice(WORD_TESTS), self.chance(0.2)) for _ in range(how_many))
        return {"on": on, "label": label, "tests": tests, "negated": bool(label or tests) and self.chance(0.15)}

    def node(self, on, depth=0, reuse=0.15):
        phrases = [name for name, where in self.names if where == "tree"]
        if on == "tree" and phrases and self.chance(0.15):
            fields = {"on": on, self.random.choice(("same_as", "labelled_as")): self.random.choice(phrases)}
        else:
            is_variable = on == "tree" and self.chance(0.1)
            fields = {"on": on, "variable": "x", "whole_label": self.chance(0.4)} if is_variable else self.described(on)
            if self.names and self.chance(reuse):
                fields["name"] = self.random.choice(self.names)[0]
            elif len(self.names) < 4 and self.chance(0.5):
                fields["name"] = next(self.fresh)
                self.names.append((fields["name"], on))
        goes_on = self.chance((0.95, 0.4, 0.2, 0)[min(depth, 3)])
        return Node(**fields, constraint=self.constraint(on, depth) if goes_on else None)

    def constraint(self, on, depth):
        if self.chance(0.5 + depth * 0.15):
            return self.relation(on, depth)
        operator, known = self.random.choice("&&|!?"), list(self.names)
        size = self.random.randint(1, 2) if operator in "!?" else 2
        group = Group(operator, tuple(self.constraint(on, depth + self.chance(0.5)) for _ in range(size)))
        if operator == "!":
            self.names = known
        return group

    def relation(self, on, depth):
        if on == "tree" and self.chance(0.12):
            fields = {"symbol": self.random.choice(list(CHAINS)), "via": Node(**self.described(on))}
        elif on == "tree" or self.chance(0.3):
            fields = {"symbol": self.random.choice(list(TREGEX if on == "tree" else SEMGREX_ORDER))}
        else:
            fields = {"symbol": self.random.choice(list(SEMGREX_EDGES))}
            fields |= {"label": self.random.choice(("", "", "nsubj", "/nsubj.*/", "obj|nsubj"))}
            fields |= {"variable": "r" * self.chance(0.2), "edge": "e" * self.chance(0.15)}
        return Relation(**fields, target=self.node(on, depth + 1))
