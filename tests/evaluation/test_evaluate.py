import json

import pytest

from masc_engine import Scorer
from masc_engine.corpus.documents import Cluster

CLUSTERS = [
    {"id": "a", "documents": [{"text": "Text."}], "references": ["The cats ran home.", "Cats run."], "words": 4},
    {"id": "b", "documents": [{"text": "Text."}], "references": ["Dogs bark at night."]},
]
SUMMARIES = [{"id": "b", "summary": "Dogs bark."}, {"id": "a", "summary": "Then the big cat ran home."}]


@pytest.fixture
def write(tmp_path):
    def write_rows(name, rows):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write_rows


def rows_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_rows_follow_the_clusters_and_end_with_the_mean(cli, write):
    a, b, mean = rows_of(cli("evaluate", write("c.jsonl", CLUSTERS), write("s.jsonl", SUMMARIES), "--format", "jsonl"))
    assert (a["id"], b["id"], mean["id"]) == ("a", "b", "mean")
    assert a["rouge1"]["recall"] == pytest.approx(3 / 6)
    assert b["rouge2"] == pytest.approx({"recall": 1 / 3, "precision": 1, "f1": 0.5})
    assert mean["rouge2"]["recall"] == pytest.approx(1 / 6)
    assert mean["intervals"]["rouge2"]["recall"] == pytest.approx([0, 1 / 3])
    assert "words:4,250|stems:nist" in mean["signature"]


def test_settings_change_the_scores_and_the_signature(cli, write):
    flags = ["--no-truncate", "--no-stem", "--measures", "rouge1", "--format", "jsonl"]
    a, _, mean = rows_of(cli("evaluate", write("c.jsonl", CLUSTERS), write("s.jsonl", SUMMARIES), *flags))
    assert a == {"id": "a", "rouge1": pytest.approx({"recall": 1 / 2, "precision": 1 / 4, "f1": 1 / 3})}
    assert "words:all|stems:none" in mean["signature"]


@pytest.mark.parametrize("in_summary", [" ", "\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("in_reference", [" ", "\n"])
def test_the_layout_of_sentences_does_not_change_rouge_l(in_summary, in_reference):
    sentences = ["The river rose overnight.", "Crews closed the bridge.", "Dr. Ruiz left the U.S. base."]
    cluster = Cluster("a", (), references=(in_reference.join(sentences),))
    run = Scorer(("rougeL",)).score([cluster], {"a": in_summary.join(reversed(sentences))})
    assert run.mean("rougeL") == (1, 1, 1)


def test_two_runs_are_compared(cli, write):
    empty = write("old.jsonl", [row | {"summary": ""} for row in SUMMARIES])
    result = cli("evaluate", write("c.jsonl", CLUSTERS), write("s.jsonl", SUMMARIES), "--against", empty)
    assert "rouge2    +0.16667 p=1.0000" in result.stdout


@pytest.mark.parametrize(
    ("clusters", "summaries", "message"),
    [
        ([CLUSTERS[0], CLUSTERS[1] | {"references": []}], SUMMARIES, "cluster b has no references"),
        ([CLUSTERS[0], CLUSTERS[1] | {"references": ["?"]}], SUMMARIES, "no word that ROUGE can count"),
        ([CLUSTERS[0], CLUSTERS[1] | {"previous": ["nowhere"]}], SUMMARIES, "nowhere"),
        (CLUSTERS, SUMMARIES[:1], "the summary of cluster a is missing"),
        (CLUSTERS, [*SUMMARIES, SUMMARIES[0]], "the id b is repeated"),
        (CLUSTERS, [SUMMARIES[0], {"summary": "Cats."}], '"id" of summary 2 is missing'),
        (CLUSTERS, [*SUMMARIES, {"id": "z", "summary": ""}], "the id z names no cluster"),
    ],
)
def test_no_mean_is_given_that_would_leave_an_item_out(cli, write, clusters, summaries, message):
    result = cli("evaluate", write("c.jsonl", clusters), write("s.jsonl", summaries))
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_two_plain_files_have_a_text_on_each_line(cli, tmp_path):
    (tmp_path / "ref.txt").write_text("The river rose.\r\nCrews closed the bridge. Schools shut.\r\n\r\n")
    (tmp_path / "hyp.txt").write_text("The river fell.\nSchools shut. Crews closed the bridge.\n")
    done = cli("evaluate", "ref.txt", "hyp.txt", "--measures", "rouge1,rougeLsum", "--format", "jsonl", cwd=tmp_path)
    first, second, _ = map(json.loads, done.stdout.splitlines())
    assert (first["rouge1"]["recall"], second["rougeLsum"]["recall"]) == (pytest.approx(2 / 3, abs=1e-4), 1)

    short = cli("evaluate", "ref.txt", "-", stdin="The river fell.\n", cwd=tmp_path)
    assert short.returncode == 2 and "one summary for each reference" in short.stderr
