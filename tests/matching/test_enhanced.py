"""The DEPS graph, against a naive matcher that tries every path."""

import random
import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import InputError, compile_pattern
from masc_dsl.trees.conllu import read_conllu
from matching import naive
from matching.random_cases import LABELS, TAGS, WORDS, Patterns

GAPPED = """# sent_id = s1
1 Ana Ana PROPN NNP _ 2 nsubj 2:nsubj Gloss=a,b
2 sold sell VERB VBD _ 0 root 0:root _
3 tea tea NOUN NN _ 2 obj 2:obj _
4 and and CCONJ CC _ 5 cc 5.1:cc _
5 Bo Bo PROPN NNP _ 2 conj 5.1:nsubj _
5.1 sold sell VERB VBD _ _ _ 2:conj:and CopyOf=2
6 buns bun NOUN NNS _ 5 orphan 5.1:obj _

""".replace(" ", "\t")


class Graph:
    """A random sentence with empty nodes, parallel edges and cycles, in the form that `naive` reads."""

    on = "deps"

    def __init__(self, random):
        size = random.randint(1, 5)
        self.ids = [each for word in range(size + 1) for each in (str(word), f"{word}.1") if each != "0"]
        self.ids = [each for each in self.ids if "." not in each or random.random() < 0.2]
        self.nodes = range(len(self.ids))
        self.words = [node for node in self.nodes if "." not in self.ids[node]]
        self.spelt = [(random.choice(WORDS), random.choice(TAGS)) for _ in self.nodes]
        self.root = random.choice(self.nodes)
        edges = ((random.choice(self.nodes), node) for node in self.nodes for _ in range(random.randint(0, 2)))
        self.edges = sorted({(*edge, random.choice(LABELS)) for edge in edges})

    def conllu(self):
        lines = []
        for node, (text, tag) in enumerate(self.spelt):
            deps = ["0:root"] * (node == self.root) + [
                f"{self.ids[a]}:{label}" for a, b, label in self.edges if b == node
            ]
            head = "_" if "." in self.ids[node] else str(int(self.ids[node]) - 1)
            lines.append(
                "\t".join([self.ids[node], text, text, "X", tag, "_", head, "dep", "|".join(deps) or "_", "_"])
            )
        return "\n".join(lines) + "\n\n"

    def head_word(self, node):
        return node

    def levels(self, node, down=True):
        """The nodes at the end of the paths of no edge, of one edge, and so on."""
        levels, pairs = [{node}], [(a, b) if down else (b, a) for a, b, _ in self.edges]
        for _ in self.nodes:
            levels.append({b for a, b in pairs if a in levels[-1]})
        return levels

    def value(self, node, attribute):
        depth = next((at for at, level in enumerate(self.levels(self.root)) if node in level), len(self.ids))
        text, tag = self.spelt[node]
        values = {"word": text, "lemma": text, "tag": tag, "Number": "0", "idx": self.ids[node].partition(".")[0]}
        return str((values | {"depth": depth, "length": len(set().union(*self.levels(node)))})[attribute])

    def last_edges(self, symbol, node):
        """Each edge by which the relation can arrive, and where."""
        if symbol == "<>":
            return self.last_edges(">", node) + self.last_edges("<", node)
        down = ">" in symbol
        levels = [*self.levels(node, down), set(), set()]
        starts = set().union(*(levels[1:3] if "," in symbol else levels if symbol in (">>", "<<") else levels[:1]))
        found = [(edge, edge[down]) for edge in self.edges if edge[not down] in starts]
        return [(edge, to) for edge, to in found if {"+": to > node, "-": to < node}.get(symbol[-1], True)]

    def holds(self, symbol, a, b):
        later, earlier = [word for word in self.words if word > a], [word for word in self.words if word < a]
        order = {".": [b] == later[:1], "-": [b] == earlier[-1:], "..": a < b, "--": a > b, "==": a == b}
        if symbol[0] != "$":
            return order[symbol]
        governors = ({edge[0] for edge in self.edges if edge[1] == node} for node in (a, b))
        return bool(set.intersection(*governors)) and order[symbol[1:].replace("+", ".")]


@dataclass(frozen=True)
class GraphRelation(naive.Relation):
    def ways(self, s, node, names):
        if self.symbol not in naive.SEMGREX_EDGES:
            for other in (other for other in s.nodes if s.holds(self.symbol, node, other)):
                yield from self.target.ways(s, other, names)
            return
        for edge, other in s.last_edges(self.symbol, node):
            bound = naive.bind(names, self.variable and ("variable", self.variable), edge[2])
            bound = naive.bind(bound, self.edge and ("edge", self.edge), edge)
            if bound is not None and re.fullmatch(self.label.strip("/") or ".*", edge[2]):
                yield from self.target.ways(s, other, bound)


class GraphPatterns(Patterns):
    def relation(self, on, depth):
        made = super().relation(on, depth)
        return GraphRelation(made.symbol, made.target, None, made.label, made.variable, made.edge)


GRAPHS = [Graph(random.Random(seed)) for seed in range(60)]


def assert_agrees(pattern, graphs):
    forest, faults = read_conllu("".join(graph.conllu() for graph in graphs))
    expected = {
        (number, s.ids[node], frozenset((name, s.ids[at]) for (kind, name), at in way.items() if kind == "deps"))
        for number, s in enumerate(graphs)
        for node in s.nodes
        for way in pattern.ways(s, node, {})
    }
    compiled = compile_pattern(str(pattern), "deps", each_optional=True, enhanced=True)
    found = [
        (match.tree, str(match.id_of()), frozenset((name, str(match.id_of(name))) for name in match.names))
        for match in compiled.find(forest)
    ]
    assert not faults
    assert (set(found), len(found)) == (expected, len(expected)), str(pattern)
    assert compiled.count(forest) == len({each[:2] for each in expected})
    return expected


@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_a_pattern_has_the_naive_roots_and_bindings(random):
    assert_agrees(GraphPatterns(random).node("deps"), random.sample(GRAPHS, 4))


@pytest.mark.parametrize("symbol", [*naive.SEMGREX_EDGES, *naive.SEMGREX_ORDER])
def test_each_relation_holds_between_the_same_pairs(symbol):
    assert assert_agrees(naive.Node("deps", constraint=GraphRelation(symbol, naive.Node("deps", name="b"))), GRAPHS)


def search(pattern, text=GAPPED):
    return compile_pattern(pattern, "deps", enhanced=True).records(read_conllu(text)[0])


def test_an_empty_node_has_its_own_id_and_attributes():
    (row,) = search("{MISC.CopyOf:2; lemma:sell} >nsubj {}=who >obj {}=what")
    assert (row["id"], row["node"], row["who.text"], row["what.lemma"]) == ("s1", "5.1", "Bo", "bun")
    assert row["sentence"] == "Ana sold tea and Bo buns"
    assert [row["node"] for row in search("{word:buns; idx:6} - {word:Bo}")] == [6]


def test_trees_that_were_taken_out_of_their_forest_keep_their_graphs_and_notes():
    trees = list(read_conllu(GAPPED * 2)[0])
    assert compile_pattern("{} >conj:and {}", "deps", enhanced=True).count(trees) == 2
    assert compile_pattern("{MISC.Gloss:a,b; sent_id:s1}", "deps").count(trees) == 2
    assert compile_pattern("{MISC.Gloss:a}", "deps").count(trees) == 0


def test_a_sentence_without_deps_has_its_basic_edges_but_a_treebank_needs_some():
    plain = "1 Dogs dog NOUN NNS _ 2 nsubj _ _\n2 bark bark VERB VBP _ 0 root _ _\n\n".replace(" ", "\t")
    assert [row["text"] for row in search("{$} >nsubj {}", GAPPED + plain)] == ["sold", "bark"]
    with pytest.raises(InputError, match="no enhanced dependencies"):
        search("{}", plain)


@pytest.mark.parametrize("cell", ["9:obj", "5.2:obj", "obj", "5.1:obj|", "5.1:"])
def test_a_faulty_deps_cell_is_named_by_its_line(cell):
    with pytest.raises(InputError, match="line 8: DEPS must"):
        search("{}", GAPPED.replace("5.1:obj", cell))


def test_a_path_of_any_length_ends_in_a_cycle():
    cycle = "1 a a X X _ 0 root 0:root|2:x _\n2 b b X X _ 1 x 1:x _\n\n".replace(" ", "\t")
    assert len(search("{}=a >> {}=a", cycle)) == 2
    assert not search("{} 999999999>> {}=b", cycle)
