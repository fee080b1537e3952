"""How good the rules of `suggest` are, and how long it takes.

    suggesting.py written   five-fold on Clarke and Lapata's written news, at --ratio 0.72, beside `brief`
    suggesting.py hidden    each trim of `brief` that fires often enough, suggested from 20 of its own outputs
    suggesting.py speed     Google's 8,000 pairs, against parsing them

Needs MASC_DATA and MASC_CORPORA.
"""

import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from masc_dsl.rules.loading import read_rules
from masc_engine import Compressing, suggest
from masc_engine.authoring.drafts import allowed_cuts
from masc_engine.evaluation.compressions import share_kept, token_f1
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.finishing import finish
from masc_engine.runtime.rulebook import load_rulebook

FOLDS, RATIO, SHOWN = 5, 0.72, 20


def pairs_of(variable, name):
    rows = map(json.loads, Path(os.environ[variable], name).read_text("utf-8").splitlines())
    return [(row["sentence"], row["compressions"]) for row in rows]


def written():
    pairs = pairs_of("MASC_CORPORA", "compression_written_dev.jsonl")
    texts = {"brief": [each.text for each in Compressing.load("brief", RATIO)([given for given, _ in pairs])]}
    texts["suggested"] = [""] * len(pairs)
    with tempfile.TemporaryDirectory() as folder:
        for fold in range(FOLDS):
            path = Path(folder, f"{fold}.trim")
            path.write_text(suggest([each for at, each in enumerate(pairs) if at % FOLDS != fold], limit=40), "utf-8")
            held_out = Compressing.load(path, RATIO)([given for given, _ in pairs[fold::FOLDS]])
            texts["suggested"][fold::FOLDS] = [each.text for each in held_out]
    for name, own in texts.items():
        f1 = fmean(token_f1(text, golds) for text, (_, golds) in zip(own, pairs, strict=True))
        kept = fmean(share_kept(text, given) for text, (given, _) in zip(own, pairs, strict=True))
        print(f"{name:10} token F1 {f1:.3f}, keeping {kept:.3f}")


def texts_of(batch, rules):
    """For each sentence, the text that each single cut of the rules gives."""
    offered = allowed_cuts(batch, rules)
    drafts = [Draft(at, batch.outlines[at].content).after(cut) for at, own in enumerate(offered) for cut in own]
    texts = [set() for _ in offered]
    for draft, candidate in zip(drafts, finish(batch, drafts), strict=True):
        texts[draft.sentence] |= {candidate.text} if candidate else set()
    return texts


def hidden():
    sentences = [given for given, _ in pairs_of("MASC_DATA", "compression_google_train.jsonl")[:3000]]
    brief = load_rulebook("brief")
    batch = Batch(brief, Parser().parse(sentences))
    # A suggested file has only the guards that always apply, so the hidden trim is judged by those too.
    always = load_rulebook("guards", "guards").of_kind("guard", "repair")
    batch = Batch(replace(brief, rules=(*brief.of_kind("trim"), *always)), [each.tree for each in batch])
    fired = Counter(cut.rule for own in allowed_cuts(batch, brief.of_kind("trim")) for cut in own)
    for name in (name for name, count in fired.most_common() if count >= 2 * SHOWN):
        wanted = texts_of(batch, [rule for rule in brief.of_kind("trim") if rule.name == name])
        order = random.Random(0).sample(range(len(sentences)), len(sentences))
        shown = [at for at in order if len(wanted[at]) == 1][:SHOWN] + [at for at in order if not wanted[at]][:SHOWN]
        text = suggest([(sentences[at], min(wanted[at], default=sentences[at])) for at in shown])
        got = texts_of(batch, read_rules(text).rules.of_kind("trim"))
        either = [at for at in order if at not in shown and (wanted[at] or got[at])]
        print(f"{name:24} the same on {fmean(wanted[at] == got[at] for at in either):.0%} of {len(either)} sentences")


def speed():
    pairs = pairs_of("MASC_DATA", "compression_google_train.jsonl")
    sentences = [given for given, _ in pairs]
    Parser().parse(sentences)
    start = time.process_time()
    Parser(cache=False).parse(sentences[:2000])
    parsing, start = 4 * (time.process_time() - start), time.process_time()
    suggest(pairs, limit=40)
    taken = time.process_time() - start
    print(f"suggest {taken:.1f} s of CPU, parsing {parsing:.1f} s: {taken / parsing:.1f} times")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("written", "hidden", "speed"):
        {"written": written, "hidden": hidden, "speed": speed}[part]()
