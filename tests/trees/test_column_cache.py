import os
import random
from pathlib import Path

import pytest

from masc_dsl import compile_pattern, stream_treebank
from masc_dsl.trees import treebank
from masc_dsl.trees.column_cache import columns_folder, columns_size
from masc_dsl.trees.conllu import ConlluReader
from masc_dsl.trees.penn import PennReader
from masc_engine.authoring import parsed_forests
from masc_engine.cli.cache import cache
from masc_engine.cli.grep import MatchOutput, grep
from masc_engine.cli.options import Parsing
from masc_engine.parsing.parser import Parser
from matching.random_cases import sentence
from matching.test_enhanced import GAPPED

TREES = [sentence(random.Random(seed)) for seed in range(80)]
PLUS = "# global.columns = ID FORM HEAD DEPREL\n" + "1\tcafé\t0\troot\n\n" * 200
FILES = {
    "a.mrg": "\n".join([*(tree.penn() for tree in TREES[:40]), "(S (NP", "(ROOT)", *(tree.penn() for tree in TREES)]),
    "a.conllu": "".join([*(tree.conllu() + GAPPED for tree in TREES), "1\tbroken\n\n", PLUS]),
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MASC_CACHE", "cache")
    monkeypatch.setattr(treebank, "BATCH_BYTES", 2000)
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")


def read(file, cache=True):
    faults, forests = [], []
    forests += stream_treebank(file, faults.append, cache)
    trees = [forest[at] for forest in forests for at in range(len(forest))]
    known = [(forest.numbers.tolist(), forest.ids, forest.has_deps) for forest in forests]
    return trees, [tree.block for tree in trees], known, list(map(str, faults))


def count(pattern, file, on="tree"):
    return sum(map(compile_pattern(pattern, on).count, stream_treebank(file, lambda _: None, cache=True)))


@pytest.mark.parametrize("file", FILES)
def test_a_second_reading_gives_the_same_trees_numbers_and_faults(file):
    expected = read(file, cache=False)
    assert expected[-1] and not columns_size()
    assert read(file) == expected and columns_size()
    assert read(file) == expected


@pytest.mark.parametrize(
    ("file", "pattern", "on", "reader"),
    [
        ("a.mrg", "@NP <- (NN < a) $+ __", "tree", PennReader),
        ("a.conllu", "{Number:Sing} >obj {}", "deps", ConlluReader),
    ],
)
def test_another_pattern_makes_no_columns_again(file, pattern, on, reader, monkeypatch):
    expected = sum(map(compile_pattern(pattern, on).count, stream_treebank(file, lambda _: None)))
    count("__" if on == "tree" else "{}", file, on)
    monkeypatch.delattr(reader, "read")
    assert count(pattern, file, on) == expected > 0


def test_a_change_that_keeps_the_size_and_the_time_is_seen():
    before, status = count("VB", "a.mrg"), Path("a.mrg").stat()
    Path("a.mrg").write_text("(XX ".join(FILES["a.mrg"].rsplit("(VB ", 1)))
    os.utime("a.mrg", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert count("VB", "a.mrg") == before - 1


@pytest.mark.parametrize("file", FILES)
def test_damaged_entries_are_made_again(file):
    expected, size = read(file), columns_size()
    empty, cut, flipped, swapped, other, *_ = sorted(columns_folder().iterdir())
    empty.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:-9])
    flipped.write_bytes(bytes(byte ^ (at == 500) for at, byte in enumerate(flipped.read_bytes())))
    swapped.write_bytes(other.read_bytes())
    assert (read(file), columns_size()) == (expected, size)


def test_the_bound_holds_and_a_file_larger_than_it_keeps_its_start(monkeypatch):
    monkeypatch.setattr("masc_dsl.trees.column_cache.cache_limit", lambda: 10_000)
    read("a.mrg")
    expected, kept = read("a.conllu"), set(columns_folder().iterdir())
    assert 0 < columns_size() <= 10_000
    assert (read("a.conllu"), set(columns_folder().iterdir())) == (expected, kept)


def test_a_cache_that_cannot_be_written_costs_only_time():
    Path("cache").write_text("a file")
    assert read("a.mrg") == read("a.mrg", cache=False)


def test_the_commands_fill_show_and_clear_it(capsys):
    grep("NP", Path("a.mrg"), count=True, parsing=Parsing(no_cache=True))
    assert not columns_size()
    grep("NP", Path("a.mrg"), count=True)
    cache()
    assert "MB of columns" in capsys.readouterr().out
    cache("clear")
    assert not columns_size()


def test_a_text_is_searched_again_without_its_trees(monkeypatch, capsys):
    monkeypatch.setattr(parsed_forests, "SENTENCES_AT_ONCE", 2)
    Path("story.txt").write_text("THE DAM BURST. Police closed the bridge. Crews opened a road.\n")

    def shown(pattern, **flags):
        grep(pattern, Path("story.txt"), output=MatchOutput(format="jsonl"), **flags)
        return capsys.readouterr().out

    first = shown("NP < (__ < DAM|bridge|road=n)")
    assert first.count("\n") == 3 and shown("NP < (__ < DAM|bridge|road=n)") == first
    monkeypatch.delattr(Parser, "_trees")
    assert '"value": "close", "count": 1' in shown("{}=v >dobj {}", deps=True, by=["v.lemma"])
