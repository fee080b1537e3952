"""`local`, `override` and `without`, and the order of `use` lines."""

import itertools
from pathlib import Path

import pytest

from masc_dsl import Forest, Tree, load_rules
from masc_dsl.rules.model import Fallback
from masc_engine.authoring.assistance import Cursor
from masc_engine.authoring.checking import Checker, check_statically
from masc_engine.authoring.updating import write_outputs
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.rulebook import load_rulebook

GUARD = "guard {}\n  deps {{}}=v >advmod {{word:never-so}}=x\n  protect x with v\n"
TRIM = "trim {}\n  match {}=x\n  delete x\n"
FOREST = Forest.of([Tree.from_penn("(S (NP (DT the) (JJ old) (NN ferry)) (VP (VBD sank) (ADVP (RB fast))))")])


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**texts):
        for name, text in texts.items():
            Path(f"{name}.trim").write_text(text, "utf-8")
        return "top.trim"

    return write


def codes(path):
    return [fault.code for fault in check_statically(Path(path).read_text(), Path(path)).diagnostics]


def named(rules, name):
    return [rule for rule in rules.rules if rule.name == name]


def labels(rule):
    return {FOREST[0].labels[node] for node in rule.query.roots(FOREST)}


def test_a_local_name_replaces_nothing_and_nothing_replaces_it(files):
    base = "local words kind = old\npattern shared = NP\nlocal pattern own = JJ=it < %kind\npattern offered = %own\n"
    top = 'use "base.trim"\nwords kind = fast\npattern own = RB < %kind\nlocal pattern shared = VP\n'
    path = files(
        base=base + TRIM.format("a", "%shared") + TRIM.format("b", "%own"),
        top=top + "".join(TRIM.format(*each) for each in [("c", "%shared"), ("d", "%own"), ("e", "%offered")]),
    )
    found = {rule.name: labels(rule) for rule in load_rules(path).of_kind("trim")}
    assert found == {"a": {"NP"}, "b": {"JJ"}, "c": {"VP"}, "d": {"RB"}, "e": {"JJ"}}
    assert codes(path) == []


def test_another_file_s_local_name_is_said_to_be_so(files):
    path = files(base="local pattern own = NP\n" + TRIM.format("a", "%own"), top='use "base.trim"\npattern p = %own')
    (fault,) = check_statically(Path(path).read_text(), Path(path)).diagnostics
    assert "base.trim:1 is `local`" in fault.message


def test_local_tables_marks_and_lists_are_found_under_their_own_names(files):
    text = "use lexicon\nlocal pairs p = a:b\nlocal pattern m = {tag:NN}\nlocal words weekday = %weekday someday\n"
    path = files(top=text + "repair r\n  deps {was:m; word:%weekday}=x\n  replace x with x in p\n")
    rules = load_rules(path)
    (rule,) = named(rules, "r")
    assert rules.pairs[rule.writes[0][0].template[0].table] == {("a", "b")} and rule.query.marks <= {*rules.patterns}
    assert "someday" not in rules.words["weekday"] and codes(path) == []
    cursor = Cursor(check_statically(Path(path).read_text(), Path(path)), 6, 24)
    assert cursor.definition().line == 4 and "monday" in cursor.help() and "someday" in cursor.help()


def test_a_local_guard_stands_beside_the_shipped_one(files):
    path = files(top="local " + GUARD.format("hedge"))
    assert (len(named(load_rulebook(path), "hedge")), codes(path)) == (2, [])


@pytest.mark.parametrize("lines", [*itertools.permutations(['use "mine.trim"', "use prose", "use guards"])])
def test_a_user_s_file_beats_a_shipped_one_in_any_order(lines, files):
    path = files(mine="override " + GUARD.format("hedge") + "override words weekday = workday", top="\n".join(lines))
    rules = load_rulebook(path)
    assert [rule.place.file for rule in named(rules, "hedge")] == ["mine.trim"]
    assert (rules.words["weekday"], codes(path)) == ({"workday"}, [])


@pytest.mark.parametrize(
    ("first", "second", "top", "expected"),
    [
        ("", "", "", ["missing-override", "missing-override", "name-clash"]),
        ("override", "", "", ["missing-override", "name-clash"]),
        ("override", "override", "", ["conflicting-overrides"]),
        ("override", "override", "override words w = second", []),
    ],
)
def test_between_unrelated_files_the_later_wins(first, second, top, expected, files):
    files(base="words w = base", a=f'use "base.trim"\n{first} words w = first'.replace("\n ", "\n"))
    files(b=f'use "base.trim"\n{second} words w = second'.replace("\n ", "\n"))
    path = files(top=f'use "a.trim"\nuse "b.trim"\nuse "base.trim"\n{top}')
    reading = check_statically(Path(path).read_text(), Path(path))
    assert (codes(path), reading.rules.words["w"]) == (expected, {"second"})
    assert reading.rules.files == ("top.trim", "a.trim", "base.trim", "b.trim")


def test_two_files_may_add_to_one_list(files):
    files(a="use lexicon\nwords weekday = %weekday a", b="use lexicon\nwords weekday = %weekday b")
    path = files(top='use "a.trim"\nuse "b.trim"')
    assert load_rules(path).words["weekday"] > {"monday", "a", "b"} and codes(path) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("use prose without relative-clause\nuse brief", "relative-clause"),
        ("use brief\nuse prose without verbatim", "verbatim"),
        ("use guards without hedge", "hedge"),
        ("use guards without hedge\n" + TRIM.format("a", "NP"), "hedge"),
        ('use "lib.trim"\nuse prose', "hedge"),
    ],
)
def test_what_is_left_out_stays_out(text, name, files):
    path = files(top=text, lib="use guards without hedge")
    assert named(load_rulebook("brief"), name) and not named(load_rulebook(path), name)
    assert codes(path) == []


def test_a_file_may_leave_a_rule_out_and_write_its_own(files):
    path = files(top="use guards without hedge\n" + GUARD.format("hedge"))
    assert ([rule.place.file for rule in named(load_rulebook(path), "hedge")], codes(path)) == ([path], [])


def test_a_strategy_goes_on_without_the_steps_that_are_left_out(files):
    trims = "".join(TRIM.format(name, "NP") for name in "abc")
    path = files(base=trims + "strategy s = a, (a | b), (b, a | c)", top='use "base.trim" without a')
    assert load_rules(path).strategies[0].steps == ("b", Fallback((("b",), ("c",))))


@pytest.mark.parametrize(
    ("heading", "is_seen"), [("override words", True), ("use lexicon\nwords", True), ("words", False)]
)
def test_the_shipped_guards_see_a_list_that_is_replaced_and_not_one_that_shares_its_name(heading, is_seen, files):
    path = files(top=f"{heading} saying = tweet\n" + TRIM.format("a", "NP"))
    seen = {guard.query.words.get("saying") for guard in load_rulebook(path).of_kind("guard")}
    assert (frozenset({"tweet"}) in seen) == is_seen


def test_a_file_of_lists_alone_replaces_those_of_the_default_set(files):
    (rule,) = named(load_rulebook(files(top="words saying = tweet")), "relative-clause")
    assert rule.query.words["saying"] == {"tweet"}


def test_the_tests_of_a_used_rule_run_if_it_rests_on_a_replacement(files):
    test = '  test "It sank quickly." -> "It sank."\n'
    base = f"words how = quickly\npattern manner = RB < %how\n{TRIM.format('a', '%manner')}{test}"
    base += TRIM.format("b", "ADVP") + test
    path = files(base=base, top='use "base.trim"\noverride words how = slowly\n')
    (verdict,) = Checker(Parser()).check_all([path])
    (fault,) = verdict.reading.diagnostics
    assert (verdict.tests, fault.place.file, write_outputs(verdict)) == (1, "base.trim", 0)
    assert "`how` (top.trim:2)" in fault.message
