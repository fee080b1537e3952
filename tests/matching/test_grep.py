import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from masc_dsl import read_treebank
from masc_dsl.trees import treebank
from masc_engine.cli.grep import MatchOutput, grep

TREES = """(ROOT (S (NP (DT The) (NN dog)) (VP (VBD bit) (NP (DT a) (NN [bold]man\x1b))) (. .)))
(ROOT (S (NP-SBJ (-NONE- *)) (VP (VB Stop))))
(ROOT (NP (NP (NN Tea)) (PP (IN for) (NP (CD two)))))
"""
CONLLU = "1 Dogs dog NOUN NNS _ 2 nsubj _ _\n2 bark bark VERB VBP _ 0 root _ _\n\n".replace(" ", "\t") * 2


@pytest.fixture(autouse=True)
def treebanks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.ptb").write_text(TREES)
    Path("b.conllu").write_text(CONLLU)


@pytest.fixture
def run(capsys):
    def run(pattern, *files, format="text", **flags):
        status = grep(pattern, *map(Path, files), output=MatchOutput(format=format), **flags)
        return status, capsys.readouterr().out.splitlines()

    return run


def test_matches_are_bracketed_in_their_sentences(run):
    assert run("@NP ?< DT=d ?< PP=p !>> PP !> NP", "a.ptb") == (
        0,
        [
            "a.ptb:1: [[The]=d dog] bit a [bold]man\ufffd.",
            "a.ptb:1: The dog bit [[a]=d [bold]man\ufffd].",
            "a.ptb:2: [] Stop",
            "a.ptb:3: [Tea [for two]=p]",
        ],
    )


def test_json_lines_number_trees_through_the_batches_of_a_file(run, monkeypatch):
    monkeypatch.setattr(treebank, "BATCH_BYTES", 16)
    _, (line,) = run("PP < NP=object", "a.ptb", format="jsonl")
    fields = {"tree": 2, "node": 5, "names": {"object": 8}, "text": "for two", "sentence": "Tea for two"}
    names = {"texts": {"object": "two"}, "lemmas": {"object": None}}
    assert json.loads(line) == fields | {"file": "a.ptb", "id": "a.ptb:3", "lemma": None} | names


def test_other_views(run):
    Path("again.ptb").write_text(TREES)
    assert run("NP", "a.ptb", "again.ptb", count=True) == (0, ["10"])
    assert run("PP < __=x", "a.ptb", format="ptb") == (0, ["(PP (IN for) (NP (CD two)))"])
    assert run("VP < VB=verb", "a.ptb", tree=True)[1][1:4] == [
        "ROOT ─ S",
        "├─ NP-SBJ ─ -NONE- *",
        "└─ VP ◀ ─ VB=verb Stop",
    ]
    Path("found.conllu").write_text("\n".join(run("{}", "b.conllu", deps=True, format="conllu")[1]))
    assert list(read_treebank("found.conllu")) == list(read_treebank("b.conllu"))


def test_uniq_shows_each_wording_once(run):
    assert run("{}=v >nsubj {} :: uniq v", "b.conllu", deps=True) == (0, ["b.conllu:1: Dogs [bark]=v"])


def test_a_rule_file_lends_its_lists(run):
    Path("mine.trim").write_text("words drink = tea coffee\n")
    assert run("NN < %drink", "a.ptb", rules="mine.trim") == (0, ["a.ptb:3: [Tea] for two"])


@pytest.mark.parametrize(
    ("pattern", "file", "deps", "status", "notice"),
    [
        ("NP", "b.conllu", False, 2, "--deps"),
        ("{}", "a.ptb", True, 2, "no dependencies"),
        ("NP{lemma:dog}", "a.ptb", False, 2, "no lemmas"),
        ("{ent:DATE}", "b.conllu", True, 0, "no named entities"),
        ("NP < DET", "a.ptb", False, 0, "did you mean `DT`"),
        ("{} >subj {}", "b.conllu", True, 0, "did you mean `nsubj`"),
    ],
)
def test_it_says_what_the_treebank_lacks(pattern, file, deps, status, notice, run, caplog):
    assert run(pattern, file, deps=deps) == (status, [])
    assert notice in caplog.text


def test_empty_files_among_others_are_skipped_with_a_notice(run, caplog):
    Path("empty.mrg").touch()
    Path("empty.txt").touch()
    assert run("NP", "empty.mrg", "a.ptb", "empty.txt", count=True) == (0, ["5"])
    assert caplog.text.count("is skipped") == 2


def test_a_malformed_tree_is_named_and_the_others_are_searched(cli):
    Path("c.ptb").write_text("(ROOT (NP (NN a))\n" + TREES)
    done = cli("grep", "NP", "c.ptb", "--count")
    assert (done.returncode, done.stdout) == (1, "5\n")
    assert done.stderr.startswith("c.ptb:1: this tree has a '(' that is never closed")


def test_trees_after_a_malformed_one_keep_their_numbers(run):
    Path("c.ptb").write_text("(ROOT (NP (NN a))\n" + TREES)
    assert run("Tea", "c.ptb") == (1, ["c.ptb:4: [Tea] for two"])


def test_a_feature_must_be_a_standard_one_or_in_the_input(run, caplog):
    Path("c.conllu").write_text(CONLLU.replace("NNS\t_", "NNS\tNameType=Geo"))
    assert run("{NameType:Geo}", "b.conllu", "c.conllu", deps=True, count=True) == (0, ["2"])
    assert run("{NameTipe:Geo}", "c.conllu", deps=True, count=True) == (2, [])
    assert "did you mean `NameType`" in caplog.text


def test_a_bad_pattern_gets_a_caret(cli):
    done = cli("grep", "NP < (DT", "a.ptb")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines()[1:] == ["   1 | NP < (DT", "     |      ^"]


def test_a_gzipped_pipe_is_searched_without_spacy():
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("masc-dsl"), "grep", "-c", "NP"]
    done = subprocess.run(command, input=gzip.compress(TREES.encode()), capture_output=True)
    assert done.stdout == b"5\n"
    assert b" numpy\n" in done.stderr and b" spacy\n" not in done.stderr


def test_raw_text_is_parsed(run):
    Path("story.txt").write_text("The river rose. Police closed the bridge on Monday.\n")
    assert run("PP < NP{ent:DATE}", "story.txt") == (0, ["story.txt:2: Police closed the bridge [on Monday]."])
