import json

import pytest
from rich.console import Console

from masc_dsl.errors import InputError
from masc_engine import summarize
from masc_engine.cli.trace import draw_compression, draw_summary
from masc_engine.selection.coverage.selector import SHIPPED


def drawn(renderable):
    console = Console(width=400, color_system=None)
    with console.capture() as captured:
        console.print(renderable)
    return captured.get()


def test_the_command_agrees_with_python_and_traces_on_standard_error(cli, article_folder, articles):
    done = cli("summarize", article_folder, "--words", 80, "--format", "jsonl", "--trace", env={"PYTHONHASHSEED": "7"})
    assert done.returncode == 0
    assert json.loads(done.stdout)["summary"] == summarize(articles, words=80).text
    assert all(part in done.stderr for part in ("‹weekday›", "why it adds", "not chosen:"))


def test_a_broken_cluster_is_named_and_the_others_are_done(cli, tmp_path):
    good = json.dumps({"id": "good", "documents": [{"text": "The dam held."}]})
    (path := tmp_path / "clusters.jsonl").write_text(f"{good}\n{good.replace('good', 'last')}\n{{broken\n")
    done = cli("summarize", path)
    assert done.stdout == "## good\n\nThe dam held.\n\n## last\n\nThe dam held.\n\n"
    assert (done.returncode, "clusters.jsonl:3" in done.stderr) == (1, True)


def test_a_score_is_the_sum_of_its_shares_and_each_rival_has_a_reason(articles):
    choices = summarize(articles, words=100).sentences
    assert all(choice.score == pytest.approx(sum(choice.shares.values())) for choice in choices)
    reasons = [rival.why_not for choice in choices for rival in choice.rivals]
    assert len(reasons) >= len(choices)
    assert all(reasons)


def test_markup_in_a_document_is_shown_as_text():
    assert "[bold]dam[/bold]" in drawn(draw_summary(summarize("Engineers said the [bold]dam[/bold] held.")))


def test_a_trace_shows_cuts_and_insertions(pool_of):
    trace = drawn(draw_compression(pool_of("A bridge, which opened in 1937, collapsed yesterday.").candidates))
    assert "[-, which opened in 1937,-]‹relative-clause›" in trace
    assert "[-yesterday-]{+on May 15, 2024+}‹relative-day›" in trace


def test_train_writes_weights_that_summarize_takes(cli, folder, tmp_path, articles):
    lines = (folder("MASC_DATA") / "opinosis.jsonl").read_text("utf-8").splitlines(keepends=True)
    (corpus := tmp_path / "reviews.jsonl").write_text("".join(lines[:20]), "utf-8")
    weights = tmp_path / "weights.json"
    assert cli("train", "coverage", corpus, "-o", weights).returncode == 0
    own, shipped = summarize(articles, words=60, weights=weights), summarize(articles, words=60)
    assert 48 <= len(own.text.split()) <= 60
    assert own.signature != shipped.signature


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"concepts": {"columns": []}}, "is not a concept model"),
        ({"weights": {"postion": 1}}, "did you mean 'position'"),
        ({"method": "masc"}, "add --method masc"),
    ],
)
def test_bad_weights_get_one_clear_line(tmp_path, change, message):
    (path := tmp_path / "weights.json").write_text(json.dumps(json.loads(SHIPPED.read_text("utf-8")) | change))
    with pytest.raises(InputError, match=message):
        summarize("The dam held.", weights=path)
