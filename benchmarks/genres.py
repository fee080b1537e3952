"""Sentences of five genres. A fixed third of them is reserved: no cut in those is ever labelled for training.

MASC_DATA and MASC_CORPORA name the corpora. MASC_SPEECHES is the folder `state_union` of NLTK's data,
and MASC_MANUALS the HTML pages of Debian's sqlite3-doc.
"""

import json
import os
import re
from pathlib import Path
from zlib import crc32

from masc_dsl import read_treebank
from masc_engine import Document, split_sentences

GUM_SCIENCE, GUM_NEWS = slice(0, 636), slice(2275, None)  # gum.ptb marks no documents
WORDS = range(12, 46)  # a shorter sentence seldom has anything to cut


def is_reserved(sentence):
    return crc32(sentence.encode()) % 3 == 0


def rows(variable, name):
    return [json.loads(line) for line in Path(os.environ[variable], name).read_text("utf-8").splitlines()]


def trees(name):
    return [tree.text for tree in read_treebank(Path(os.environ["MASC_DATA"], name))]


def split(texts):
    return [sentence.text for text in texts for sentence in split_sentences(Document("", text))]


def news():
    """NIST's text, which may be read but not passed on."""
    return split(document["text"] for row in rows("MASC_CORPORA", "duc2006.jsonl") for document in row["documents"][:4])


def science():
    return trees("gum.ptb")[GUM_SCIENCE]


def speeches():
    return split(path.read_text("latin-1") for path in sorted(Path(os.environ["MASC_SPEECHES"]).glob("*.txt")))


def reviews():
    texts = [Path(os.environ["MASC_DATA"], f"en_ewt-ud-{part}.conllu").read_text("utf-8") for part in ("dev", "test")]
    return re.findall(r"^# sent_id = reviews.*\n(?:#.*\n)*?# text = (.*)", "".join(texts), re.MULTILINE)


def manuals():
    from lxml import html

    pages = (html.parse(path) for path in sorted(Path(os.environ["MASC_MANUALS"]).glob("*.html")))
    return split(" ".join(paragraph.text_content().split()) for page in pages for paragraph in page.iter("p"))


GENRES = {genre.__name__: genre for genre in (news, science, speeches, reviews, manuals)}


def whole(sentences):
    """Those that are of a useful length and are written as sentences, each once."""
    plain = dict.fromkeys(" ".join(sentence.split()) for sentence in sentences)
    return [each for each in plain if len(each.split()) in WORDS and re.fullmatch(r'["“`]*[A-Z].*[.!?]["”\']*', each)]
