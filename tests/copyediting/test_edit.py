import codecs
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from masc_dsl.rules.shipped import shipped_sets
from masc_engine import Editing, all_sentences, edit, read_documents
from masc_engine.corpus.originals import Original

ADVERB = "trim adverb\n  deps {} >advmod {lemma:quickly}=a\n  delete a\n"
SENTENCES = [
    "Prior to the vote, the council utilized a new list.",
    "The bridge, which opened in 1937, carries six lanes.",
    "It should be noted that applicants must register in order to vote.",
    "The permit was issued by the minister.",
    "The protein does not bind to actin [12] at 20 °C (Fig. 2).",
    'She said: "We utilized it quickly."',
    "Officials said on Monday that the old ferry sank quickly near the island.",
]


@pytest.fixture(scope="module")
def plain():
    job = Editing.load("plain")
    return lambda text, markdown=True: job([Original("a", text, markdown)])[0].text


def rules(tmp_path, text, name="r.trim"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We **utilized** a _new_ pump.  It ran.", "We **used** a _new_ pump.  It ran."),
        ("**Prior to** the vote, we met.", "**Before** the vote, we met."),
        ("It should be noted that **applicants** must register.", "**Applicants** must register."),
        ("*It should be noted that* applicants must register.", "Applicants must register."),
        ("We utilize `utilize(x)` and [a list](a.md 'utilize').", "We use `utilize(x)` and [a list](a.md 'utilize')."),
        (
            "We utilize R&amp;D \\*funds\\* ![utilize](a.png) daily.",
            "We use R&amp;D \\*funds\\* ![utilize](a.png) daily.",
        ),
        ("See <https://a.org/%C3%A9>. We utilize it.[^1]", "See <https://a.org/%C3%A9>. We use it.[^1]"),
        ("1. We met prior\r\n   to the vote.\r\n", "1. We met before\r\n   the vote.\r\n"),
        ("We register in order\nto vote.", "We register\nto vote."),
        ("It was shut for a long period of\ntime last year.", "It was shut for a long period\nlast year."),
        ("We register\nin order to vote.", "We register\nto vote."),
        ("It should be noted\nthat applicants must register.", "Applicants\nmust register."),
        ("-\tWe utilize it,  \n\tand they utilize it.", "-\tWe use it,  \n\tand they use it."),
        ("They need an **additional** pump.", "They need a **further** pump."),
    ],
)
def test_markup_and_line_ends_stay_around_an_edit(plain, before, after):
    assert plain(before) == after


@pytest.mark.parametrize(
    "text",
    [
        "# We utilize pumps\n\nWe utilize pumps\n===\n",
        "```\nWe utilize pumps.\n```\n\n    We utilize pumps.\n",
        "Call `We utilize pumps.` or <code>we utilize pumps</code> now.",
        "| We utilize pumps. |\n|---|\n| We utilize pumps. |\n",
        "> We utilize pumps.\n",
        "---\nnote: We utilize pumps.\n---\n<!-- We utilize pumps. -->\n",
        "See how [we utilize pumps].\n\n[we utilize pumps]: a.md\n",
        "We met prior ![x](a.png) to the vote.",
        "The `permit` was issued by the minister.",
        "The permit was issued by the **minister**.",
        'He wrote: "It rained. We utilized pumps. It should be noted that they failed."',
        'He wrote that "it should be noted that we utilized pumps".',
    ],
)
def test_what_is_not_the_authors_prose_is_left_alone(plain, text):
    assert plain(text) == text


def test_an_unsafe_edit_does_not_hold_up_the_others(plain):
    assert plain("Prior <b>to</b> the vote, we utilized it.") == "Prior <b>to</b> the vote, we used it."


def test_an_indent_is_no_code_in_plain_text():
    assert edit("    We utilized a pump.\n").text == "    We used a pump.\n"


def test_emphasis_goes_with_its_words(tmp_path):
    edited = edit("They **quickly** left. They *quickly ran*. They *ran quickly* home.", rules(tmp_path, ADVERB))
    assert edited.text == "They left. They *ran*. They *ran* home."


def test_of_two_overlapping_edits_the_files_own_wins(tmp_path):
    own = 'use plain\ntrim mine\n  deps {lemma:utilize}=v\n  replace word v with "employ" like v\n'
    edited = edit("Prior to the vote, we utilized a list.", rules(tmp_path, own))
    assert edited.text == "Before the vote, we employed a list."
    assert [each.rule for each in edited.edits] == ["wordy-preposition", "mine"]


def test_no_mcr_is_applied_and_no_sentence_vanishes(tmp_path):
    halves = "".join(
        f"trim {word}\n  deps {{word:{word}}}=w\n  delete word w\n  despite all\n" for word in ("It", "rained")
    )
    assert edit("It rained.", rules(tmp_path, halves)).text == "Rained."
    mcr = ADVERB.replace("trim", "mcr").replace("delete", "option delete")
    assert edit("They quickly left.", rules(tmp_path, mcr)).edits == ()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Cells grew after the removal of the factor (Figure 5B) or acid treatment.", " (Figure 5B)"),
        ("Chen et al. [18] used a protocol.", " [18]"),
        ("It is linked to colitis [1], [2] and to asthma.", " [1], [2]"),
    ],
)
def test_a_citation_takes_nothing_else_with_it(before, after):
    assert edit(before, "science").text == before.replace(after, "")


@st.composite
def documents(draw):
    """Sentences in paragraphs and lists, with odd spacing, and markup around some words."""
    blocks = []
    for sentence in draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3)):
        marks = st.sampled_from(["{}"] * 12 + ["**{}**", "`{}`", "[{}](a.md)"])
        words = [draw(marks).format(word) if word.isalpha() else word for word in sentence.split()]
        spaces = st.sampled_from([" "] * 8 + ["  ", "\n", "\r\n"])
        opening = draw(st.sampled_from(["", "- ", "# Title\n", "```\nWe utilize it.\n```\n"]))
        blocks.append(opening + "".join(word + draw(spaces) for word in words))
    return "\n\n".join(blocks)


def structure(text):
    blocks = MarkdownIt().parse(text)
    inline = [token for block in blocks for token in block.children or ()]
    assert not any("*" in token.content for token in inline if token.type == "text")
    kept = [token for token in [*blocks, *inline] if token.type in ("fence", "code_inline", "link_open")]
    return [block.type for block in blocks], [(token.content, token.attrs) for token in kept]


@pytest.mark.parametrize("name", shipped_sets())
def test_outside_the_edits_the_output_is_the_input(name):
    job = Editing.load(name)

    @settings(max_examples=6 if job.trims else 1)
    @given(st.lists(documents(), min_size=4, max_size=4))
    def check(texts):
        for text, edited in zip(texts, job([Original("a", text, True) for text in texts]), strict=True):
            read = written = 0
            for each in edited.edits:
                assert read <= each.start <= each.end
                assert edited.text.startswith(text[read : each.start] + each.text, written)
                read, written = each.end, written + each.start - read + len(each.text)
            assert edited.text[written:] == text[read:]
            assert structure(edited.text) == structure(text)

    check()


def run(*arguments, cwd, stdin=b""):
    command = [Path(sys.executable).with_name("masc-dsl"), "edit", "plain", *arguments]
    return subprocess.run(command, cwd=cwd, input=stdin, capture_output=True)


def test_each_file_comes_back_in_its_own_encoding(tmp_path):
    savings = [
        lambda text: text.encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode() + b"\x81\n",
    ]
    text = "The café utilized a “new” pump.\x0c\r\nIt ran at 20 °C.\r\n"
    for number, save in enumerate(savings):
        (tmp_path / f"{number}.txt").write_bytes(save(text))
    assert run(".", cwd=tmp_path).stdout == b"".join(save(text.replace("utilized", "used")) for save in savings)


def test_standard_input_is_markdown_if_it_looks_like_it(tmp_path):
    run("-o", "out.md", cwd=tmp_path, stdin=b"```\nWe utilize it.\n```\nWe utilize it.")
    assert (tmp_path / "out.md").read_bytes() == b"```\nWe utilize it.\n```\nWe use it."


def test_json_lines_give_offsets_in_the_input(tmp_path):
    (tmp_path / "a.md").write_text("# Method\n\nWe *utilized* it.\n")
    (tmp_path / "b.jsonl").write_text('{"id": 7, "text": "It ran."}\n')
    rows = map(json.loads, run("a.md", "b.jsonl", "--format", "jsonl", cwd=tmp_path).stdout.splitlines())
    change = {"rule": "long-verb", "start": 14, "end": 22, "text": "used"}
    assert list(rows) == [
        {"id": "a.md", "text": "# Method\n\nWe *used* it.\n", "edits": [change]},
        {"id": 7, "text": "It ran.", "edits": []},
    ]


def test_the_diff_names_its_rules_and_passes_over_an_unchanged_file(tmp_path):
    (tmp_path / "a.txt").write_text("It ran.\nWe utilized it.")
    (tmp_path / "b.txt").write_text("It ran.\n")
    end = "\n\\ No newline at end of file\n"
    expected = f"--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@ long-verb\n It ran.\n-We utilized it.{end}+We used it.{end}"
    assert run("a.txt", "b.txt", "--diff", cwd=tmp_path).stdout.decode() == expected


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "a.txt").write_text("We utilized it.")
    assert run("a.txt", "-o", "a.txt", cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.txt").read_text() == "We utilized it."


def test_markdown_headings_are_read(tmp_path):
    (tmp_path / "a.md").write_text("# Flood\n\nThe river rose.\n\nRepairs\n-------\n\nCrews mended the bridge.\n")
    [document] = read_documents(tmp_path / "a.md").strict()
    found = [(each.text, each.omission, each.context.heading) for each in all_sentences(document)]
    assert found[0] == ("Flood", "title", None)
    assert found[2:] == [("Repairs", "heading", "Repairs"), ("Crews mended the bridge.", None, "Repairs")]
