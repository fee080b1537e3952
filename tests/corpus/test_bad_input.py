import gzip
import io
import json
import tracemalloc
import zipfile

import pytest

from masc_dsl.errors import InputError
from masc_engine import Cluster, read_clusters
from masc_engine.corpus.files import MAX_BYTES

GOOD = json.dumps({"documents": [{"text": "The river rose two metres overnight."}]})


def word_file():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", "<w:document/>")
    return data.getvalue()


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    try:
        return list(read_clusters([folder / name]))
    except InputError as fault:
        return [fault]


BAD = {
    "report.pdf": ("%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "PDF is damaged"),
    "pdf.txt": (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n" + bytes(range(256)), "PDF is damaged"),
    "photo.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text .*Network Graphics"),
    "photo.jpg": (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), "not text .*JPEG"),
    "letter.docx": (word_file(), "cannot be read as a Word file"),
    "film.srt": ("1\n00:00:01,000 --> 00:00:03,000\nThe river rose.\n", "is a subtitle file"),
    "film.txt": ("1\r\n00:00:01,000 --> 00:00:03,000\r\nThe river rose.\r\n", "is a subtitle file"),
    "captions": ("WEBVTT\n\n00:01.000 --> 00:03.000\nThe river rose.\n", "is a subtitle file"),
    "note.eml": ("From: ann@example.org\nSubject: Flood\n\nThe river rose.\n", "is an email"),
    "inbox": ("From ann Mon May 13 2024\nTo: a@example.org,\n b@example.org\nMIME-Version: 1.0\n\nHi.", "is an email"),
    "letter.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "not text .*Office"),
    "letter.rtf": (r"{\rtf1\ansi The river rose.}", "not text .*RTF"),
    "letter.xml": ('<?xml version="1.0"?><a>The river rose.</a>', "is XML"),
    "trees.ptb": ("(S (NP (PRP It)) (VP (VBD rose)))", "is a treebank"),
    "unmarked.txt": ("The river rose.".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
    "empty.txt": ("", "is empty"),
    "blank.txt": (" \r\n\t\n", "is empty"),
    "german.txt": ("Die Regierung hat am Montag ein neues Gesetz beschlossen, das bald gelten soll.", "not English"),
    "french.txt": ("Le gouvernement a adopté lundi une loi qui doit entrer en vigueur bientôt.", "not English"),
    "chinese.txt": ("政府周一通过了一项新法律，该法律将于明年生效。", "not English"),
    "cut.jsonl": (GOOD[:-9], r":1:\d+: not valid JSON: it is cut short"),
    "cut.json": (json.dumps(json.loads(GOOD), indent=1)[:-3], "cut short"),
    "cut.txt.gz": (gzip.compress(GOOD.encode())[:-12], "cannot be read"),
    "cut.sgml": ("<DOC>\n<DOCNO> A1 </DOCNO>\n<TEXT>The river", "A1 is cut short"),
    "deep.jsonl": ('{"documents":' + "[" * 100_000, "nested deeper than the limit"),
    "nested.jsonl": ('{"documents":' + "[" * 60 + "]" * 60 + "}", "nested deeper than the limit"),
    "wide.jsonl": ('{"documents":[' + "[]," * 1_000_000 + "[]]}", "more than the limit"),
    "field.jsonl": ('{"docs": []}', '"documents" is missing; the fields are: docs'),
    "number.jsonl": ('{"documents": [{"text": 5}]}', '"text" must be a string'),
    "words.jsonl": (GOOD[:-1] + ', "words": -3}', '"words" must be a whole number'),
    "previous.jsonl": (GOOD[:-1] + ', "previous": ["c9"]}', "c9, which is not an earlier cluster"),
    "column.csv": ("id,body\n1,The river rose.\n", "name one with --column"),
    "commas.csv": ("id,text\n1,The river rose, and fell.\n", ":2: more cells than columns"),
    "quotes.csv": ('id,text\n1,"The river rose.\n', ":2: not valid CSV"),
    "menu.html": ("<html><body></body></html>", "no article text"),
}


@pytest.mark.parametrize("name", BAD)
def test_one_line_names_the_file_and_the_cause(tmp_path, name):
    content, cause = BAD[name]
    [fault] = read(tmp_path, name, content)
    with pytest.raises(InputError, match=cause):
        raise fault
    assert str(fault).startswith(str(tmp_path / name))
    assert "\n" not in str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "BMW said that sales rose.",
        "From the start, the moov atom was missing.",
        "Great battery, dim screen, slow shipping, fair price",
        "Müller, Nguyễn, 李明 and Владимир met in São Paulo.",
    ],
)
def test_english_text_is_not_mistaken_for_anything_else(tmp_path, text):
    [cluster] = read(tmp_path, "a.txt", text)
    assert cluster.documents[0].text == text


@pytest.mark.parametrize(
    ("name", "filling", "cause"),
    [("bomb.txt.gz", b"word ", "limit of 32 MB"), ("bomb.jsonl.gz", b" " * 99 + b"\n", "unpacks to over")],
    ids=["document", "corpus"],
)
def test_a_small_file_that_unpacks_to_a_gigabyte_is_refused_in_little_memory(tmp_path, name, filling, cause):
    member = gzip.compress(filling * (2**22 // len(filling)))
    tracemalloc.start()
    try:
        [fault] = read(tmp_path, name, member * 256)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cause in str(fault)
    assert peak < 4 * MAX_BYTES


def test_a_broken_line_leaves_the_others(tmp_path):
    first, fault, last = read(tmp_path, "a.jsonl", f"{GOOD}\n{{broken\n{GOOD}\n")
    assert isinstance(first, Cluster) and isinstance(last, Cluster)
    assert "a.jsonl:2:2: not valid JSON" in str(fault)


def test_an_empty_document_among_others_is_skipped_with_a_notice(tmp_path, caplog):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "story.txt").write_text("The river rose.")
    [cluster] = read_clusters([tmp_path])
    assert [document.id for document in cluster.documents] == ["story.txt"]
    assert "empty.txt: the file is empty, and is skipped" in caplog.text


def test_nothing_but_empty_documents_is_an_error(tmp_path):
    [fault] = read(tmp_path, "a.jsonl", '{"id": "c1", "documents": [{"text": null}, {"text": " "}]}')
    assert "every document of c1 is empty" in str(fault)


@pytest.mark.parametrize(("name", "cause"), [("missing", "no such file or folder"), ("", "holds no files")])
def test_a_path_with_nothing_behind_it(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_clusters([tmp_path / name])
