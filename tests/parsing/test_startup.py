import os
import subprocess
import sys

PARSE = "from masc_engine.parsing.parser import Parser; Parser(cache=False).parse(['The dam held.'])"


def output(script):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KMP_")}
    return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).split()


def test_our_own_process_imports_neither_spacys_commands_nor_pytorch(tmp_path):
    (tmp_path / "torch.py").write_text("print('torch'); raise ImportError")
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from masc_engine.parsing.startup import own_process
own_process()
{PARSE}
print(*sys.modules.keys() & {{"spacy", "spacy.cli", "weasel"}})
"""
    assert output(script) == ["spacy"]


def test_a_program_that_parses_keeps_its_settings_and_gets_spacy_whole():
    script = f"""
import gc, logging, os, sys
def settings():
    return dict(os.environ), gc.isenabled(), gc.get_threshold(), sys.getrecursionlimit(), list(logging.root.handlers)
before = settings()
{PARSE}
import spacy
print(settings() == before, callable(spacy.info))
"""
    assert output(script) == ["True", "True"]


def test_inflecting_a_word_does_not_import_spacy_or_keep_it_from_a_later_parse():
    script = f"""
import sys
from masc_dsl.editing.inflection import word_form
from masc_engine.parsing.startup import own_process
own_process()
print(word_form("flood", "VBD"), "spacy" in sys.modules)
{PARSE}
print("spacy" in sys.modules)
"""
    assert output(script) == ["flooded", "False", "True"]
