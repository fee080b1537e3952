"""A summary as Markdown, each sentence marked with the documents that it comes from; or as a timeline."""

import datetime
import re

from masc_engine.corpus.documents import Document
from masc_engine.selection.choices import Choice
from masc_engine.summary import Summary

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]")


def markdown(summary: Summary) -> str:
    cluster = summary.cluster
    documents = {document.id: document for document in cluster.documents}
    cited = dict.fromkeys(name for sentence in summary.sentences for name in sentence.sources)
    numbers = {name: number for number, name in enumerate(cited, 1)}
    title = cluster.query.title if cluster.query and cluster.query.title else cluster.id
    sentences, section = list[str](), None
    for sentence in summary.sentences:
        heading = sentence.candidate.sentence.context.heading
        if len(documents) == 1 and heading and heading != section:
            sentences += [*([""] if sentences else []), f"### {_escape(heading)}", ""]
            section = heading
        marks = ", ".join(map(str, sorted(numbers[name] for name in sentence.sources)))
        sentences.append(f"{_escape(sentence.text)} [{marks}]")
    sources = [f"{number}. {_reference(documents[name])}" for name, number in numbers.items()]
    return "\n".join([f"## {_escape(title)}", "", *sentences, "", "Sources:", "", *sources, ""])


def timeline(summary: Summary) -> str:
    """In order of time. A date that is only that of the report is marked as such."""
    labelled = [(_label(each), each.text) for each in sorted(summary.sentences, key=_start)]
    width = max((len(label) for label, _ in labelled), default=0)
    return "\n".join(f"{label:{width}}  {text}" for label, text in labelled)


def _start(sentence: Choice) -> datetime.date:
    return sentence.event.start if sentence.event else sentence.date or datetime.date.max


def _label(sentence: Choice) -> str:
    if sentence.event:
        return sentence.event.isoformat()
    return f"{sentence.date} (reported)" if sentence.date else "undated"


def _reference(document: Document) -> str:
    parts = (document.id, document.headline, document.date and document.date.isoformat())
    return ", ".join(_escape(part) for part in parts if part)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
