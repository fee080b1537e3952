"""The matcher beside its peers, in CPU time: `python benchmarks/matching.py [PART...]`.

The parts are `find`, `rules`, `tgrep`, `spacy`, `treesearch` (needs Python 3.12 and treesearch-ud) and `grep`.
Needs MASC_DATA and MASC_CONFORMANCE. Each of our runs reads the file anew and compiles the patterns anew.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import masc_dsl

RUNS = 7
# Patterns and a treebank that the matcher was not tuned to.
OTHER_PATTERNS = (
    "VP << (PP < (IN < /^(in|on|at)$/))",
    "NN $.. NN !>> SBAR",
    "/^S/ <<, /^[A-Z]/ <<- /^[.?]$/",
    "DT .. (VBD . RB)",
    "/^NP/ <2 JJ <- /^NN/",
    "VBG < /ing$/ >> /^PP/",
    "__ <: (__ <: (__ <: __))",
    "CC $, /^VP/ $. /^VP/",
)


def seconds(work):
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def ours(path, patterns, on, search=lambda pattern, forest: pattern.count(forest)):
    """The least time to read and to search, and the results."""
    runs = []
    for _ in range(RUNS):
        compiled = [masc_dsl.compile_pattern(pattern, on) for pattern in patterns]
        reading, forest = seconds(lambda: masc_dsl.read_treebank(path))
        searching, results = seconds(lambda: [search(pattern, forest) for pattern in compiled])  # noqa: B023
        runs.append((reading, searching))
    return *map(min, zip(*runs, strict=True)), results


def report(title, peer, their_seconds, their_counts, reading, searching, counts):
    print(title)
    print(f"  {peer:18} {their_seconds * 1000:9.1f} ms")
    print(f"  {'count':18} {searching * 1000:9.1f} ms  {their_seconds / searching:6.1f} times as fast")
    total = reading + searching
    print(f"  {'read, then count':18} {total * 1000:9.1f} ms  {their_seconds / total:6.1f} times as fast")
    print(f"  equal counts: {sum(map(int.__eq__, counts, their_counts))} of {len(counts)}")


def against_tgrep(title, path, patterns, spellings):
    from nltk import ParentedTree, tgrep

    trees = [ParentedTree.fromstring(line) for line in path.read_text(encoding="utf-8").splitlines()]
    compiled = [tgrep.tgrep_compile(spelling) for spelling in spellings]
    theirs = seconds(lambda: [sum(map(len, tgrep.tgrep_positions(pattern, trees))) for pattern in compiled])
    trees.clear()
    report(title, "nltk.tgrep", *theirs, *ours(path, patterns, "tree"))


def against_spacy(path, cases):
    from spacy.matcher import DependencyMatcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    vocab, docs, matchers = Vocab(), [], []
    for tree in masc_dsl.read_treebank(path):
        texts, _, _, lemmas, tags, pos, _, _, heads, deps = map(list, zip(*tree.words, strict=True))
        heads = [index if head < 0 else head for index, head in enumerate(heads)]
        docs.append(Doc(vocab, texts, lemmas=lemmas, tags=tags, pos=pos, heads=heads, deps=deps))
    for case in cases:
        matchers.append(DependencyMatcher(vocab))
        matchers[-1].add(case["name"], [case["spacy"]])

    def count_roots():
        return [sum(len({words[0] for _, words in matcher(doc)}) for doc in docs) for matcher in matchers]

    theirs = min(seconds(count_roots) for _ in range(3))
    patterns = [case["pattern"] for case in cases]
    report(
        f"{len(cases)} dependency patterns, {path.name}", "DependencyMatcher", *theirs, *ours(path, patterns, "deps")
    )


def treesearch_query(nodes):
    """The same search in treesearch's language, which has no `>>`."""
    keys, lines = {"POS": "upos", "TAG": "xpos", "LEMMA": "lemma", "DEP": "deprel"}, []
    for node in nodes:
        tests = []
        for key, value in node["RIGHT_ATTRS"].items():
            options = value["IN"] if isinstance(value, dict) else [value]
            tests.append("(" + " | ".join(f'{keys[key]}="{option}"' for option in options) + ")")
        lines.append(f"{node['RIGHT_ID']} [{' & '.join(tests)}];")
        if "LEFT_ID" in node:
            relation = {">": "->", ".": "<"}[node["REL_OP"]]
            lines.append(f"{node['LEFT_ID']} {relation} {node['RIGHT_ID']};")
    return f"MATCH {{ {' '.join(lines)} }}"


def against_treesearch(path, cases):
    import treesearch

    cases = [case for case in cases if all(node.get("REL_OP") != ">>" for node in case["spacy"])]
    queries = [treesearch.compile_query(treesearch_query(case["spacy"])) for case in cases]
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
    with tempfile.TemporaryDirectory() as folder:
        basic = Path(folder, path.name)  # treesearch refuses enhanced dependencies
        kept = ([*row[:8], "_", row[9]] if row[1:] else row for row in rows if not (row[1:] and "." in row[0]))
        basic.write_text("\n".join(map("\t".join, kept)), "utf-8")
        reading = min(seconds(lambda: list(treesearch.trees(str(basic))))[0] for _ in range(RUNS))
        trees = list(treesearch.trees(str(basic)))
        searching = min(
            seconds(lambda: [deque(treesearch.search_trees(trees, query), 0) for query in queries])[0]
            for _ in range(RUNS)
        )
        counts = [
            sum(len({found["n0"] for _, found in treesearch.search_trees(tree, query)}) for tree in trees)
            for query in queries
        ]
        timed = ours(basic, [case["pattern"] for case in cases], "deps")
    report(f"{len(cases)} dependency patterns, {path.name}", "treesearch-ud", searching, counts, *timed)
    ratio = (reading + searching) / sum(timed[:2])
    print(f"  with its own reading, {(reading + searching) * 1000:.1f} ms, ours is {ratio:.1f} times as fast")


def grep_at_scale(path, patterns, copies=330):
    """The command itself, on copies of a treebank: with an empty cache, and then with other patterns."""
    text = path.read_text("utf-8")
    print(f"masc-dsl grep over {text.count(chr(10)) * copies:,} trees")
    with tempfile.TemporaryDirectory() as folder:
        trees, rules = Path(folder, "trees.ptb"), Path(folder, "all.trim")
        with trees.open("w", encoding="utf-8") as file:
            file.writelines([text] * copies)
        rules.write_text("".join(f"pattern p{number} = {each}\n" for number, each in enumerate(patterns)), "utf-8")
        runs = {
            "no cache": [patterns[0], "--no-cache"],
            "no cache, all the patterns": ["--patterns", rules, "--no-cache"],
            "first search": [patterns[0]],
            **{f"again, pattern {number + 1}": [patterns[number]] for number in (1, 6, 18)},
            "again, all the patterns": ["--patterns", rules],
        }
        for title, arguments in runs.items():
            command = [Path(sys.executable).with_name("masc-dsl"), "grep", *arguments, trees, "--count"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"MASC_CACHE": folder}) as child:
                usage = os.wait4(child.pid, 0)[2]
            print(f"  {title:28} {usage.ru_utime + usage.ru_stime:5.1f} s, {usage.ru_maxrss / 1024:.0f} MB")


def with_names(pattern, on):
    """The pattern with a name on each node that is not negated."""
    from masc_dsl.patterns.form import Node, walk

    parts = walk(masc_dsl.compile_pattern(pattern, on).pattern)
    ends = [sum(part.span) for part, negated in parts if isinstance(part, Node) and not negated]
    for end in reversed(ends):
        pattern = f"{pattern[:end]}=n{end}{pattern[end:]}"
    return pattern


def find_against_count(path, patterns, on):
    named = [with_names(pattern, on) for pattern in patterns]
    _, counting, _ = ours(path, patterns, on)
    _, binding, _ = ours(path, named, on, lambda pattern, forest: deque(pattern.query.matches(forest), 0))
    _, finding, found = ours(path, named, on, lambda pattern, forest: sum(1 for _ in pattern.find(forest)))
    print(f"find with every node named, {path.name}")
    print(f"  count {counting * 1000:.1f} ms; bindings {binding * 1000:.1f} ms ({binding / counting:.1f} times count);")
    print(f"  then {(finding - binding) / sum(found) * 1e6:.1f} µs for each of {sum(found):,} matches")


def one_sentence(path, patterns, on):
    trees = list(masc_dsl.read_treebank(path)[200:700])
    compiling, compiled = seconds(lambda: [masc_dsl.compile_pattern(with_names(each, on), on) for each in patterns])
    forests = (masc_dsl.Forest.of([tree]) for tree in trees)
    spent, _ = seconds(lambda: [list(pattern.find(forest)) for forest in forests for pattern in compiled])
    print(f"one sentence at a time, {path.name}")
    print(f"  {spent / len(trees) / len(patterns) * 1e6:.0f} µs a pattern to find;", end=" ")
    print(f"{compiling / len(patterns) / 2 * 1e6:.0f} µs to compile")


def shipped_rules(path):
    """Every rule and guard of `brief` on news sentences, whose parsing is not timed."""
    from masc_engine.parsing.parser import Parser
    from masc_engine.runtime.rulebook import load_rulebook

    sentences = [json.loads(line)["sentence"] for line in path.read_text("utf-8").splitlines()[:400]]
    trees = Parser().parse(sentences, entities=True)
    queries = [rule.query for rule in load_rulebook("brief").rules if rule.kind != "pattern"]

    def match(some):
        forest = masc_dsl.Forest.of(some)
        return [query.bindings(forest).words for query in queries]

    print(f"{len(queries)} shipped rules, {path.name}")
    print(f"  the first sentence, with planning: {seconds(lambda: match(trees[:1]))[0] * 1000:.0f} ms")
    for size in 1, 80:
        times = [seconds(partial(match, trees[start : start + size]))[0] for start in range(0, 400, max(size, 10))]
        print(f"  {size} at a time: {statistics.median(times) * 1000:.1f} ms")


def main():
    if not {"MASC_DATA", "MASC_CONFORMANCE"} <= os.environ.keys():
        return print("skipped: MASC_DATA and MASC_CONFORMANCE must name the treebanks' and the patterns' folders")
    data = Path(os.environ["MASC_DATA"])
    cases = [*map(json.loads, Path(os.environ["MASC_CONFORMANCE"], "speed.jsonl").read_text("utf-8").splitlines())]
    tree_cases, deps_cases = ([case for case in cases if case["on"] == on] for on in ("tree", "deps"))
    gum, ewt = data / "gum.ptb", data / "en_ewt-ud-test.conllu"
    parts = sys.argv[1:] or ["find", "rules", "tgrep", "spacy", *["treesearch"] * bool(find_spec("treesearch")), "grep"]
    if "find" in parts:
        for path, some, on in (gum, tree_cases, "tree"), (ewt, deps_cases, "deps"):
            find_against_count(path, [case["pattern"] for case in some], on)
            one_sentence(path, [case["pattern"] for case in some], on)
    if "rules" in parts:
        shipped_rules(data / "compression_google_dev.jsonl")
    if "tgrep" in parts:
        patterns, spellings = ([case[key] for case in tree_cases] for key in ("pattern", "nltk_tgrep"))
        against_tgrep(f"{len(patterns)} tree patterns, {gum.name}", gum, patterns, spellings)
        spellings = [pattern.replace("<<-", "<<'") for pattern in OTHER_PATTERNS]
        against_tgrep("8 other patterns, sample1000.ptb", data / "sample1000.ptb", OTHER_PATTERNS, spellings)
    if "spacy" in parts:
        against_spacy(ewt, deps_cases)
    if "treesearch" in parts:
        against_treesearch(ewt, deps_cases)
    if "grep" in parts:
        grep_at_scale(gum, [case["pattern"] for case in tree_cases])
    return None


if __name__ == "__main__":
    main()
