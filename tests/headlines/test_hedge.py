import json
import re
from itertools import pairwise
from math import isclose

import pytest

import masc_engine
from masc_dsl.editing.guards import Protection, protections
from masc_dsl.editing.outline import Outline
from masc_dsl.errors import InputError
from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.compressing import Compressing
from masc_engine.compression.hedge.decoding import decode
from masc_engine.compression.hedge.models import EDGE, LanguageModels
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch

SENTENCE = "The old bridge, which opened in 1937, was closed by the council on Friday after a week of heavy rain."
GRAMMAR = [guard for guard in load_rules("hedge").of_kind("guard") if guard.place.file.endswith("hedge.trim")]


def hedge(sentence, **options):
    return masc_engine.compress(sentence, compressor="hmm", **options)


@pytest.fixture(scope="module")
def outline():
    return Outline(Parser().parse(["The council quickly closed the old bridge today."])[0])


def test_a_path_has_the_probability_that_the_two_models_give_it(outline):
    models = LanguageModels.shipped()
    symbols = {at: models.symbol(outline.tree.words[at]) for at in outline.content}
    for path in decode(outline, [], models, best=3):
        headline = [EDGE, *(symbols[at] for at in path.kept), EDGE]
        story = sum(models.in_story(symbols[at]) for at in outline.content - path.kept)
        assert isclose(path.probability, story + sum(models.in_headline(*pair) for pair in pairwise(headline)))


def test_the_search_finds_the_n_best_of_each_length(outline):
    every = decode(outline, [], LanguageModels.shipped(), best=1000)
    assert len(every) == 2**8 - 1
    found = decode(outline, [], LanguageModels.shipped(), best=3)
    for length in range(1, 9):
        exact, searched = ([path for path in paths if len(path.kept) == length] for paths in (every, found))
        assert searched == exact[:3]


def test_the_search_gives_just_the_paths_that_guards_allow(outline):
    demands = [Protection("a", 1, WordSet.of(6)), Protection("b", 6, WordSet.of(3)), Protection("c", 7, WordSet.of(0))]
    allowed = {kept for kept in map(WordSet, range(1, 256)) if not any(each.forbids(kept) for each in demands)}
    assert {path.kept for path in decode(outline, demands, LanguageModels.shipped(), best=1000)} == allowed


def test_candidates_are_distinct_mended_sentences_with_their_features():
    ranked = hedge(SENTENCE, candidates=20).ranked
    assert len({each.text for each in ranked}) == 20
    for each in ranked:
        assert re.fullmatch(r"The (old )?bridge(, which [^,]+,)? was closed[^,]*\.", each.text)
        assert each.features["hmm:probability"] < 0
    features = {each.text: each.features for each in hedge(SENTENCE, candidates=500).ranked}
    assert [features["The bridge was closed."][name] for name in ("hmm:clumps", "hmm:gaps", "length")] == [3, 5, 4]
    assert [features[SENTENCE][name] for name in ("hmm:clumps", "hmm:gaps")] == [1, 0]


@pytest.mark.parametrize("ratio", [0.3, 0.5, 0.8])
def test_a_ratio_is_met_closely(ratio):
    assert 20 * ratio - 1 <= len(hedge(SENTENCE, ratio=ratio).text.split()) <= 20 * ratio


def test_a_ratio_that_the_guards_forbid_is_reported():
    compression = hedge("The plant will not close.", ratio=0.2)
    assert compression.text == "The plant will not close." and "cannot be met" in compression.notice


def test_no_candidate_reverses_its_source(folder):
    cases = [json.loads(row) for row in (folder("MASC_CASES") / "meaning.jsonl").read_text("utf-8").splitlines()]
    compressions = Compressing.load(compressor="hmm", candidates=200)([case["sentence"] for case in cases])
    for case, compression in zip(cases, compressions, strict=True):
        claims = [text for text in compression.candidates if re.search(case["if"], text, re.I)]
        assert [text for text in claims if not re.search(case["then"], text, re.I)] == []


@pytest.mark.parametrize(
    ("sentence", "kept", "needed"),
    [
        ("The would-be robber fled on a bicycle.", "robber", "would-be"),
        ("The critics described the plan as reckless.", " as", "as reckless"),
        ("The bridge would have collapsed but for the repairs.", "repairs", "but for"),
        ("The flood was caused by wind and rain.", "rain", "by wind and rain"),
        ("Officials said that the dam will reopen on July 31.", "July", "July 31"),
        ("Officials said that the dam will reopen on July 31.", "that", "Officials said"),
    ],
)
def test_the_guards_of_grammar_keep_what_belongs_together(sentence, kept, needed):
    assert all(needed in text for text in hedge(sentence, candidates=100).candidates if kept in text)


@pytest.mark.parametrize("guard", GRAMMAR, ids=lambda guard: guard.name)
def test_each_guard_of_grammar_bars_the_path_that_its_tests_forbid(guard):
    """`masc-dsl check` runs trims alone, which cut too little to need most of these guards."""
    assert guard.tests
    for test in guard.tests:
        batch = Batch(load_rules("hedge"), Parser().parse([test.given]), Parser())
        words = enumerate(batch.outlines[0].tree.words)
        kept = WordSet.of(
            *(next(at for at, word in words if word.text == text) for text in test.expected[0][:-1].split())
        )
        demands = [each for _, match, outline in batch.matches(guard) for each in protections(guard, match, outline)]
        assert any(each.forbids(kept) for each in demands)


def test_the_guards_and_required_rules_of_a_user_apply(tmp_path):
    (tmp_path / "mine.trim").write_text(
        'trim old required\n  "Old."\n  deps {word:old}=word\n  delete word\n\n'
        'guard day\n  "Day."\n  deps {$}=verb >> {word:Friday}=day\n  protect day with verb\n'
    )
    candidates = hedge(SENTENCE, rules=tmp_path / "mine.trim", candidates=10).candidates
    assert len(candidates) > 3 and all("on Friday" in text and "old" not in text for text in candidates)


@pytest.mark.parametrize("sentence", ["Go", "?!", "🙂", "Dams " + "and big old dams " * 45 + "held.", "dam " * 600])
def test_odd_sentences_give_a_candidate(sentence):
    assert hedge(sentence).text


def test_training_gives_models_that_compress_as_their_data_does(cli, tmp_path):
    sentence = "The council closed the school in Leeds on Friday."
    wanted = "The council closed the school on Friday."
    (tmp_path / "data.jsonl").write_text((json.dumps({"sentence": sentence, "compressions": [wanted]}) + "\n") * 20)
    assert cli("train", "hmm", tmp_path / "data.jsonl", "-o", tmp_path / "models.json").returncode == 0
    assert hedge(sentence, model=tmp_path / "models.json").text == wanted != hedge(sentence).text


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1, "counts": {"words": {"a": 3}}}', '{"version": 99}'])
def test_a_file_that_holds_no_models_is_named(content, tmp_path):
    (tmp_path / "models.json").write_text(content)
    with pytest.raises(InputError, match=r"models\.json: "):
        hedge(SENTENCE, model=tmp_path / "models.json")
