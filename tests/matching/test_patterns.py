"""What random patterns do not reach: spellings, named patterns, the order of candidates, faults and limits."""

import pickle

import pytest

from masc_dsl import Forest, InputError, RuleError, Tree, compile_pattern
from masc_dsl.rules.loading import read_rules
from masc_dsl.trees.conllu import read_conllu

TREE = Tree.from_penn(
    """(ROOT (S (NP-SBJ-1 (PRP$ Her) (JJ old) (NN café))
                (VP (VBD sold) (NP (NP (NN tea)) (CC and) (NML (JJ hot) (NN soup))) (S (NP (-NONE- *-1)) (SYM /)))
                (. .)))"""
)
DEPENDENCIES, _ = read_conllu(
    """1 Dogs dog NOUN NNS Number=Plur 2 nsubj _ _
2 chase chase VERB VBP Tense=Pres 0 root _ _
3 dogs dog NOUN NNS Number=Plur 2 obj _ _
4 and and CCONJ CC _ 5 cc _ _
5 Ann Ann PROPN NNP Number=Sing 2 obj _ NER=B-PERSON|SpaceAfter=No
6 . . PUNCT . _ 2 punct _ _""".replace(" ", "\t")
)


def texts(pattern, on="tree", name=None, **options):
    trees = [TREE] if on == "tree" else DEPENDENCIES
    return [match.text_of(name) for match in compile_pattern(pattern, on, **options).find(trees)]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("PRP$", ["Her"]),
        ("PRP$ $+ JJ", ["Her"]),
        ("JJ $- PRP$", ["old"]),
        ("NP<(NP<NN)$--VBD", ["tea and hot soup"]),
        ("CC||VBD", ["sold", "and"]),
        ("NP < (CC|)", ["tea and hot soup"]),
        ("__#0%label < (__#0%label <: NN)", ["tea and hot soup"]),
        ("@NP|VP#1%category=a >> (@__#1%category !== =a)", ["tea"]),
        ("CC | VBD", ["sold", "and"]),
        ("@NP <... {PRP$; JJ; NN}", ["Her old café"]),
        ("@NP <... { PRP$ ; JJ }", []),
        ("S > _ROOT_", ["Her old café sold tea and hot soup /."]),
        ("NML <# NN", ["hot soup"]),
        ("NP{word:tea} !> NP", ["tea and hot soup"]),
        ("tea <<<1 __", ["tea"]),
        (r"/^NP.*-(\d)$/#1%i : /^\*-(\d)/#1%i", ["Her old café"]),
        (r"NN < /^\w+$/", ["tea", "soup"]),
        (r"NN < /^\p{Lower}+$/", ["tea", "soup"]),
        (r"NN < /^\p{L}+$/", ["café", "tea", "soup"]),
        (r"NN < /\P{ASCII}/", ["café"]),
        (r"NN < /^[a-z&&[^c-s]]/", ["tea"]),
        (r"NN < /(?i)^TEA$/", ["tea"]),
        (r"NN < /^(?i:SOUP|CAFÉ)$/", ["café", "soup"]),
        (r"NN < /a\z/", ["tea"]),
        (r"NN < /^(?!t)(?<first>.)(?!\k<first>)/", ["café", "soup"]),
        (r"SYM < /^\/$/", ["/"]),
        (r"/^\QPRP$\E/", ["Her"]),
    ],
)
def test_tregex_spellings(pattern, expected):
    assert texts(pattern) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{$}", ["chase"]),
        ("{#}", []),
        ("{upos:NOUN}", ["Dogs", "dogs"]),
        ("{ner:PERSON}", ["Ann"]),
        ("{ner!:PERSON; tag:/N.*/}", ["Dogs", "dogs"]),
        ("{after://}", ["Ann"]),
        ("{before://}", ["Dogs", "."]),
        ("{morphofeatures:{/Num.*/:Sing}}", ["Ann"]),
        ("{morphofeatures:{Number!:Plur}; cpos:/.*N/}", ["Ann"]),
        ("[{cpos:PROPN} | {word:Dogs}] < {$}", ["Dogs", "Ann"]),
        ("{}=a <~r ({} >~r ({}=b !== {}=a))", ["dogs", "Ann"]),
        ("{}=a <=e ({} >=e ({}=b !== {}=a))", []),
        ("{$} 2>> {cpos:CCONJ}", ["chase"]),
        ("{$} ![>iobj {} | >ccomp {}]", ["chase"]),
        ("{cpos:CCONJ} : {lemma:cat}", []),
    ],
)
def test_semgrex_spellings(pattern, expected):
    assert texts(pattern, "deps") == expected


@pytest.mark.parametrize(
    ("pattern", "first"),
    [
        ("NML ?< __=x", "hot"),
        ("soup ?>> @NP|VP=x", "tea and hot soup"),
        ("PRP$ ?$++ __=x", "café"),
        ("PRP$ ?.. NN=x", "tea"),
        ("soup ?,, NN=x", "café"),
        ("NML ?[< __=x]", "hot"),
    ],
)
def test_an_optional_relation_binds_the_candidate_that_tregex_meets_first_or_else_each(pattern, first):
    assert texts(pattern, name="x") == [first]
    assert len(texts(pattern, name="x", each_optional=True)) > 1


@pytest.mark.parametrize("group", ["?[< NN=x | < JJ=x]", "?[< __=x < NN]", "?(< __=x & < NN)"])
def test_an_optional_group_of_relations_binds_each_candidate(group):
    assert texts(f"NML {group}", name="x") == ["hot", "soup"]


@pytest.mark.parametrize(
    ("source", "matched", "other"),
    [
        (r"\p{IsLetter}", "é", "1"),
        (r"\p{IsAlphabetic}", "é", "-"),
        (r"\P{IsLu}", "é", "É"),
        (r"\p{IsLatin}", "é", "β"),
        (r"\p{InGreek}", "β", "é"),
        (r"\p{script=Greek}", "β", "é"),
        (r"\p{IsPunctuation}", "¿", "+"),
        (r"\p{IsPunct}", "¿", "+"),
        (r"\p{IsUppercase}", "É", "é"),
        (r"\p{javaAlphabetic}", "é", "1"),
        (r"\pL", "é", "1"),
        (r"(?U)\w", "é", "-"),
        (r"(?U)\p{Lower}", "é", "É"),
        (r"(?U:\p{Punct})", "¿", "é"),
        (r"\x{E9}", "é", "e"),
        (r"[\x{1F600}-\x{1F64F}]", "😀", "e"),
        (r"\uD83D\uDE00", "😀", "e"),
        (r"\0101", "A", "1"),
        ("[.||,]", "|", "a"),
        ("[a~~b]", "~", "c"),
        ("[+--]", ",", "."),
        ("[--0]", ".", ","),
        ("[a-c--]", "-", "d"),
        ("[[:alpha:]]", ":", "b"),
        ("[]a]", "]", "b"),
        ("[a-d[m-p]]", "n", "e"),
        (r"[\p{L}&&[^\p{Lu}]]", "é", "É"),
        (r"[^\W\d]", "a", "1"),
    ],
)
def test_a_regex_means_what_it_does_in_java(source, matched, other):
    tree = Tree.from_penn(f"(S (X {matched}) (X {other}))")
    assert [match.text for match in compile_pattern(f"X < /^{source}$/").find(tree)] == [matched]


def test_trees_may_be_given_singly_in_a_list_or_in_batches():
    pattern = compile_pattern("JJ")
    assert [pattern.count(each) for each in (TREE, [TREE], iter([Forest.of([TREE])] * 2))] == [2, 2, 4]


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: compile_pattern("NP").count("trees.mrg"), "read_treebank"),
        (lambda: compile_pattern("NP").find(["(NN a)"]), "from_penn"),
        (lambda: compile_pattern("NP").find(None), "not None"),
        (lambda: compile_pattern("NP").find(TREE.to_nltk()), "from_nltk"),
        (lambda: compile_pattern(["NP", "VP"]), "one pattern"),
        (lambda: compile_pattern("NP", rules="mine.trim"), "load_rules"),
    ],
)
def test_an_argument_of_the_wrong_type_is_told_what_to_pass(call, remedy):
    with pytest.raises(TypeError, match=remedy):
        call()


def test_uniq_keeps_one_match_for_each_wording():
    pattern = compile_pattern("{}=verb >obj {} : {lemma:dog}=dog :: uniq verb", "deps")
    assert len(list(pattern.find(DEPENDENCIES))) == 2
    assert [match.text_of("dog") for match in pattern.unique(pattern.find(DEPENDENCIES))] == ["Dogs"]


def test_lists_ignore_case_and_named_patterns_lend_their_names():
    rules = read_rules("words food = TEA soup\npattern dish = NN=noun < %food\n").rules
    assert texts("__ < %dish", name="noun", rules=rules) == ["tea", "soup"]
    assert texts("NN !== %dish", rules=rules) == ["café"]


def test_a_compiled_pattern_travels_to_another_process():
    pattern = compile_pattern("NN=noun $- JJ")
    assert pattern.count([TREE]) == pickle.loads(pickle.dumps(pattern)).count([TREE]) == 2


def test_a_mark_that_is_set_later_is_seen():
    forest, pattern = Forest.of(DEPENDENCIES), compile_pattern("{was:noun}", "deps")
    assert pattern.count(forest) == 0
    forest.marks["noun"] = compile_pattern("{cpos:NOUN}", "deps").query.heads(forest)
    assert pattern.count(forest) == 2


def test_a_pattern_needs_its_kind_of_tree():
    with pytest.raises(InputError, match="no dependencies"):
        compile_pattern("{}", "deps").count([TREE])
    with pytest.raises(InputError, match="no phrase trees"):
        compile_pattern("NP").find(DEPENDENCIES)


@pytest.mark.parametrize(
    ("on", "before", "rest", "remedy"),
    [
        ("tree", "", "", "empty"),
        ("tree", "NP < ", "(DT", "add a `)`"),
        ("tree", "NP < DT", ")", "closes nothing"),
        ("tree", "NP ", "<", "a node"),
        ("tree", "NP ", "DT", "a relation"),
        ("tree", "NP ", "<0 DT", "`<1`"),
        ("tree", "NP ", "=> DT", "not a relation"),
        ("tree", "NP < ", ",", "/^,$/"),
        ("tree", "NP < ", "/[/", "add the `]`"),
        ("tree", "NP < ", "/NN", "add a `/`"),
        ("tree", "NP < ", "“the”", "curly"),
        ("tree", "NP < =", "nope", "`=nope`"),
        ("tree", "NP < ", "%list", "not defined"),
        ("tree", "/NP/", "#1%x", "no group 1"),
        ("tree", "", "{lemma:say}", "--deps"),
        ("deps", "{", "lema:say}", "`lemma`"),
        ("deps", "{lemma", "=say}", "`:`"),
        ("deps", "{idx:", "first}", "number"),
        ("deps", "{} >nsubj ", "dog", "{word:dog}"),
        ("deps", "{} ", "2> {}", "depths"),
        ("deps", "{} :: uniq ", "x", "`=x`"),
    ],
)
def test_a_fault_has_its_place_and_its_remedy(on, before, rest, remedy):
    with pytest.raises(RuleError) as raised:
        compile_pattern(before + rest, on)
    (diagnostic,) = raised.value.diagnostics
    assert diagnostic.place.column == len(before) + 1
    assert remedy in diagnostic.message


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("NP < (" * 2000 + "NP" + ")" * 2000, "64 levels"),
        ("NP " + "!" * 5000 + "< DT", "64 levels"),
        ("NP " + "[< A | " * 500 + "< B" + "]" * 500, "64 levels"),
        ("NP" + " < DT" * 5000, "20,000 characters"),
        ("/" + "(" * 3000 + ")" * 3000 + "/", "regex"),
        ("/(a{999}){9999}/", "too many times"),
    ],
    ids=["nodes", "negations", "disjunctions", "length", "groups", "repeats"],
)
def test_a_pattern_past_the_limits_is_refused(pattern, reason):
    with pytest.raises(RuleError, match=reason):
        compile_pattern(pattern)


def test_a_pattern_and_a_tree_at_the_limits_match():
    deep = Tree.from_penn("(X " * 999 + "(NN a)" + ")" * 999)
    nested = compile_pattern("X < (" * 62 + "X=last < NN" + ")" * 62)
    assert [match.names for match in nested.find([deep])] == [{"last": 998}]
    assert compile_pattern("X <<# a <+(X) NN <<: a").count([deep]) == 999
    assert compile_pattern("X" + " < __" * 3000).count([deep]) == 999


def test_too_many_bindings_are_refused_but_their_roots_can_be_counted():
    flat = [Tree.from_penn(f"(S {'(NN a) ' * 200})")]
    pattern = compile_pattern("S < NN=a < NN=b < NN=c < NN=d")
    assert pattern.count(flat) == 1
    with pytest.raises(RuleError, match="1,000,000 ways"):
        list(pattern.find(flat))


def test_a_regex_that_would_not_end_is_stopped(monkeypatch):
    monkeypatch.setattr("masc_dsl.patterns.regexes.MAX_SECONDS", 0.05)
    with pytest.raises(RuleError, match="regex ran"):
        compile_pattern("/^(a|aa|a?)+b/").count([Tree.from_penn(f"(NN {'a' * 80}cb)")])
