"""The edits of a rule set, for a reader to judge, and the speed of `edit`.

    editing.py sample RULES N INPUT...   a seeded sample of N edited sentences, as JSON Lines: source and result
    editing.py speed RULES INPUT...      `edit` on 10,000 cached sentences, against parsing them

A sentence counts once, however many edits it has. The sample names no rule, so that its reader judges only the English.
"""

import json
import os
import random
import sys
import tempfile
import time
from itertools import islice

from masc_engine import Document, Editing, all_sentences, read_documents
from masc_engine.parsing.parser import Parser

SENTENCES = 10_000


def sentences(inputs):
    documents = (each for each in read_documents(inputs) if isinstance(each, Document))
    found = (each for document in documents for each in all_sentences(document))
    return list(dict.fromkeys(each.text for each in found if not (each.omission or each.quoted)))


def sample(rules, size, *inputs):
    texts, job = sentences(inputs), Editing.load(rules)
    random.Random(0).shuffle(texts)
    batches = (texts[at : at + 500] for at in range(0, len(texts), 500))
    pairs = ((text, edited) for some in batches for text, edited in zip(some, job(some), strict=True) if edited.edits)
    for text, edited in islice(pairs, int(size)):
        print(json.dumps({"source": text, "result": edited.text}, ensure_ascii=False))


def seconds(work):
    began = time.process_time()
    return work(), time.process_time() - began


def speed(rules, *inputs):
    texts = sentences(inputs)[:SENTENCES]
    document = "\n\n".join(texts)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MASC_CACHE"] = folder
        job = Editing.load(rules)
        Parser(cache=False).parse(["The model is loaded."])
        as_split = [each.text for each in all_sentences(Document("", document))]
        _, parsing = seconds(lambda: job.parser.parse(as_split))
        [edited], editing = seconds(lambda: job([document]))
    print(f"{len(as_split):,} sentences: {parsing:.1f} s to parse, {editing:.1f} s for {len(edited.edits):,} edits")


if __name__ == "__main__":
    if sys.argv[1:2] not in (["sample"], ["speed"]) or len(sys.argv) < 4:
        sys.exit(__doc__)
    {"sample": sample, "speed": speed}[sys.argv[1]](*sys.argv[2:])
