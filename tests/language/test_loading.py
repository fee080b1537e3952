import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import InputError, RuleError, load_rules
from masc_dsl.rules.loading import read_rules
from masc_dsl.rules.shipped import SHIPPED
from masc_dsl.rules.syntax import caching
from masc_dsl.rules.syntax.files import parse_file
from masc_engine.authoring.assistance import Cursor
from masc_engine.authoring.checking import check_statically

CORRECT = Path(__file__).with_name("correct.trim").read_text("utf-8")
RULE = "trim a\n  match NP=x\n  delete x\n"


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.trim").write_text(text, "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_in_any_usual_way(encoding, tmp_path):
    (tmp_path / "a.trim").write_bytes("# Cafés, naïvely listed\r\nwords place = café façade\r\n".encode(encoding))
    assert load_rules(tmp_path / "a.trim").words["place"] == {"café", "façade"}


def test_a_definition_replaces_a_used_one_in_that_file_s_rules_too(tmp_path):
    write(tmp_path, base="words day = monday\npattern dated = {lemma:%day}\n" + RULE)
    write(
        tmp_path, top='use "base.trim"\nwords day = %day sunday\n', other='use "base.trim"\n' + RULE.replace("NP", "VP")
    )
    assert load_rules(tmp_path / "top.trim").patterns["dated"].words["day"] == {"monday", "sunday"}
    assert [rule.query.clauses[0].text for rule in load_rules(tmp_path / "other.trim").of_kind("trim")] == ["VP=x"]
    base = load_rules(tmp_path / "base.trim")
    assert (base.words["day"], base.of_kind("trim")[0].query.clauses[0].text) == ({"monday"}, "NP=x")


def test_a_changed_table_is_read_again(tmp_path):
    write(tmp_path, a='pairs p from "p.tsv"\n')
    digests = set()
    for pair in ("give up", "surrender"), ("destroy", "destruction"):
        (tmp_path / "p.tsv").write_text("# verb, noun\n\n" + "\t".join(pair).title() + "\n")
        rules = load_rules(tmp_path / "a.trim")
        assert rules.pairs["p"] == {pair, (pair[0], pair[1].title())}  # templates write it as it was spelt
        digests.add(rules.digest)
    assert len(digests) == 2


def test_a_circle_of_files_is_shown_in_each(tmp_path):
    write(tmp_path, a='use "b.trim"\n', b='\nuse "a.trim"\n')
    with pytest.raises(RuleError) as refusal:
        load_rules(tmp_path / "a.trim")
    places = {(Path(fault.place.file).name, fault.place.line, fault.code) for fault in refusal.value.diagnostics}
    assert places == {("a.trim", 1, "circular-use"), ("b.trim", 2, "circular-use")}


def test_a_used_file_is_held_to_its_own_labels(tmp_path):
    write(tmp_path, lib="labels ud\npattern one = {} >obj {}\npattern other = {} >dobj {}\nwords idle = a\n")
    (fault,) = check_statically('use "lib.trim"\n' + RULE, tmp_path / "a.trim").diagnostics
    assert (Path(fault.place.file).name, fault.place.line, fault.code) == ("lib.trim", 3, "foreign-label")


def test_a_name_that_no_file_can_have_is_only_missing(tmp_path):
    reading = check_statically(f'use "{"é" * 200}.trim"', tmp_path / "a.trim")
    assert ([fault.code for fault in reading.errors], Cursor(reading, 1, 6).definition()) == (["missing-file"], None)


def test_what_is_not_a_rule_file_is_named(tmp_path):
    (tmp_path / "a.trim").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for source, cause in (tmp_path / "a.trim", "is not text"), (tmp_path, "cannot be read"), ("porse", "prose"):
        with pytest.raises(InputError, match=cause):
            load_rules(source)


@pytest.mark.parametrize("name", ["notes.txt", "notes.trim"])
@pytest.mark.parametrize("line", ['use "{}"', 'pairs p from "{}"'])
def test_a_used_file_of_another_kind_is_named_and_not_quoted(line, name, tmp_path):
    (tmp_path / name).write_text("account: sesame open\nmore sesame here\n")
    (fault,) = check_statically(line.format(name), tmp_path / "a.trim").diagnostics
    assert name in fault.message and "sesame" not in fault.message + fault.source_line


@pytest.mark.parametrize("source", [None, ["prose"], {"rules": "prose"}, b"prose", 3])
def test_a_source_of_the_wrong_type_is_told_what_to_be(source):
    with pytest.raises(TypeError, match="takes the path of one rule file"):
        load_rules(source)


def test_a_shipped_file_is_kept_as_it_was_parsed_and_a_damaged_store_is_made_anew(tmp_path, monkeypatch):
    monkeypatch.setenv("MASC_CACHE", str(tmp_path))
    name, read = str(SHIPPED / "kept.trim"), caching.parsed_file.__wrapped__
    fresh = repr(parse_file(CORRECT, name))
    assert repr(read(CORRECT, name)) == fresh
    (store,) = tmp_path.glob("rules/*")
    store.write_text(store.read_text().replace("Place", "system"))
    assert repr(read(CORRECT, name)) == fresh
    with monkeypatch.context() as patch:
        patch.delattr("masc_dsl.rules.syntax.files.parse_file")
        assert repr(read(CORRECT, name)) == fresh
    assert len(read(RULE, name).definitions) == 1


@pytest.mark.parametrize(
    "text",
    [
        RULE + "  test " + "(A " * 2000 + "b" + ")" * 2000 + " -> unchanged",
        RULE + "strategy s = " + "(" * 2000 + "a" + ")" * 2000,
        "".join(f"pattern a{n} = NP < %a{n + 1}\n" for n in range(300)) + "pattern a300 = NP",
        "%\n" * 5000,
    ],
    ids=["tree", "strategy", "references", "faults"],
)
def test_limits_are_refused_by_name(text):
    assert "too-large" in {fault.code for fault in read_rules(text).errors}


BLOCKS = [re.findall(r"\w+|\s+|.", block) for block in CORRECT.split("\n\n")[2:]]
STRAYS = sorted({token for block in BLOCKS for token in block} | set("\0\t\r\x0c\xa0\u2028\ufeff²😀\\“"))


@settings(max_examples=200)
@given(st.sampled_from(BLOCKS), st.lists(st.tuples(st.integers(0, 999), st.sampled_from(["", *STRAYS])), max_size=4))
def test_any_damage_gives_diagnostics_that_point_into_the_file(tokens, damages):
    tokens = list(tokens)
    for at, stray in damages:
        tokens[at % len(tokens)] = stray
    reading = check_statically("".join(tokens), Path("no-such-folder/mine.trim"))
    for fault in reading.diagnostics:
        assert 1 <= fault.place.column <= len(fault.source_line) + 1
        cursor = Cursor(reading, fault.place.line, fault.place.column)
        cursor.completions(), cursor.help(), cursor.definition()
