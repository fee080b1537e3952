"""A summary as Markdown, each sentence marked with the documents that it comes from."""

import re

from masc_engine.corpus.documents import Document
from masc_engine.summary import Summary

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]")


def markdown(summary: Summary) -> str:
    cluster = summary.cluster
    documents = {document.id: document for document in cluster.documents}
    cited = dict.fromkeys(name for sentence in summary.sentences for name in sentence.sources)
    numbers = {name: number for number, name in enumerate(cited, 1)}
    title = cluster.query.title if cluster.query and cluster.query.title else cluster.id
    sentences = [
        f"{_escape(sentence.text)} [{', '.join(map(str, sorted(numbers[name] for name in sentence.sources)))}]"
        for sentence in summary.sentences
    ]
    sources = [f"{number}. {_reference(documents[name])}" for name, number in numbers.items()]
    return "\n".join([f"## {_escape(title)}", "", *sentences, "", "Sources:", "", *sources, ""])


def _reference(document: Document) -> str:
    parts = (document.id, document.headline, document.date and document.date.isoformat())
    return ", ".join(_escape(part) for part in parts if part)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
