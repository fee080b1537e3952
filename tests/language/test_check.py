import json
import subprocess
import sys
from pathlib import Path

import pytest

from masc_dsl import InputError
from masc_engine.authoring import testing
from masc_engine.authoring.checking import Checker, check_statically
from masc_engine.authoring.updating import write_outputs
from masc_engine.parsing.parser import Parser

ADVERB = "trim adverb\n  deps {} >advmod {}=x\n  delete x\n"


def verdict_of(path, checker=None):
    (verdict,) = (checker or Checker(Parser())).check_all([str(path)])
    return verdict


def test_rows_and_exit_statuses(cli, tmp_path):
    (tmp_path / "warns.trim").write_text(ADVERB + "words idle = a\n")
    (tmp_path / "[bold].trim").write_text(ADVERB.replace("advmod", "obj"))
    done = cli("check", "--static", "--format", "jsonl", "[bold].trim", cwd=tmp_path)
    row = json.loads(done.stdout)
    assert "dobj" in row.pop("message")
    assert row == {"file": "[bold].trim", "line": 2, "column": 12, "code": "foreign-label", "severity": "error"}
    assert done.returncode == 1
    assert cli("check", "--static", "warns.trim", cwd=tmp_path).returncode == 0
    assert cli("check", "--static", "--strict", "warns.trim", cwd=tmp_path).returncode == 1
    done = cli("check", "--static", "absent.trim", ".", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "2 files: 1 error and 1 warning.")
    assert "[bold].trim:2:12" in done.stdout and done.stderr.startswith("absent.trim: no such rule file")


def test_a_sound_rule_is_tested_beside_a_faulty_one(tmp_path):
    (path := tmp_path / "a.trim").write_text(ADVERB + '  test "It sank quickly." -> unchanged\ntrim b\n  mtach NP\n')
    assert [fault.code for fault in verdict_of(path).reading.diagnostics] == ["test-overreach", "unknown-keyword"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"It sank quickly." -> unchanged  # é', '"It sank quickly." -> "It sank."  # é'),
        ('"It sank." -> "It."', '"It sank." -> unchanged'),
        ('"It sank quickly."\n     -> "It."\n     -> "It sank."', '"It sank quickly."\n     -> "It sank."'),
        (
            '"It slowly sank again." -> "It sank again."',
            '"It slowly sank again." -> "It sank again."\n           -> "It slowly sank."\n           -> "It sank."',
        ),
        (r'"The \"Ada\" sank quickly." -> "X"', r'"The \"Ada\" sank quickly." -> "The \"Ada\" sank."'),
        ('"It sank quickly." never "It sank."', '"It sank quickly." never "It sank."'),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_update_changes_the_outputs_and_nothing_else(before, after, line_end, tmp_path):
    def saved(test):
        return f"\ufeff{ADVERB}  test {test}\n# end \t".replace("\n", line_end).encode()

    (path := tmp_path / "a.trim").write_bytes(saved(before))
    path.chmod(0o640)
    (link := tmp_path / "link.trim").symlink_to(path)
    write_outputs(verdict_of(link))
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (saved(after), 0o640)
    assert link.is_symlink() and len(list(tmp_path.iterdir())) == 2


def test_update_leaves_a_file_that_changed_meanwhile(tmp_path):
    (path := tmp_path / "a.trim").write_text(ADVERB + '  test "It sank quickly." -> unchanged\n')
    verdict = verdict_of(path)
    path.write_text("# newer\n")
    with pytest.raises(InputError, match="changed meanwhile"):
        write_outputs(verdict)
    assert path.read_text() == "# newer\n"


def test_an_edit_runs_just_the_tests_that_rest_on_it(tmp_path, monkeypatch):
    ran, attempt = [], testing.attempt
    monkeypatch.setattr(testing, "attempt", lambda *given: ran.append(len(given[1])) or attempt(*given))
    test = '  test "It sank quickly." -> "It sank."\n'
    text = (
        f"words fast = quickly\npattern how = {{lemma:%fast}}\n{ADVERB}{test}trim b\n  deps %how=x\n  delete x\n{test}"
    )
    guard = "guard g\n  deps {}=v >advmod {}=x\n  protect x with v\n"
    checker, path, failed = Checker(Parser()), tmp_path / "a.trim", []
    for edited in text, "# moved\n" + text, text.replace("= quickly", "= soon"), text + guard:
        path.write_text(edited)
        failed.append(len(verdict_of(path, checker).failures))
    assert (ran, failed) == ([2, 0, 1, 2], [0, 0, 1, 2])


def test_watch_outlives_half_typed_and_missing_files(tmp_path):
    (tmp_path / "lists").mkdir()
    (used := tmp_path / "lists/a.trim").write_text("words a = b\n")
    (path := tmp_path / "a.trim").write_text('use "lists/a.trim"\n' + ADVERB)
    command = [Path(sys.executable).with_name("masc-dsl"), "check", "--watch", "--static", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watch:
        try:
            for edit, sign in [
                (lambda: None, "no faults"),
                (lambda: used.write_text("words a\n"), "1 error"),
                (lambda: path.write_text('trim a\n  match (NP "'), "never closed"),
                (path.unlink, "no such rule file"),
                (lambda: path.write_text(ADVERB), "1 rule, no faults"),
            ]:
                edit()
                assert any(sign in line for line in watch.stdout)
        finally:
            watch.terminate()


def test_a_pattern_with_an_undefined_mark_is_still_tested(tmp_path):
    (path := tmp_path / "a.trim").write_text('pattern late\n  deps {was:zebra}=it\n  test "It sank." finds nothing\n')
    assert [fault.code for fault in verdict_of(path).reading.diagnostics] == ["unknown-name"]


@pytest.mark.parametrize("forbidden", ["It sank.", "It sank", "it  sank."])
def test_a_never_test_ignores_case_and_the_final_stop(forbidden, tmp_path):
    (path := tmp_path / "a.trim").write_text(f'{ADVERB}  test "It sank quickly." never "{forbidden}"\n')
    (fault,) = verdict_of(path).reading.diagnostics
    assert fault.code == "test-forbidden" and '"It sank."' in fault.message


def test_a_note_is_counted_as_one_and_fails_nothing(cli, tmp_path):
    guard = "guard maybe\n  deps {}=verb >advmod {lemma:maybe}=x\n  protect x with verb\n"
    (tmp_path / "a.trim").write_text(guard + '  test "It sank." never "It."\n')
    done = cli("check", "--strict", "a.trim", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "a.trim: 1 note; 1 test passed.")


def test_a_file_with_a_hidden_suffix_is_suggested(tmp_path):
    (tmp_path / "a.trim.txt").write_text(ADVERB)
    assert f"did you mean {tmp_path / 'a.trim.txt'}?" in str(verdict_of(tmp_path / "a.trim"))


@pytest.mark.parametrize(
    ("pattern", "codes"),
    [
        ("{tag:VVFIN} >comp:obj {Case:Dat}", []),
        ("{tag:VVFIM} >subj {}", ["unknown-value"]),
        ("{} >nsubj {}", ["unknown-dependency"]),
    ],
)
def test_a_file_is_held_to_the_labels_that_it_declares(tmp_path, pattern, codes):
    (tmp_path / "sud.trim").write_text("labels dep = subj comp:obj\nlabels tag = NN VVFIN\nlabels Case = Nom Dat\n")
    text = f'use "sud.trim"\n\npattern found\n  "A clause."\n  deps {pattern}\n'
    assert [fault.code for fault in check_statically(text, tmp_path / "mine.trim").diagnostics] == codes
