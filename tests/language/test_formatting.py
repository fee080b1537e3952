import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl.rules.loading import read_rules
from masc_dsl.rules.shipped import shipped_sets
from masc_dsl.rules.syntax.formatting import formatted

TIDY = """\
# Mine.
words manner = quickly "very  fast"
words day = monday
  tuesday  # the rest

# Above the rule.
trim adverb
  "Manner is  seldom the news."
  deps   {} >advmod {lemma:%manner}=a  # why
           !>neg {word:/a  b|["#] /}
  # between clauses
  unless deps {word:%day}
  delete a
  test   "It sank # quickly." -> "It sank."

rewrite tags
  match   NP=p
  relabel p |a  b|
"""
PROTECTED = re.compile(r'/a  b.*/|"[^"\n]*"|\|a  b\||# .*')


def meaning(text):
    """All that the rules say, without their places and the spacing of their patterns."""
    loaded = read_rules(text)
    assert not loaded.errors
    rules = [
        (rule.key, rule.explanation, rule.options, rule.operations, rule.tests, rule.query.clauses, rule.query.unless)
        for rule in loaded.rules.rules
    ]
    places = r"(?:Place|PatternSpan)\([^)]*\)|(?<=Pattern\()text='(?:[^'\\]|\\.)*'"
    return re.sub(places, "", repr(rules)), loaded.rules.words


@st.composite
def respaced(draw):
    def spaces(_):
        return draw(st.sampled_from([" ", "  ", "   ", "\t"]))

    indent = draw(st.sampled_from([" ", "  ", "    ", "\t"]))
    lines = []
    for line in TIDY.splitlines():
        depth = min(len(line) - len(line.lstrip()), 4) // 2
        parts = re.split(f"({PROTECTED.pattern})", line.lstrip())
        parts[::2] = [re.sub(" +", spaces, part) for part in parts[::2]]
        lines.append(indent * depth + "".join(parts) + draw(st.sampled_from(["", " "])))
        lines += [""] * draw(st.integers(0, 2)) * (not line)
    return draw(st.sampled_from(["\n", "\r\n"])).join(lines)


@settings(max_examples=40)
@given(respaced())
def test_any_spacing_gives_the_one_layout_with_the_same_meaning(text):
    assert formatted(text) == TIDY
    assert meaning(text) == meaning(TIDY)


def test_a_second_time_changes_nothing():
    assert formatted(TIDY) == TIDY


@pytest.mark.parametrize("path", shipped_sets().values(), ids=shipped_sets())
def test_only_white_space_changes(path):
    text = path.read_text("utf-8")
    flat = re.sub(r"(?m)^(  \w+) +", r"\1 ", text)
    assert formatted(flat) == formatted(text) and formatted(text).split() == text.split()


def test_the_command_checks_and_formats_and_leaves_a_faulty_file_alone(cli, tmp_path):
    (tmp_path / "a.trim").write_bytes(b"trim  x\r\n\tdeps {}=a\r\n\tdelete a\r\n")
    checked = cli("fmt", "--check", "a.trim", cwd=tmp_path)
    assert (checked.returncode, checked.stdout) == (1, "a.trim: would be reformatted\n")
    (tmp_path / "b.trim").write_text("trim   x\n  delte a\n")
    done = cli("fmt", ".", cwd=tmp_path)
    assert done.returncode == 1 and "b.trim:2:3" in done.stderr
    assert (tmp_path / "a.trim").read_bytes() == b"trim x\r\n  deps   {}=a\r\n  delete a\r\n"
    assert (tmp_path / "b.trim").read_text() == "trim   x\n  delte a\n"
