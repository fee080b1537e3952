"""Web pages, Word files and PDFs."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF

from masc_dsl.errors import InputError
from masc_engine import read_documents, split_sentences

FILLER = [
    "The council began its repairs to the harbour on Monday, and the work will last for three months or more.",
    "Two cranes stand on the pier to lift the heavy stones, and the coast road will close at night until May.",
]


def document(file):
    [found] = read_documents(file).strict()
    return found


def sentences(file):
    return [each.text for each in split_sentences(document(file))]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It holds 10<sup>6</sup> litres.", "It holds 10⁶ litres."),
        ("It leaks 10<sup>&minus;3</sup> m<sup>3</sup> a day.", "It leaks 10⁻³ m³ a day."),
        ("Its CO<sub>2</sub> code is 101<sub>2</sub> now.", "Its CO2 code is 101₂ now."),
        ("It is <del>not</del><ins>now</ins> <s>new</s>old.", "It is now old."),
        ("It grows as 2<sup><i>k</i>+1</sup> does.", "It grows as 2^(k+1) does."),
        ("It was dated by <sup>14</sup>C on 4<sup>th</sup> May.", "It was dated by ¹⁴C on 4th May."),
        ('It is old.<sup><a href="#n1">1</a></sup> It leaks.', "It is old. It leaks."),
        ('It dates from 1850<a href="#fn2"><sup>2</sup></a> or so.', "It dates from 1850 or so."),
        ('It dates from 1850<sup><a href="#r1">1</a>,<a href="#r2">2</a></sup> or so.', "It dates from 1850 or so."),
        ("It is old.<sup>[<i>citation needed</i>]</sup> It leaks.<sup>3,4</sup>", "It is old. It leaks."),
        ('It is <a href="#history">very old</a> by now<sup>†</sup>.', "It is very old by now."),
    ],
)
def test_an_exponent_stays_and_a_note_mark_goes(tmp_path, markup, text):
    paragraphs = "".join(f"<p>{each}</p>" for each in [*FILLER, markup])
    (tmp_path / "a.html").write_text(f"<html><body><article>{paragraphs}</article></body></html>", "utf-8")
    assert document(tmp_path / "a.html").text.split("\n\n") == [*FILLER, text]


def test_markdown_has_superscripts_notes_and_struck_words_too(tmp_path):
    (tmp_path / "a.md").write_text("It holds 10<sup>6</sup> litres.[^1] It is ~~not~~ old.<sup>2</sup> It leaks.\n")
    assert sentences(tmp_path / "a.md") == ["It holds 10⁶ litres.", "It is old.", "It leaks."]


def test_a_word_file_reads_as_with_its_changes_accepted(tmp_path):
    file = docx.Document()
    file.add_heading("Harbour repairs begin", 0)
    basin = file.add_paragraph("The basin holds 10")
    basin.add_run("6").font.superscript = True
    basin.add_run(" litres.")
    changed = file.add_paragraph("The road will ")
    changed._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>soon</w:delText></w:r></w:del>"))
    changed._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>not</w:t></w:r></w:ins>"))
    changed.add_run(" close.")
    file.add_paragraph("Boats must wait outside.", "List Bullet")
    cells = file.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Cost", "The state pays for it."
    file.save(tmp_path / "a.docx")
    assert document(tmp_path / "a.docx").headline == "Harbour repairs begin"
    assert document(tmp_path / "a.docx").text.split("\n\n")[1:] == [
        "The basin holds 10⁶ litres.",
        "The road will not close.",
        "- Boats must wait outside.",
        "The state pays for it.",
    ]


class Report(FPDF):
    def header(self):
        self.set_font("Times", size=11)
        self.text(10, 8, "Harbour Board annual report")
        self.text(100, 290, f"Page {self.page_no()}")


@pytest.mark.parametrize("columns", [1, 2])
def test_the_lines_and_pages_of_a_pdf_come_out_as_prose(tmp_path, columns):
    given = [f"Crew {n} of the Port Averly Harbour Board did not mend the wall for {n + 2} days." for n in range(150)]
    pdf = Report()
    pdf.set_top_margin(20)
    pdf.add_page()
    with pdf.text_columns(ncols=columns, text_align="J", line_height=1.2) as text:
        text.write("\n\n".join(" ".join(given[start : start + 25]) for start in range(0, 150, 25)))
    assert pdf.pages_count > 1
    pdf.output(tmp_path / "a.pdf")
    assert sentences(tmp_path / "a.pdf") == given


def test_hyphens_footnotes_and_exponents_in_a_pdf(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=11)
    pdf.write(5, "The council said on Monday that it would re-\nbuild the wall, as a part of its own long-\n")
    pdf.write(5, "term plan for a basin of 10")
    pdf.char_vpos = "SUP"
    pdf.write(5, "6")
    pdf.char_vpos = "LINE"
    pdf.write(5, " litres, which has not")
    pdf.set_font_size(8)
    pdf.text(10, 280, "The minutes give the details.")
    pdf.add_page()
    pdf.set_font_size(11)
    pdf.write(5, "been drained since 1950.")
    pdf.output(tmp_path / "a.pdf")
    assert document(tmp_path / "a.pdf").text.split("\n\n") == [
        "The minutes give the details.",
        "The council said on Monday that it would rebuild the wall, as a part of its own long-term plan "
        "for a basin of 10⁶ litres, which has not been drained since 1950.",
    ]


def test_a_scanned_pdf_is_one_line(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.rect(10, 10, 100, 100, "F")
    pdf.output(tmp_path / "a.pdf")
    with pytest.raises(InputError, match=r"a\.pdf: the PDF has no text layer.*OCR"):
        document(tmp_path / "a.pdf")
