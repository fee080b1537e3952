import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from masc_engine.parsing import cache
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.spacy_backend import SpacyBackend

TEXTS = ["The dam held.", "Ana's café (in 東京) didn't.", "  It  rained 🙂 "]

# Writes trees under its own name until it is done, or killed.
WRITER = """
import sys
from masc_dsl.trees.tree import Tree, Word
from masc_engine.parsing.cache import ParseCache
from masc_engine.parsing.protocol import Request

tree = Tree("dam", (Word("dam", 0, 3, "x" * 2000),), ("ROOT", "NN", "dam"), (-1, 0, 1))
for batch in range(int(sys.argv[2])):
    ParseCache(sys.argv[1]).write({Request(f"{batch} {number}"): tree for number in range(50)})
    print(flush=True)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MASC_CACHE", str(tmp_path / "cache"))
    notice_once.cache_clear()
    return tmp_path / "cache"


@pytest.fixture
def parsed(monkeypatch):
    """The texts that reach spaCy."""
    texts, parse = [], SpacyBackend.parse

    def spy(self, requests, entities):
        texts.extend(request.text for request in requests)
        return parse(self, requests, entities)

    monkeypatch.setattr(SpacyBackend, "parse", spy)
    return texts


def writer(name, batches):
    return subprocess.Popen([sys.executable, "-c", WRITER, name, str(batches)], stdout=subprocess.PIPE)


def test_a_sentence_is_parsed_once_and_comes_back_the_same(parsed):
    assert Parser().parse(TEXTS + TEXTS) == Parser().parse(TEXTS) * 2
    assert parsed == TEXTS


def test_the_key_holds_all_that_changes_a_tree(parsed, monkeypatch):
    Parser().parse(TEXTS[:1])
    Parser().parse(TEXTS[:1], entities=True)
    Parser().parse(TEXTS[:1], pretokenized=True)
    monkeypatch.setattr("masc_engine.parsing.parser._source_digest", lambda: "another projection")
    Parser().parse(TEXTS[:1])
    assert len(parsed) == 4


def test_no_cache_leaves_no_file(home):
    Parser(cache=False).parse(TEXTS)
    assert not home.exists()


@pytest.mark.parametrize("damage", ["substr(tree, 1, 30)", "CAST(replace(tree, 'NN', 'VB') AS BLOB)", "NULL", "7"])
def test_a_damaged_entry_is_parsed_again(damage, parsed):
    first = Parser().parse(TEXTS)
    with closing(sqlite3.connect(cache.usage().file)) as database, database:
        database.execute(f"UPDATE trees SET tree = {damage} WHERE rowid = 1")
    assert Parser().parse(TEXTS) == Parser().parse(TEXTS) == first
    assert parsed == TEXTS + TEXTS[:1]


def test_a_damaged_file_is_begun_anew(caplog):
    first = Parser().parse(TEXTS)
    cache.usage().file.write_bytes(b"not a database" * 1000)
    assert Parser().parse(TEXTS) == first
    assert "damaged" in caplog.text
    assert cache.usage().sentences == len(TEXTS)


def test_a_folder_that_cannot_be_made_costs_one_notice(home, caplog):
    home.write_text("a file is in the way")
    assert Parser().parse(TEXTS) == Parser(cache=False).parse(TEXTS)
    assert caplog.text.count("point MASC_CACHE at a writable folder") == 1


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "readonly")])
def test_a_full_or_read_only_cache_is_still_read(pragma, cause, monkeypatch, caplog, parsed):
    Parser().parse(TEXTS)
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k).execute(f"PRAGMA {pragma}").connection)
    long = "The dam held, " * 100
    assert [tree.text for tree in Parser().parse([*TEXTS, long])] == [*TEXTS, long]
    assert parsed == [*TEXTS, long]
    assert cause in caplog.text


def test_the_oldest_entries_give_way_at_the_bound(monkeypatch):
    monkeypatch.setenv("MASC_CACHE_MB", "1")
    writer("one", 30).communicate()
    usage = cache.usage()
    assert 100 < usage.sentences < 500
    assert usage.size < 1.3 * usage.limit


def test_processes_write_side_by_side():
    for process in [writer(name, 10) for name in "abc"]:
        process.communicate()
    assert cache.usage().sentences == 3 * 10 * 50


def test_a_kill_leaves_whole_batches_only(caplog):
    with writer("one", 10**6) as process:
        for _ in range(5):
            process.stdout.readline()
        process.send_signal(signal.SIGKILL)
    held = cache.usage().sentences
    assert held >= 250 and held % 50 == 0
    assert not caplog.text


def test_the_command_shows_and_clears(cli):
    Parser().parse(TEXTS)
    assert "3 sentences" in cli("cache").stdout
    assert "cleared of 3 sentences" in cli("cache", "clear").stdout
    assert cache.usage().sentences == 0
