import csv
import json
from pathlib import Path

import pytest

from masc_dsl import MascError, compile_pattern, read_treebank
from masc_dsl.trees import treebank
from masc_engine.cli.grep import MatchOutput, grep
from matching.test_enhanced import GAPPED

TREES = """(ROOT (S (NP (DT The) (JJ old) (JJ grey) (NN dog)) (VP (VBD bit) (NP (DT a) (NN man)))))
(ROOT (NP (NP (NN Tea)) (PP (IN for) (NP (DT a) (NN man)))))
"""
WORDS = """1 Dogs dog NOUN NNS Number=Plur 2 nsubj _ Gloss=hund
2 bark bark VERB VBP Number=Plur 0 root _ _

# sent_id = second
1 dog dog NOUN NN Number=Sing|NameType=Giv 2 nsubj _ _
2 ran run VERB VBD _ 0 root _ _

""".replace(" ", "\t")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.mrg").write_text(TREES)
    Path("b.mrg").write_text("(ROOT (VP (VB Stop)))\n")
    Path("c.conllu").write_text(WORDS)
    Path("gap.conllu").write_text(GAPPED)
    Path("p.trim").write_text("use lexicon\npattern phrase = PP < NP=object\npattern verb = /^VB/\n")


@pytest.fixture
def run(capsys):
    def run(pattern, *files, format="text", status=0, **flags):
        assert grep(pattern, *map(Path, files), output=MatchOutput(format=format), **flags) == status
        lines = capsys.readouterr().out.splitlines()
        return list(map(json.loads, lines)) if format == "jsonl" else lines

    return run


@pytest.mark.parametrize(
    ("pattern", "by", "table"),
    [
        ("NP=n < DT", ["n.text"], ["2  a man", "1  The old grey dog"]),
        ("NP=n < DT", ["n.word"], ["2  man", "1  dog"]),
        ("NP < JJ=j", ["word"], ["1  dog"]),
        ("NP < JJ=j", ["j"], ["1  old", "1  grey"]),
        ("NP ?< DT=d", ["d.word"], ["2  _", "2  a", "1  The"]),
        ("NP < DT > __=up", ["up.label", "length"], ["1  S  4", "1  VP  2", "1  PP  2"]),
    ],
)
def test_frequency_tables(pattern, by, table, run, monkeypatch):
    monkeypatch.setattr(treebank, "BATCH_BYTES", 16)
    assert sorted(run(pattern, "a.mrg", by=by)) == sorted(table)


def test_features_and_notes_are_counted_with_the_commonest_first(run):
    assert run("{}=w", "c.conllu", deps=True, by=["w.Number"], format="jsonl") == [
        {"value": "Plur", "count": 2},
        {"value": "Sing", "count": 1},
        {"value": None, "count": 1},
    ]
    assert run("{}=w", "c.conllu", deps=True, by=["w.MISC.Gloss"], format="csv") == [
        "w.MISC.Gloss,count",
        ",3",
        "hund,1",
    ]


@pytest.mark.parametrize(
    ("by", "advice"),
    [
        ("vreb.lemma", "`verb`"),
        ("verb.lema", "`lemma`"),
        ("verb.NameTipe", "`NameType`"),
        ("MISC.Glos", "`MISC.Gloss`"),
    ],
)
def test_a_slip_in_a_heading_is_named(by, advice, run):
    with pytest.raises(MascError, match=f"did you mean {advice}"):
        run("{}=verb", "c.conllu", deps=True, by=[by])


def test_a_file_of_patterns_is_counted_for_each_file(run):
    assert run("a.mrg", "b.mrg", patterns="p.trim", count=True) == ["1  phrase", "2  verb"]
    assert run("b.mrg", "a.mrg", patterns="p.trim", by=["file"], format="csv") == [
        *("pattern,file,count", "phrase,b.mrg,0", "phrase,a.mrg,1", "verb,b.mrg,1", "verb,a.mrg,1")
    ]


def test_the_matches_of_several_patterns_come_by_sentence(run):
    assert run("a.mrg", patterns="p.trim") == [
        "a.mrg:1:verb: The old grey dog [bit] a man",
        "a.mrg:2:phrase: Tea [for [a man]=object]",
    ]
    rows = csv.DictReader(run("a.mrg", patterns="p.trim", format="csv"))
    assert [(row["pattern"], row["id"], row["object.text"]) for row in rows] == [
        ("verb", "a.mrg:1", ""),
        ("phrase", "a.mrg:2", "a man"),
    ]


def test_a_pattern_over_both_trees_gives_all_its_names(run):
    Path("both.trim").write_text("pattern described\n  match NP=n\n  deps {}=n >amod {}=a\n")
    Path("story.txt").write_text("The old bridge fell.\n")
    (row,) = run("story.txt", patterns="both.trim", format="jsonl")
    assert row["texts"] == {"n": "The old bridge", "a": "old"}


def test_the_first_input_is_not_overwritten(cli):
    done = cli("grep", "--patterns", "p.trim", "a.mrg", "-o", "a.mrg")
    assert (done.returncode, Path("a.mrg").read_text()) == (2, TREES)


@pytest.mark.parametrize("word", ["=SUM(1)", "+1", "-2", "@x", " =1", "\N{FULLWIDTH EQUALS SIGN}1"])
@pytest.mark.parametrize("by", [(), ("word",)])
def test_no_cell_starts_a_formula(word, by, run):
    Path("=f.conllu").write_text(f"# sent_id = {word}\n1\t{word}\t{word}\tX\t_\t_\t0\troot\t_\t_\n\n", "utf-8")
    _, row = csv.reader(run("{}=w", "=f.conllu", deps=True, by=by, format="csv"))
    assert f"'{word}" in row
    assert all(cell[0] == "'" or cell.isdecimal() for cell in row)


def test_a_concordance_lines_up_its_keywords(run):
    Path("wide.mrg").write_text(f"(S (X {'語' * 30}) (NN man) (X {'y' * 60}))\n", "utf-8")
    first, second, third = run("NN < man", "a.mrg", "wide.mrg", format="kwic")
    assert first == f"{'The old grey dog bit a':>40} [man]{'':36}  a.mrg:1"
    assert second.index("[man]") == 41
    assert third == f"{'語' * 20} [man] {'y' * 35}  wide.mrg:1"


def test_json_lines_give_texts_lemmas_and_ids(run):
    first, second = run("{} >nsubj {}=s", "c.conllu", deps=True, format="jsonl")
    assert (first["id"], first["names"], first["texts"], first["lemmas"]) == (
        "c.conllu:1",
        {"s": 1},
        {"s": "Dogs"},
        {"s": "dog"},
    )
    assert (second["id"], second["text"], second["lemma"]) == ("second", "ran", "run")


def test_enhanced_matches_keep_the_ids_and_the_lines_of_the_file(run):
    (row,) = run("{} >obj {word:buns}=o", "gap.conllu", enhanced=True, format="jsonl")
    assert (row["node"], row["names"]) == ("5.1", {"o": 6})
    assert run("{word:buns}", "gap.conllu", enhanced=True, format="conllu") == GAPPED.splitlines()
    assert run("{} >obj {word:buns}=o", "gap.conllu", enhanced=True) == [
        "gap.conllu:1: Ana sold tea and Bo [] [buns]=o"
    ]
    assert "sold VBD ◀" in run("{} >obj {word:buns}", "gap.conllu", enhanced=True, tree=True)[-2]


def test_enhanced_needs_deps_and_names_a_faulty_cell(run, caplog, monkeypatch):
    monkeypatch.setattr(treebank, "BATCH_BYTES", 16)
    Path("bad.conllu").write_text(GAPPED + GAPPED.replace("5.1:obj", "9:obj"))
    assert run("{} >obj {}", "bad.conllu", enhanced=True, count=True, status=1) == ["2"]
    assert "bad.conllu:17: DEPS" in caplog.text
    assert run("{}", "c.conllu", enhanced=True, status=2) == []


def test_records_are_flat_and_have_the_same_keys():
    records = compile_pattern("{upos:VERB} ?>nsubj {Number:Sing}=s", "deps").records(read_treebank("c.conllu"), ["tag"])
    assert records == [
        {"id": None, "tree": 0, "node": 2, "tag": "VBP", "s.tag": None, "sentence": "Dogs bark"},
        {"id": "second", "tree": 1, "node": 2, "tag": "VBD", "s.tag": "NN", "sentence": "dog ran"},
    ]
    assert compile_pattern("XP=x").records(read_treebank("a.mrg")) == []


def test_python_warns_of_a_feature_that_the_trees_lack():
    with pytest.warns(UserWarning, match="did you mean `NameType`"):
        assert compile_pattern("{NameTipe:Giv}", "deps").count(read_treebank("c.conllu")) == 0


def test_a_variable_takes_the_value_of_a_feature():
    agreeing = compile_pattern("{Number:/(.+)/#1%n} >nsubj {Number:/(.+)/#1%n}", "deps")
    forest = read_treebank("c.conllu")
    assert [match.text for match in agreeing.find(forest)] == ["bark"]
    assert compile_pattern("{Number:/(Sing)/#1%n} : {word:ran}", "deps").count(forest) == 1
