"""The reports as a reader meets them: files opened in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from masc_engine import Compressing, compress, diff_rules, report_html, rule_stats
from masc_engine.reports.pages import ReportItems
from reports.browsing import CHROMIUM, chromium
from reports.samples import AGE, BRIDGE, EITHER, FERRY, LANDMARK, OLD, PHRASE, SENTENCES, UNICORN

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

MARKUP = "<script>document.title='ran'</script><img src=x.png>"
OPEN_PANEL = ".panel:visible"
LONG = (
    "Engineers from the regional water authority told the town council at a crowded meeting on Monday evening that "
    "the pumps, the gates and the drains would all need repairs before workers could rebuild the old bridge across "
    "the river."
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, which must then log no error and ask for no other file."""
    pages, complaints = [], []

    def open_page(html, width=1280, **settings):
        file = tmp_path / f"{len(pages)}.html"
        file.write_text(html, "utf-8")
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}, **settings))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or complaints.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not complaints


@pytest.fixture(scope="module")
def summarized(cli, articles, tmp_path_factory):
    """The sentences of a summary, and its report. A document's name and the query hold markup."""
    folder = tmp_path_factory.mktemp("summary")
    (folder / "mine.trim").write_text(AGE + PHRASE + EITHER)
    documents = [{"id": f"{each.id}{MARKUP}", "text": each.text, "headline": MARKUP} for each in articles]
    cluster = json.dumps({"query": {"title": f"flood {MARKUP}", "narrative": MARKUP}, "documents": documents})
    flags = ["--words", "80", "--rules", "mine.trim", "--format", "jsonl", "--report", "out.html"]
    done = cli("summarize", *flags, stdin=cluster, cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["sentences"], (folder / "out.html").read_text("utf-8")


def test_a_click_shows_the_source_cuts_rivals_bars_and_trees(visit, summarized):
    sentences, html = summarized
    page = visit(html)
    assert page.locator(".entry .sentence").all_inner_texts() == [each["text"] for each in sentences]
    trimmed = next(each for each in reversed(sentences) if each["rules"])
    page.get_by_role("button", name=trimmed["text"]).click()
    panel = page.locator(OPEN_PANEL)
    expect(panel).to_have_count(1)
    expect(panel).to_contain_text(trimmed["sources"][0]["document"])
    assert set(panel.locator(".source .tag").all_inner_texts()) == set(trimmed["rules"])
    for part in (".source del", "h3:text('Rivals') + ul li", ".bar", "svg .faded"):
        expect(panel.locator(part).first).to_be_visible()
    panel.get_by_text("Dependencies").first.click()
    expect(panel.locator("svg:visible")).to_have_count(2)
    assert panel.bounding_box()["x"] > page.locator(".entry").first.bounding_box()["width"]


def test_the_keyboard_reaches_every_sentence_and_its_details(visit, summarized):
    page = visit(summarized[1])
    entries = page.locator(".entry")
    for key, at in (("Tab", 0), ("ArrowDown", 1), ("End", -1), ("ArrowDown", -1), ("Home", 0)):
        page.keyboard.press(key)
        expect(entries.nth(at)).to_be_focused()
        expect(entries.nth(at)).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Tab")
    expect(page.locator(OPEN_PANEL)).to_be_focused()


def test_on_a_narrow_screen_details_open_under_their_sentence(visit, summarized):
    page = visit(summarized[1], width=340)
    second, panel = page.locator(".entry").nth(1), page.locator(OPEN_PANEL)
    expect(panel).to_have_count(0)
    second.click()
    assert second.bounding_box()["y"] < panel.bounding_box()["y"] < page.locator(".entry").nth(2).bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    second.press("Enter")
    expect(panel).to_have_count(0)


def test_dark_mode_turns_the_page_and_the_trees_round(visit, summarized):
    def lightness(page, selector, feature):
        colour = page.locator(selector).first.evaluate(f"node => getComputedStyle(node).{feature}")
        return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 3

    light, dark = (visit(summarized[1], color_scheme=scheme) for scheme in ("light", "dark"))
    assert lightness(dark, "body", "backgroundColor") < 60 < 200 < lightness(light, "body", "backgroundColor")
    assert lightness(light, "svg text", "fill") < 60 < 200 < lightness(dark, "svg text", "fill")


def test_without_scripts_all_details_are_open(visit, summarized):
    sentences, html = summarized
    assert visit(html, java_script_enabled=False).locator(OPEN_PANEL).count() == len(sentences)


def test_markup_stays_text_in_every_kind_of_report(visit, summarized, rule_file):
    sentence = f"The old sign says {MARKUP} today."
    rules = rule_file(AGE.replace("How old", MARKUP))
    results = (
        compress(sentence, rules=rules),
        rule_stats(rules, [sentence]),
        diff_rules(rule_file(UNICORN), rules, [sentence]),
    )
    for html in (summarized[1], *map(report_html, results)):
        page = visit(html)
        assert page.title() != "ran" and (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        expect(page.locator(OPEN_PANEL)).to_contain_text(MARKUP)


def test_stats_and_diff_open_a_rule(visit, rule_file):
    page = visit(report_html(rule_stats(rule_file(AGE, OLD, UNICORN, LANDMARK), SENTENCES)))
    expect(page.get_by_role("button", name="unicorn")).to_contain_text("never matches")
    page.get_by_role("button", name="only repeats age").click()
    expect(page.locator(OPEN_PANEL)).to_contain_text("vetoed by landmark")

    page = visit(report_html(diff_rules(rule_file(AGE), rule_file(AGE, EITHER, LANDMARK), SENTENCES)))
    page.get_by_role("button", name="landmark").click()
    expect(page.locator(f"{OPEN_PANEL} .lost")).to_contain_text("The new ferry passed the lighthouse.")
    expect(page.locator(f"{OPEN_PANEL} mark")).to_have_text("old")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_trees_of_a_long_sentence_open_legibly_at_the_cut(visit, rule_file, width):
    page = visit(report_html(compress(LONG, rules=rule_file(OLD), ratio=0.98)), width)
    page.locator(".entry").click()
    page.get_by_text("Dependencies").click()
    for frame in page.locator(".drawing > div").all():
        frame.scroll_into_view_if_needed()
        word = frame.locator(".faded text", has_text="old")
        expect(frame).not_to_have_js_property("scrollLeft", 0)
        box, around = word.bounding_box(), frame.bounding_box()
        assert box["height"] >= 13 and around["x"] < box["x"] < around["x"] + around["width"] - box["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_sentence_shows_its_whole_document_and_a_legend(visit, summarized, articles):
    sentences, html = summarized
    page = visit(html)
    page.locator(".entry").last.click()
    panel, source = page.locator(OPEN_PANEL), sentences[-1]["sources"][0]
    panel.get_by_text("Whole document").first.click()
    [text] = [each.text for each in articles if source["document"].startswith(each.id)]
    expect(panel.locator(".document mark")).to_contain_text(text[slice(*source["spans"][0])])
    assert panel.locator(".document").inner_text().split() == text.split()
    panel.get_by_text("What the figures mean").first.click()
    expect(panel.locator(".legend dt", has_text="concepts")).to_be_visible()
    assert page.locator(".reason").count() == page.locator("h3:text('Rivals') + ul > li").count() > 0


@pytest.mark.parametrize("width", [1280, 390])
def test_details_low_in_a_long_list_open_with_their_top_on_screen(visit, rule_file, width):
    results = ReportItems()
    for compression in Compressing.load(rule_file(AGE, PHRASE), candidates=5)([LONG]) * 12:
        results.add("row", compression)
    page = visit(report_html(results), width)
    entries = page.locator(".entry")
    assert entries.first.evaluate("entry => getComputedStyle(entry, '::after').content") == '""'  # the arrow
    for act, entry in ((lambda: entries.first.press("End"), entries.last), (entries.nth(9).click, entries.nth(9))):
        act()
        expect(entry).to_be_in_viewport()
        assert 0 <= page.locator(OPEN_PANEL).bounding_box()["y"] < 500


def test_stats_sorts_by_any_column_and_a_guard_leads_to_its_explanation(visit, rule_file):
    explained = LANDMARK.replace("landmark\n", 'landmark\n  "A lighthouse is known by its age."\n')
    page = visit(report_html(rule_stats(rule_file(UNICORN, OLD, explained, AGE), SENTENCES)))
    for column, order in (
        ("rule", ["age", "landmark", "old", "unicorn"]),
        ("matches", ["age", "old", "landmark", "unicorn"]),
        ("words saved", ["age", "old", "unicorn", "landmark"]),
        ("words saved", ["unicorn", "old", "age", "landmark"]),
    ):
        page.locator(".sorting button", has_text=column).click()
        assert page.locator(".entry b").all_inner_texts() == order
    page.locator("#trim-unicorn").press("ArrowDown")
    page.locator(OPEN_PANEL).get_by_role("link", name="landmark").first.click()
    expect(page.locator(f"{OPEN_PANEL} h2 + p")).to_have_text("A lighthouse is known by its age.")
    page.go_back()
    expect(page.locator(f"{OPEN_PANEL} h2")).to_have_text("trim old")


def test_stats_and_diff_show_the_figures_against_the_gold(visit, rule_file):
    sentences, gold = [BRIDGE, FERRY], ["The bridge carries lanes.", FERRY]
    found = rule_stats(rule_file(OLD), sentences, compressions=gold)
    page, means = visit(report_html(found)), found.gold.means
    expect(page.locator("tr", has_text="These rules").locator("td")).to_have_text(
        [f"{means['f1']:.3f}", f"{means['ratio']:.2f}"]
    )
    expect(page.locator(OPEN_PANEL)).to_contain_text("precision 0.50")
    expect(page.locator(f"{OPEN_PANEL} mark")).to_have_text("old")
    page.get_by_text("The commonest deletions").click()
    expect(page.locator(".missed mark:visible")).to_have_text("six")

    page = visit(report_html(diff_rules(rule_file(OLD), rule_file(OLD, LANDMARK), sentences, compressions=gold)))
    expect(page.locator(".precisions td")).to_have_text(["0.50", "1.00"])
    expect(page.locator("tr", has_text="New rules").locator("td")).to_have_count(2)
