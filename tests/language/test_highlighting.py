"""The lark grammar alone defines the syntax; the tables and the highlighters are held to it."""

import json
import re
import tomllib
from pathlib import Path

from pygments.token import Comment, Error, Keyword, String

from masc_dsl.rules.syntax.keywords import KEYWORDS, MODIFIERS, SCOPES
from masc_engine.authoring.highlighting import TrimLexer

ROOT = Path(__file__).parents[2]
GRAMMAR = re.sub(r"(?m)^//.*", "", (ROOT / "grammars/trim.lark").read_text("utf-8"))
WORDS = {*SCOPES, *re.findall(r'"([A-Za-z]+)"', GRAMMAR), *re.findall(r"/([a-z]+)\(\?=", GRAMMAR)}


def test_the_table_of_keywords_is_the_grammar_s():
    assert {*KEYWORDS, *MODIFIERS} == WORDS


def test_textmate_colours_just_those_keywords():
    extension = ROOT / "editors/vscode"
    (grammar,) = json.loads((extension / "package.json").read_text())["contributes"]["grammars"]
    patterns = json.loads((extension / grammar["path"]).read_text())["patterns"]
    sources = " ".join(pattern.get("match", pattern.get("begin", "")) for pattern in patterns)
    assert set(re.findall(r"(?<=[(|:])[A-Za-z]{2,}", sources)) == WORDS


def test_pygments_colours_keywords_where_they_are_keywords():
    assert all(next(TrimLexer().get_tokens(f"{word} x"))[0] is Keyword for word in WORDS)
    tokens = list(
        TrimLexer().get_tokens('words w = keep\ntrim t\n  match /# x/ < use # why\n  test "a # b" -> unchanged')
    )
    assert [text for kind, text in tokens if kind is Keyword] == ["words", "trim", "match", "test", "unchanged"]
    assert [text for kind, text in tokens if kind in String or kind in Comment] == ["/# x/", "# why", '"a # b"']


def test_pygments_reads_all_the_shipped_rules_and_is_registered():
    texts = [path.read_text("utf-8") for path in ROOT.glob("rules/*.trim")]
    assert Error not in {kind for text in texts for kind, _ in TrimLexer().get_tokens(text)}
    points = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    assert points["pygments.lexers"] == {"trim": f"{TrimLexer.__module__}:TrimLexer"}
