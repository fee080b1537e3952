"""CSV, TSV and JSON as people write them, and what Python callers give for paths."""

import csv
import json
import os

import pytest

from masc_dsl.errors import InputError
from masc_engine import read_clusters, read_documents
from masc_engine.corpus.dates import parse_date

A, B, C = "The river rose.", "Crews closed the bridge.", "Schools opened."
ROWS = [{"text": text} for text in (A, B, C)]


def read(folder, name, content):
    """The text of each document, and for a fault the number of its line."""
    (folder / name).write_text(content, newline="")
    found = read_documents(folder / name)
    return [int(str(each).split(":")[1]) if isinstance(each, InputError) else each.text for each in found]


def test_tsv_has_no_quoting(tmp_path):
    texts = ['"We will rebuild.', A, 'It opens in May."', '"Stay home," the mayor said.', '"Go."']
    assert read(tmp_path, "a.tsv", "id\ttext\n" + "".join(f"x\t{text}\n" for text in texts)) == texts


@pytest.mark.parametrize("header", ["id\ttext", '"id"\t"text"'])
def test_tsv_that_a_program_quoted(tmp_path, header):
    assert read(tmp_path, "a.tsv", f'{header}\n1\t"""Stay home,"" she said."\n') == ['"Stay home," she said.']


@pytest.mark.parametrize(
    "bad", ['"Stay home" was the advice.', '"Never closed.', "One, two, three.", '"A "big" flood."']
)
@pytest.mark.parametrize("below", [B, f'"{B}"'])
def test_a_bad_csv_row_costs_that_row_alone(tmp_path, bad, below):
    assert read(tmp_path, "a.csv", f"id,text\n1,{A}\n2,{bad}\n3,{below}\n4,{C}\n") == [A, 3, B, C]


def test_the_rest_of_a_bad_row_is_not_taken_for_a_row(tmp_path):
    assert read(tmp_path, "a.csv", f'id,text\n1,"A "big" flood.\nIt rose, and fell."\n2,{C}\n') == [2, 3, C]


def test_short_rows_after_a_bad_row_are_read(tmp_path):
    assert read(tmp_path, "a.csv", f'id,text,date\n1,{A}\n2,"Never closed.\n3,{B}\n4,{C}\n') == [A, 3, B, C]


def test_a_missing_comma_in_indented_json_is_one_fault(tmp_path):
    assert read(tmp_path, "a.json", json.dumps({"documents": ROWS}, indent=2).replace("},", "}", 1)) == [6]


LAYOUTS = {
    "array": json.dumps(ROWS),
    "indented array": json.dumps(ROWS, indent=2),
    "unindented array": json.dumps(ROWS, indent=0),
    "a member a line": "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]",
    "leading commas": "[" + "\n,".join(map(json.dumps, ROWS)) + "\n]",
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "objects on one line": "".join(map(json.dumps, ROWS)),
    "an array a line": "\n".join(json.dumps([row]) for row in ROWS),
    "cluster": '\n{"words": 20, "documents": [\n' + ",\r\n\r\n".join(map(json.dumps, ROWS)) + "]}",
    "blank line after the brace": "{\n\n" + json.dumps({"documents": ROWS})[1:],
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "saved"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_json_in_any_layout(tmp_path, name, layout):
    assert read(tmp_path, name, LAYOUTS[layout]) == [A, B, C]


def test_a_json_line_that_is_cut_anywhere_costs_that_line_alone(tmp_path):
    whole = json.dumps({"id": 1, "documents": [{"text": "One, two: three."}, {"text": C}]})
    for end in range(1, len(whole)):
        assert read(tmp_path, "a.jsonl", "\n".join([whole[:end], *map(json.dumps, ROWS)])) == [1, A, B, C]


@pytest.mark.parametrize("text", ["5/13/68", "24-05-13", "13-May-24", "01/02/03", "240513", "200513"])
def test_a_two_digit_year_with_two_readings_is_no_date(text):
    assert parse_date(text) is None


@pytest.mark.parametrize(("text", "date"), [("5/13/24", "2024-05-13"), ("13 May 98", "1998-05-13")])
def test_a_two_digit_year_with_one_reading(text, date):
    assert str(parse_date(text)) == date


def test_one_path_or_a_wildcard_stands_for_a_list(tmp_path):
    (folder := tmp_path / "news [2024]").mkdir()
    (folder / "a.txt").write_text(A)
    for given in (folder / "a.txt", str(folder / "a.txt"), f"{folder}/*.txt", folder.iterdir()):
        assert [cluster.documents[0].text for cluster in read_clusters(given)] == [A]


class DataFrame(list):
    columns = ("text",)


@pytest.mark.parametrize("reader", [read_documents, read_clusters])
@pytest.mark.parametrize("given", [None, 3, {"a.txt": A}, DataFrame(["text"]), [None], [["a.txt"]], ROWS, b"a.txt"])
def test_what_is_no_path_is_a_type_error(reader, given):
    with pytest.raises(TypeError, match="pass a path or a list of paths"):
        reader(given)


def test_reading_leaves_the_settings_of_the_process(tmp_path):
    before = csv.field_size_limit(), dict(os.environ)
    long = f"{A} " * 10_000
    (tmp_path / "a.csv").write_text(f"id,text\n1,{long}\n2,{B}\n")
    documents = read_documents(tmp_path).strict()
    assert next(documents).text == long.strip()
    assert (csv.field_size_limit(), os.environ) == before
