import json

import pytest
from IPython.core.formatters import DisplayFormatter

from masc_engine import Compressing, compress, diff_rules, fuse, report_html, rule_stats, summarize
from masc_engine.reports import legend, pages
from masc_engine.reports.figures import bars
from masc_engine.runtime.candidates import Risk
from masc_engine.selection.features import FEATURES
from reports.samples import AGE, BRIDGE, EITHER, SENTENCES, UNICORN

THEME = ["Students occupied the library on Monday.", "The library was occupied by angry students."]


def test_results_draw_themselves_in_a_notebook(rule_file):
    rules = rule_file(AGE)
    for result, shown in (
        (summarize([f"{BRIDGE} It cost <b>$5</b>."], rules=rules), "six lanes"),
        (compress("The old <b> tag cost $5.", rules=rules), "<del>old</del>"),
        (fuse(THEME), "<mark>occupied</mark>"),
        (rule_stats(rules, SENTENCES), "words saved"),
        (diff_rules(rules, rule_file(EITHER), SENTENCES), "Police seized the car."),
    ):
        html = DisplayFormatter().format(result)[0]["text/html"]
        assert shown in html and "<svg" in html and "mathjax_ignore" in html
        assert "<script" not in html and "<b>$5" not in html and "<b> tag" not in html


@pytest.mark.parametrize("method", ["masc", "lead", "fusion"])
def test_every_method_has_a_report(articles, method):
    summary = summarize(articles, words=60, method=method)
    assert report_html(summary).count('<button class="entry"') == len(summary.sentences) > 0


def test_results_with_nothing_in_them_say_so(rule_file):
    idle = rule_file(UNICORN)
    assert "No sentence fits in 1 word" in report_html(summarize([BRIDGE], words=1, rules=idle))
    assert "nothing shared" in report_html(fuse([BRIDGE, "Police arrested the driver."]))
    assert "0 of 4 sentences changed" in report_html(diff_rules(idle, idle, SENTENCES))
    assert "0 sentences" in report_html(rule_stats(idle, []))


def test_a_long_run_is_cut_short_and_says_so(rule_file, monkeypatch):
    monkeypatch.setattr(pages, "MAX_SENTENCES", 3)
    results = pages.ReportItems()
    for compression in Compressing.load(rule_file(AGE))(SENTENCES):
        results.add("row", compression)
    html = report_html(results)
    assert "the first 3 of 4" in html and SENTENCES[3] not in html


def test_the_legend_has_every_feature_and_risk(articles):
    names = {*FEATURES, *Risk._fields, *(name for each in summarize(articles).sentences for name in each.shares)}
    assert legend.meanings(names).keys() == names
    assert list(legend.meanings(["age:count", "old:count", "hmm:gaps", "mine"])) == ["RULE:count", "hmm:gaps"]


def test_bars_share_one_scale_around_zero():
    assert bars({"cost": -1, "gain": 3}) == [("gain", 3, 25, 75), ("cost", -1, 0, 25)]
    many = bars({str(number): number for number in range(1, 15)})
    assert many[-1][:2] == ("4 others", 10) and bars({"nothing": 0})[0].width == 0


def test_a_report_leaves_the_rows_of_compress_as_they_are(cli, rule_file, tmp_path):
    done = cli(
        "compress", "-s", SENTENCES[1], "--rules", rule_file(AGE), "--format", "jsonl", "--report", tmp_path / "r.html"
    )
    assert len(json.loads(done.stdout)["candidates"]) == 1
    html = (tmp_path / "r.html").read_text("utf-8")
    assert "The ferry passed the old lighthouse." in html and "The new ferry passed the lighthouse." in html


def test_fuse_writes_a_report(cli, tmp_path):
    done = cli("fuse", "--report", tmp_path / "r.html", stdin=json.dumps({"id": "<i>", "sentences": THEME}))
    html = (tmp_path / "r.html").read_text("utf-8")
    assert done.stdout.strip() and done.stdout.strip() in html and "&lt;i&gt;" in html and "Words by source" in html
