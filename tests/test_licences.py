import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
CODE = (".py", ".pyi", ".pyc", ".typed", ".trim", ".lark", ".html", ".css", ".js")


def test_the_page_of_licences_lists_exactly_the_shipped_data():
    packages = [ROOT / "engine/masc_engine", ROOT / "masc_dsl", ROOT / "rules", ROOT / "grammars"]
    shipped = {
        file.relative_to(ROOT).as_posix().removeprefix("engine/masc_engine/")
        for package in packages
        for file in package.rglob("*.*")
        if file.suffix not in CODE and "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    assert set(re.findall(r"`(\S+/\S+\.\w+)`", (ROOT / "docs/licences.md").read_text("utf-8"))) == shipped
