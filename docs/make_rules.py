"""Writes the reference of rules.md from the shipped rule files.

python docs/make_rules.py             with each trim's precision as last measured
python docs/make_rules.py --measure   measures it anew on the labelled cuts, which takes a minute
"""

import json
import sys
from pathlib import Path

from masc_dsl import load_rules

PAGE = Path(__file__).with_name("rules.md")
MARK = "<!-- What follows is made by make_rules.py from the rule files. -->\n"
LABELS = Path(__file__).parent.parent / "benchmarks/data/model_labelled_cuts.jsonl"
PRECISION = Path(__file__).with_name("precision.json")  # for each trim, its sound cuts and all its labelled cuts
MEASURED = ("prose", "brief")
FEWEST = 5  # labelled cuts, for a precision to be given
FILES = sorted(Path(__file__).parent.parent.glob("rules/*.trim"))


def example(rule):
    for test in rule.tests:
        if test.expected and not test.given.startswith("("):
            relation = {"->": "→", "==": "="}.get(test.relation, test.relation)
            return f"{test.given} **{relation}** {' / '.join(test.expected)}"
    return ""


def measure():
    """A label counts for each trim that makes its cut. Cuts that were drawn for their low risk would flatter it."""
    from masc_engine.compression.risk.assessing import risk_assessors
    from masc_engine.parsing.parser import Parser
    from masc_engine.runtime.batch import Batch
    from masc_engine.runtime.rulebook import load_rulebook
    from masc_engine.training.labelled_cuts import SOUND, LabelledCut

    rows = map(json.loads, LABELS.read_text("utf-8").splitlines())
    drawn = {row["sentence"]: [cut for cut in row["cuts"] if cut["drawn"] == "at random"] for row in rows}
    drawn = {sentence: cuts for sentence, cuts in drawn.items() if cuts}
    batch = Batch(load_rulebook(MEASURED[-1]), Parser().parse(list(drawn)))
    offers, counts = batch.cuts(batch.rules.of_kind("trim", "mcr")), {}
    for assessor, labelled, offered in zip(risk_assessors(batch), drawn.values(), offers, strict=True):
        outline, guards = assessor.sentence.outline, assessor.sentence.guards
        labels = {
            assessor.left_by(LabelledCut(cut["spans"], cut["label"]).words(outline)): cut["label"] for cut in labelled
        }
        made = {(cut.rule, assessor.left_by(cut.dropped)): cut for cut in offered if not cut.writing}
        for (name, left), cut in made.items():
            if left in labels and not guards.veto(left, (cut,)):
                sound, judged = counts.get(name, (0, 0))
                counts[name] = sound + (labels[left] == SOUND), judged + 1
    lines = (f' "{name}": {list(counts[name])}' for name in sorted(counts))
    PRECISION.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def precision(rule):
    sound, judged = json.loads(PRECISION.read_text("utf-8")).get(rule.name, (0, 0))
    return f"{sound / judged:.0%} of {judged}" if rule.kind in ("trim", "mcr") and judged >= FEWEST else ""


def row(*cells):
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|").replace("`", r"\`") for cell in cells) + " |"


def page():
    lines = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK]
    for file in FILES:
        own = [rule for rule in load_rules(file.stem).rules if Path(rule.place.file).name == file.name]
        if explained := [rule for rule in own if rule.explanation]:
            header = ["Rule", "Kind", "What it does", "Example", "Sound cuts, model-labelled"]
            cells = [[rule.name, rule.kind, rule.explanation, example(rule), precision(rule)] for rule in explained]
            width = len(header) - (file.stem not in MEASURED)
            lines += [f"## {file.stem}\n", row(*header[:width]), "|---" * width + "|"]
            lines += [row(*own[:width]) for own in cells] + [""]
    return "\n".join(lines)


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        measure()
    PAGE.write_text(page(), "utf-8")
