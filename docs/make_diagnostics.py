"""Writes the reference of diagnostics.md from the catalogue, with what `check` says of each sample.

python docs/make_diagnostics.py
"""

import tempfile
from pathlib import Path

from masc_dsl.diagnostics.catalogue import catalogue
from masc_engine.authoring.checking import Checker, check_statically
from masc_engine.parsing.parser import Parser

PAGE = Path(__file__).with_name("diagnostics.md")
MARK = "<!-- What follows is made by make_diagnostics.py from masc_dsl/diagnostics/data/catalogue.toml. -->\n"
NEIGHBOURS = {  # the files that a sample may name
    "wide.tsv": "destroy\tdestruction\tnoun\n",
    "days.trim": "words day = monday sunday\n",
    "workdays.trim": "words day = monday friday\n",
    "strict.trim": "use lexicon\noverride words weekday = monday\n",
    "lenient.trim": "use lexicon\noverride words weekday = monday someday\n",
}


def diagnostics_of(text):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in NEIGHBOURS.items():
            Path(folder, name).write_text(content, "utf-8")
        (path := Path(folder, "sample.trim")).write_text(text, "utf-8")
        return Checker(Parser(notices=False)).test(check_statically(text, path)).reading.diagnostics


def page():
    sections = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK]
    for code, fault in catalogue().items():
        lines = fault.sample.splitlines()
        numbered = "".join(f"{number} | {line[:100]}".rstrip() + "\n" for number, line in enumerate(lines, 1))
        said = "".join(f"line {each.place.line}: {each.message}\n" for each in diagnostics_of(fault.sample))
        sections.append(f"### {code}\n\n{fault.severity.title()}. {fault.about}\n\n```text\n{numbered}\n{said}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
