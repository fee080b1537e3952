"""Write the actual outputs of failed tests into their rule file."""

import codecs
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.rules.syntax.expected_outputs import restate
from masc_dsl.rules.syntax.statements import RuleText
from masc_engine.authoring.checking import Verdict
from masc_engine.authoring.testing import comparable
from masc_engine.jobs.destination import write_whole
from masc_engine.runtime.sources import is_tree


def write_outputs(verdict: Verdict) -> int:
    """Mend the `->` and `finds` tests that failed, and give their number. A `never` test states a need, and stays."""
    file = verdict.reading.files[-1]
    passages = {
        clause.passage.place: clause.passage
        for rule in file.definitions
        if isinstance(rule, RuleText)
        for clause in rule.clauses
    }
    failed = [(case, done) for case, done in verdict.failures.values() if case.test.relation in ("->", "finds")]
    failed = [(case, done) for case, done in failed if case.test.place.file == file.name]  # and not in a used file
    failed = sorted(((case, done) for case, done in failed if not done.fault), key=lambda it: -it[0].test.place.line)
    if not failed:
        return 0
    path = Path(file.name).resolve()
    data = path.read_bytes()
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    lines = data.removeprefix(mark).splitlines(keepends=True)
    if [line.rstrip(b"\r\n") for line in lines] != file.text.encode().splitlines():
        raise InputError(f"{file.name}: is not UTF-8, or has changed meanwhile; save it as UTF-8 and check it again")
    for case, done in failed:
        passage, actual = passages[case.test.place], comparable(case, done)
        bare = case.rule.kind == "rewrite" and all(map(is_tree, actual))
        where = slice(passage.place.line - 1, passage.last_line)
        line_end = lines[0][len(lines[0].rstrip(b"\r\n")) :]
        old, new = (
            t.encode().replace(b"\n", line_end) for t in (passage.text, restate(passage, case.test, actual, bare))
        )
        lines[where] = [b"".join(lines[where]).replace(old, new, 1)]
    write_whole(path, (mark + b"".join(lines)).decode())
    return len(failed)
