import datetime
import gzip
import json

import pytest

from masc_engine import Cluster, Query, read_clusters, read_documents, split_sentences
from masc_engine.corpus.clusters import read_references
from masc_engine.corpus.dates import parse_date
from masc_engine.runtime.sources import read_sources

TITLE = "River floods the lower town"
DAY = datetime.date(2024, 3, 12)
SENTENCES = [
    "The river rose two metres overnight, and the café on the square lost £4,000 of stock.",
    "Crews closed the lower bridge at dawn because a barge had struck one of its piers.",
    "The mayor said that the town’s three schools would open as shelters for the rest of the week.",
]
TEXT = " ".join(SENTENCES)
FIELDS = {"headline": TITLE, "date": "2024-03-12", "text": TEXT}


def newswire(name, text=TEXT):
    return f"<DOC>\n<DOCNO> {name} </DOCNO>\n<HEADLINE>{TITLE}</HEADLINE>\n<TEXT>\n<P>\n{text}\n</P>\n</TEXT>\n</DOC>\n"


FILES = {
    "story.txt": f"{TITLE}\nBy Ann Weller\nMarch 12, 2024\n\nPORT AVERLY (Courier) -- {TEXT}\n",
    "story.md": f"---\ndate: 2024-03-12\n---\n# {TITLE}\n\n![A boat](boat.png)\n\n```\nNot prose at all.\n```\n\n"
    + TEXT.replace("lower bridge", "[lower *bridge*](https://example.org/b)"),
    "story.html": f"<!DOCTYPE html><html><head><title>{TITLE}</title><script>let a = 'Not prose at all.'</script>"
    '<meta property="article:published_time" content="2024-03-12"></head><body><nav><a href="/">Home</a></nav>'
    f"<article><h1>{TITLE}</h1><p>{'</p><p>'.join(SENTENCES)}</p></article><footer>Contact us</footer></body></html>",
    "story.jsonl": json.dumps(FIELDS, ensure_ascii=False) + "\n\n",
    "story.json": json.dumps([FIELDS], ensure_ascii=False, indent=2),
    "story.csv": f'headline,date,text\n{TITLE},2024-03-12,"{TEXT}"\n',
    "story.tsv": f"Exported stories\n\nTitle\tDate\t Text \n\t\t\n{TITLE}\t12 March 2024\t{TEXT}\n",
    "story.sgml": newswire("XYZ20240312.0001"),
}
SAVINGS = {
    "plain": lambda text: text.encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "returns": lambda text: text.replace("\n", "\r").encode(),
    "cp1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_document(tmp_path, name, saving):
    file = tmp_path / (name + ".gz" * (saving == "gzip"))
    file.write_bytes(SAVINGS[saving](FILES[name]))
    [document] = read_documents([file]).strict()
    assert (document.headline, document.date) == (TITLE, DAY)
    assert [sentence.text for sentence in split_sentences(document)] == SENTENCES


@pytest.mark.parametrize("name", ["story.html", "story.jsonl", "story.json", "story.sgml"])
def test_a_format_is_known_by_its_opening(tmp_path, name):
    [document] = read_documents([write(tmp_path / "saved", FILES[name])]).strict()
    assert [sentence.text for sentence in split_sentences(document)] == SENTENCES


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["£5", "It’s — “so” … • ½", "The deficit grew by €116.7\xa0million."])
def test_short_texts_are_decoded_right(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [document.text for document in read_documents([tmp_path]).strict()] == [text]


def test_a_span_indexes_a_markdown_file(tmp_path):
    [document] = read_documents([write(tmp_path / "story.md", FILES["story.md"])]).strict()
    assert all(document.text.index(word) == FILES["story.md"].index(word) for word in ("metres", "bridge", "shelters"))


def test_a_text_column_can_be_named(tmp_path):
    file = write(tmp_path / "a.csv", 'id;Body\nx;"One line; and\nanother."\n')
    [document] = read_documents([file], column="body").strict()
    assert (document.id, document.text) == ("x", "One line; and\nanother.")


def test_a_folder_is_one_cluster_in_order_of_date_without_its_litter(tmp_path):
    for name in ("z/story.txt", ".git/story.txt", "story.txt~", "out.txt.partial", "Thumbs.db"):
        write(tmp_path / name, FILES["story.txt"])
    write(tmp_path / "a/story.txt", FILES["story.txt"].replace("March 12", "March 13"))
    [cluster] = read_clusters([tmp_path]).strict()
    assert [each.id for each in cluster.documents] == [str(tmp_path / "z/story.txt"), str(tmp_path / "a/story.txt")]


def test_the_fields_of_a_cluster(tmp_path):
    rows = [
        {"id": "c0", "documents": [{"text": SENTENCES[0]}], "query": None},
        {"id": "c1", "documents": [{"id": "x", "text": TEXT}], "query": "floods", "words": "40", "previous": ["c0"]},
    ]
    first, second = read_clusters([write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows)))]).strict()
    assert (first.query, first.words, first.documents[0].id) == (None, None, "d1")
    assert (second.query, second.words, second.already_read) == (Query("floods"), 40, first.documents)


def test_references_are_read_without_the_documents(tmp_path):
    file = write(tmp_path / "a.jsonl", '{"id": "c", "words": 5, "references": ["It rose."], "documents": [7]}')
    assert list(read_references([file])) == [Cluster("c", (), words=5, references=("It rose.",))]


def test_documents_that_share_an_id_are_told_apart(tmp_path, caplog):
    row = {"documents": [{"id": "x", "text": text} for text in SENTENCES[:2]]}
    [cluster] = read_clusters([write(tmp_path / "a.jsonl", json.dumps(row))]).strict()
    assert [document.id for document in cluster.documents] == ["x", "x#2"]
    assert "two documents have the id x" in caplog.text


def test_an_update_task_as_a_tac_tree(tmp_path):
    write(tmp_path / "docs/D0901A/D0901A-A/one", newswire("XYZ20240312.0001", "Smith &amp; Sons shut."))
    write(tmp_path / "docs/D0901A/D0901A-B/two", newswire("XYZ20240313.0001") + newswire("XYZ20240314.0001"))
    write(tmp_path / "models/D0901-B.M.100.A.C", "The town flooded.\n")
    write(
        tmp_path / "topics.xml", '<topic id = "D0901A"><title> Floods </title><narrative>Say why.</narrative></topic>'
    )
    first, second = read_clusters([tmp_path]).strict()
    assert (first.id, first.documents[0].text) == ("D0901A-A", "Smith & Sons shut.")
    assert (second.query, second.words, second.references) == (Query("Floods", "Say why."), 100, ("The town flooded.",))
    assert (len(second.documents), second.already_read) == (2, first.documents)


def test_nists_tree_of_duc_2006_gives_the_same_clusters_as_json_lines(folder):
    corpora = folder("MASC_CORPORA")
    raw = list(read_clusters([corpora / "duc2006-raw"]).strict())
    assert len(raw) == 50
    assert raw == list(read_clusters([corpora / "duc2006.jsonl"]).strict())


def test_sentences_come_from_rows_or_from_documents(tmp_path):
    rows = write(tmp_path / "a.jsonl", '{"id": 7, "sentence": "One. Two."}')
    story = write(tmp_path / "b.txt", f"{TITLE}\n\n{TEXT}\n")
    expected = [(f"b.txt:{number}", text) for number, text in enumerate([TITLE, *SENTENCES], 1)]
    found = [(row.id, row.sentence.text) for row in read_sources([rows, story]).strict()]
    assert found == [("7", "One. Two."), *expected]


@pytest.mark.parametrize("text", ["2024-03-12T08:00:00Z", "20240312", "2024/03/12", "March 12th, 2024", "12-Mar-2024"])
def test_dates_as_people_write_them(text):
    assert parse_date(text) == DAY


@pytest.mark.parametrize("date", ["03/12/2024", "March 2024", "soon"])
def test_an_unclear_date_is_never_guessed(tmp_path, caplog, date):
    [document] = read_documents([write(tmp_path / "a.jsonl", json.dumps({"date": date, "text": TEXT}))]).strict()
    assert document.date is None
    assert f'a.jsonl:1: the date "{date}" is unclear' in caplog.text
