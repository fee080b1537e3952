import pytest

from masc_dsl.errors import InputError
from masc_engine import MascOptions, Settings, Summarizer
from masc_engine.selection.weights import Weights, read_weights


def masc(**settings):
    return Summarizer(Settings("masc", **settings))


def test_a_file_reads_back_as_it_was_written(tmp_path):
    weights = Weights({"relevance": 0.5, "root:count": -1e-05}, {"relevance": (0.0, 2.0)}, note="A note.")
    (tmp_path / "weights.json").write_text(weights.to_json())
    assert read_weights(tmp_path / "weights.json") == weights
    assert '    "relevance": [0.0, 2.0]' in weights.to_json().splitlines()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 1,\n"weights": ', r"weights.json:2: the weights file is not valid JSON"),
        ("[]", 'a JSON object with "version"'),
        ('{"version": 2, "weights": {}}', "of version 2.*upgrade"),
        ('{"version": 1}', '"weights"'),
        ('{"version": 1, "method": "coverage", "weights": {}}', "add --method coverage"),
        ('{"version": 1, "weights": {"length": "1"}}', "'length' must be a number"),
        ('{"version": 1, "weights": {"length": NaN}}', "'length' must be a number"),
        ('{"version": 1, "weights": {}, "ranges": {"length": [1, 0]}}', "the lower first"),
        ('{"version": 1, "weights": {"relevence": 1}}', "did you mean 'relevance'"),
        ('{"version": 1, "weights": {"root:cuont": 1}}', "did you mean 'root:count'"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, text, message):
    (tmp_path / "weights.json").write_text(text)
    with pytest.raises(InputError, match=message) as caught:
        masc(weights=tmp_path / "weights.json")
    assert "\n" not in str(caught.value)


def test_the_weight_of_an_absent_rule_is_ignored_with_a_note(weights_file, caplog):
    summarizer = masc(weights=weights_file({"relevance": 1, "root:count": 2, "gone:count": 3}))
    assert summarizer.method.weights.values == {"relevance": 1, "root:count": 2}
    assert "rules that are absent: gone" in caplog.text


def test_the_shipped_weights_serve_other_rules_without_a_note(articles, caplog):
    assert masc(rules="prose", words=40).summarize(articles).text
    assert not caplog.text


def test_the_signature_tells_apart_all_that_changes_a_summary(weights_file, tmp_path):
    table = tmp_path / "table.tsv"
    signatures = [masc().signature, masc(weights=weights_file({"length": 1})).signature]
    signatures.append(masc(masc=MascOptions(first_sentences=2)).signature)
    for other in ("automobile", "vehicle"):
        table.write_text(f"# masc-dsl paraphrases, version 1\ncar\t{other}\t1\n")
        signatures.append(masc(masc=MascOptions(paraphrases=str(table))).signature)
    assert len(set(signatures)) == len(signatures)
