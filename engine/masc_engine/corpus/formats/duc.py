"""NIST's DUC and TAC corpora: newswire in SGML, a folder for each cluster, and topic and model files."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from masc_dsl.errors import InputError
from masc_engine.corpus.files import OpenFile, head_of, open_source, read_text
from masc_engine.corpus.records import Record

DOCUMENT_OPENING = r"<DOC[\s>]"

# D0601A, d30001t, and for the second set of an update task D0703A-B. The last letter is the assessor's.
_CLUSTER_FOLDER = re.compile(r"(?P<number>D\d{2,5})(?P<assessor>[A-Z]{0,2})(?:-(?P<set>[A-Z]))?", re.IGNORECASE)
_MODEL_FILE = re.compile(r"(?P<cluster>D\d+(?:-[A-Z])?)\.M\.(?P<words>\d+)\.", re.IGNORECASE)
_DATE_IN_ID = re.compile(r"[A-Z_]{3,8}(\d{8})\.")
_MARKUP = re.compile(r"</?[A-Za-z_]+(?:\s[^<>]*)?>|&(?:LR|UR|QL|QC|QR|HT|Cx\w+);")  # tags, and typesetting codes


def read_sgml(file: OpenFile, column: str | None) -> Iterator[Record | InputError]:
    for part in re.split(rf"(?={DOCUMENT_OPENING})", file.text())[1:]:
        named = re.match(r'<DOC\s[^>]*?id="([^"]+)"', part)
        name = named[1] if named else _plain(_element("DOCNO", part)) or file.short_name
        if "</DOC>" not in part:
            yield InputError(f"{file.name}: document {name} is cut short: it has no </DOC>")
            continue
        body = _element("TEXT", part)
        paragraphs = re.split(r"</?P>" if "<P>" in body else r"\n(?=\t| {3})|\n\s*\n", _without("ANNOTATION", body))
        date = _DATE_IN_ID.match(name)
        fields = {
            "text": "\n\n".join(filter(None, map(_plain, paragraphs))),
            "headline": _plain(_element("HEADLINE", part) or _element("HEAD", part) or _element("HL", part)),
            "date": date and date[1],
        }
        yield Record(file.name, name, fields)


def _element(name: str, sgml: str) -> str:
    start, end = sgml.find(f"<{name}>"), sgml.rfind(f"</{name}>")
    return sgml[start + len(name) + 2 : end] if 0 <= start < end else ""


def _without(name: str, sgml: str) -> str:
    first, *others = sgml.split(f"<{name}>")
    return " ".join([first, *(part.rpartition(f"</{name}>")[2] for part in others)])


def _plain(sgml: str) -> str:
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0].lower()), _MARKUP.sub(" ", sgml))
    return " ".join(text.split())


@dataclass(frozen=True, slots=True)
class DucTree:
    root: Path
    clusters: dict[Path, list[Path]]
    other_files: list[Path]

    @classmethod
    def find(cls, root: Path, files: list[Path]) -> "DucTree | None":
        """The tree, if some folders under `root` are named as NIST names clusters and hold its documents."""
        by_folder = groupby(sorted(files, key=lambda file: file.parent), key=lambda file: file.parent)
        folders = {folder: list(found) for folder, found in by_folder if _CLUSTER_FOLDER.fullmatch(folder.name)}
        clusters = {folder: found for folder, found in folders.items() if any(map(_is_newswire, found))}
        others = [file for file in files if file.parent not in clusters]
        return cls(root, clusters, others) if clusters else None

    def records(self) -> Iterator[Record | InputError]:
        topics = self._topics()
        models: dict[str, list[tuple[int, Path]]] = {}
        for file in self.other_files:
            if model := _MODEL_FILE.match(file.name):
                models.setdefault(model["cluster"].upper(), []).append((int(model["words"]), file))
        earlier: dict[str, list[str]] = {}
        for folder, files in self.clusters.items():
            name = folder.name.upper()
            topic, number = name.partition("-")[0], re.sub(r"(?<=\d)[A-Z]+", "", name)
            read = [record for file in files for record in _read_file(file)]
            yield from (fault for fault in read if isinstance(fault, InputError))
            documents = [{"id": each.id, **each.fields} for each in read if isinstance(each, Record)]
            words = max((length for length, _ in models.get(number, ())), default=None)
            fields = {
                "query": topics.get(topic),
                "words": words,
                "previous": list(earlier.get(topic, ())) if "-" in name else [],
                "references": [_reference(file) for length, file in models.get(number, ()) if length == words],
                "documents": sorted(documents, key=lambda document: (document["date"] or "", document["id"])),
            }
            earlier.setdefault(topic, []).append(folder.name)
            yield Record(str(folder), folder.name, fields)

    def _topics(self) -> dict[str, dict[str, str]]:
        topics = {}
        for file in self.other_files:
            if not _MODEL_FILE.match(file.name) and "<topic" in head_of(file):
                for topic in re.split(r"(?=<topic[\s>])", read_text(file))[1:]:
                    named = re.match(r'<topic\s+id\s*=\s*"([^"]+)"', topic)
                    topics[(named[1] if named else _plain(_element("num", topic))).upper()] = {
                        "title": _plain(_element("title", topic)),
                        "narrative": _plain(_element("narr", topic) or _element("narrative", topic)),
                    }
        return topics


def _is_newswire(file: Path) -> bool:
    return re.match(DOCUMENT_OPENING, head_of(file).lstrip()) is not None


def _read_file(file: Path) -> list[Record | InputError]:
    try:
        with open_source(file) as opened:
            return list(read_sgml(opened, None)) or [InputError(f"{file}: holds no <DOC>; move it out of the cluster")]
    except InputError as fault:
        return [fault]


def _reference(file: Path) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in read_text(file).splitlines())))
