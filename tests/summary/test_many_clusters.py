from dataclasses import replace
from pathlib import Path

from masc_engine import Settings, Summarizer, summary
from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Query

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_clusters_that_are_summarized_together_get_the_summaries_that_they_get_alone(monkeypatch):
    clusters = [each for name in ("clusters.jsonl", "articles") for each in read_clusters([EXAMPLES / name]).strict()]
    clusters.append(replace(clusters[-1], query=Query("the ferry's crew"), words=40))
    summarizer = Summarizer(Settings())
    alone = [summarizer.summarize(each).fields() for each in clusters]
    assert [each.fields() for each in summarizer.summarize_all(clusters)] == alone
    monkeypatch.setattr(summary, "_SENTENCES_AT_ONCE", 20)
    assert [each.fields() for each in summarizer.summarize_all(iter(clusters))] == alone


def test_a_bad_cluster_in_a_batch_spoils_no_other_and_repeats_no_notice(cli, tmp_path):
    good = '{"id": "%s", "query": "zebras", "documents": [{"text": "The flood closed six roads in the lower town."}]}'
    bad = '{"id": "bad", "documents": [{"text": "(Photo by A. Ames)"}]}'
    (tmp_path / "in.jsonl").write_text("\n".join([*(good % name for name in "abcd"), bad, good % "e"]))
    done = cli("summarize", tmp_path / "in.jsonl")
    assert (done.returncode, done.stdout.count("The flood")) == (1, 5)
    assert (done.stderr.count("the query matches nothing"), len(done.stderr.splitlines())) == (5, 6)
