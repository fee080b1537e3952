"""Writes the reference of rules.md from the shipped rule files.

python docs/make_rules.py
"""

from pathlib import Path

from masc_dsl import load_rules

PAGE = Path(__file__).with_name("rules.md")
MARK = "<!-- What follows is made by make_rules.py from the rule files. -->\n"
FILES = sorted(Path(__file__).parent.parent.glob("rules/*.trim"))


def example(rule):
    for test in rule.tests:
        if test.expected and not test.given.startswith("("):
            relation = {"->": "→", "==": "="}.get(test.relation, test.relation)
            return f"{test.given} **{relation}** {' / '.join(test.expected)}"
    return ""


def row(*cells):
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|").replace("`", r"\`") for cell in cells) + " |"


def page():
    lines = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK]
    for file in FILES:
        own = [rule for rule in load_rules(file.stem).rules if Path(rule.place.file).name == file.name]
        if explained := [rule for rule in own if rule.explanation]:
            lines += [f"## {file.stem}\n", row("Rule", "Kind", "What it does", "Example"), "|---|---|---|---|"]
            lines += [row(rule.name, rule.kind, rule.explanation, example(rule)) for rule in explained] + [""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
