"""Damage the shipped rules one token at a time, and see where `check` puts its first error.

python benchmarks/diagnostics.py [--damages 2000] [--seed 0] [--show]
"""

import argparse
import random
import re
import shutil
import string
import tempfile
from collections import Counter
from pathlib import Path

from masc_dsl.rules.shipped import SHIPPED
from masc_dsl.rules.syntax.embedded import without_comments
from masc_dsl.rules.syntax.layout import split_blocks
from masc_engine.authoring.checking import check_statically

TOKENS = {"between spaces": re.compile(r"\S+"), "words and signs": re.compile(r"\w+(?:-\w+)*|\S")}


def misspell(word, dice):
    at, letter = dice.randrange(len(word)), dice.choice(string.ascii_lowercase)
    head, tail = word[:at], word[at:]
    return head + dice.choice([tail[1:], letter + tail, letter + tail[1:], tail[1::-1] + tail[2:]])


def damages(folder, tokens, count, seed):
    """The path, its damaged text, the lines of the damaged clause, and the kind of damage."""
    dice, sites = random.Random(seed), []
    for path in sorted(folder.glob("*.trim")):
        text = path.read_text("utf-8")
        for block in split_blocks(text, path.name):
            for passage in block.heading, *block.clauses:
                found = tokens.finditer(without_comments(passage.text))
                sites += [(path, text, passage, token) for token in found]
    for path, text, passage, token in dice.sample(sites, min(count, len(sites))):
        kind = dice.choice(["deletion", "misspelling"]) if len(token[0]) > 1 else "deletion"
        place, lines = passage.locate(token.start()), text.split("\n")
        line, start = lines[place.line - 1], place.column - 1
        new = misspell(token[0], dice) if kind == "misspelling" else ""
        lines[place.line - 1] = line[:start] + new + line[start + len(token[0]) :]
        yield path, "\n".join(lines), range(passage.place.line, passage.last_line + 1), kind, token[0]


def measure(tokens, count, seed, show=False):
    """How many damages drew an error, and how many of those drew the first on the damaged clause."""
    tally = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(SHIPPED, Path(scratch, "rules")))
        for path, text, lines, kind, token in damages(folder, tokens, count, seed):
            for first in check_statically(text, path).errors[:1]:
                on_clause = first.place.file == str(path) and first.place.line in lines
                tally.update(errors=1, placed=on_clause)
                if show and not on_clause:
                    print(f"{path.name}:{lines[0]} {kind} of {token}: {text.splitlines()[lines[0] - 1].strip()}")
                    print(f"    {first.place.line}: {first.message[:100]}")
    return tally["errors"], tally["placed"]


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--damages", type=int, default=2000)
    flags.add_argument("--seed", type=int, default=0)
    flags.add_argument("--show", action="store_true", help="list the damages whose first error is elsewhere")
    given = flags.parse_args()
    for name, tokens in TOKENS.items():
        errors, placed = measure(tokens, given.damages, given.seed, given.show)
        print(f"tokens as {name}: {given.damages} damages, {errors} with an error, {placed / errors:.1%} on the clause")
