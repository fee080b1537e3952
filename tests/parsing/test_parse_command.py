import json
import subprocess
import sys

import pytest

from masc_dsl import read_treebank
from masc_engine.parsing.parser import Parser

SENTENCE = "The dam (an old one) didn't hold."


@pytest.fixture(scope="module")
def tree():
    """Parsed here, so that the commands find it in the cache."""
    return Parser().parse([SENTENCE])[0]


def test_brackets_and_conllu_read_back_as_the_same_tree(cli, tree, tmp_path):
    for form in ("ptb", "conllu"):
        assert cli("parse", "-s", SENTENCE, "--format", form, "-o", tmp_path / f"out.{form}").returncode == 0
    assert read_treebank(tmp_path / "out.ptb")[0].labels == tree.labels
    assert read_treebank(tmp_path / "out.conllu")[0].words == tree.words
    assert cli("parse", tmp_path / "out.conllu", "--format", "ptb").stdout == tree.penn() + "\n"


def test_json_lines_carry_both_trees(cli, tree):
    row = json.loads(cli("parse", "--format", "jsonl", stdin=json.dumps({"id": 7, "sentence": SENTENCE})).stdout)
    assert (row["id"], row["tree"]) == (7, tree.penn())
    assert row["words"][1] == tree.words[1]._asdict()


def test_pretokenized_lines_keep_their_tokens_whatever_their_spacing(cli, tmp_path):
    file = tmp_path / "tokens.txt"
    file.write_bytes("\ufeff  The  dam held . It held .\r\n\r\n \r\n東京 -LRB- 🙂 -RRB-\r\n".encode() + b"dam " * 600)
    done = cli("parse", file, "--pretokenized", "--format", "ptb", "-o", tmp_path / "out.ptb")
    assert (done.returncode, done.stderr) == (0, "")
    assert [len(tree.words) for tree in read_treebank(tmp_path / "out.ptb")] == [7, 4, 600]


def test_a_treebank_is_drawn_as_given(cli):
    done = cli("parse", "-", stdin="(S (NP-SBJ (NNS Dams)) (VP (VBP hold)))")
    assert done.stdout.splitlines()[:4] == ["Dams hold", "S", "├─ NP-SBJ ─ NNS Dams", "└─ VP ─ VBP hold"]
    assert done.stderr == ""


def test_a_cached_run_does_not_import_spacy(tree):
    script = (
        f"import sys, masc_engine.parsing.parser as p; p.Parser().parse([{SENTENCE!r}]); print('spacy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize(
    "arguments", [["-s", " "], ["missing.txt"], ["--pretokenized"], ["-s", "Go.", "--deps", "--format", "ptb"]]
)
def test_bad_usage_gives_one_line(cli, arguments):
    done = cli("parse", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_words_are_printed_as_the_source_spells_them(cli, tmp_path):
    conllu = cli("parse", "-s", "THE DAM DIDN´T HOLD.", "--format", "conllu").stdout
    assert [line.split("\t")[1] for line in conllu.splitlines()[1:-1]] == ["THE", "DAM", "DID", "N´T", "HOLD", "."]
    (file := tmp_path / "dam.conllu").write_text(f"# sent_id = dam\n{conllu}", "utf-8")
    assert cli("parse", file, "--format", "conllu").stdout == file.read_text("utf-8")
    assert "(RB N´T)" in cli("parse", file, "--format", "ptb").stdout
