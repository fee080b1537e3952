import pytest

from masc_dsl.errors import InputError
from masc_engine.selection.paraphrases import Paraphrases
from masc_engine.training.paraphrases import SentencePair, phrase_pairs, pivot_paraphrases, read_aligned

CORPUS = [
    ("car", "voiture", "0-0"),
    ("car", "voiture", "0-0"),
    ("car", "wagon", "0-0"),
    ("motor vehicle", "voiture", "0-0 1-0"),
    ("carriage", "wagon", "0-0"),
]


def written(tmp_path, separator, rows=CORPUS):
    (tmp_path / "aligned.txt").write_text("".join(separator.join(row) + "\n" for row in rows))
    return tmp_path / "aligned.txt"


@pytest.mark.parametrize("separator", ["\n", "\t", " ||| "])
def test_probabilities_are_summed_over_the_pivots(tmp_path, separator):
    rows = pivot_paraphrases(read_aligned(written(tmp_path, separator)), longest=2, least=1)
    assert {(phrase, other): chance for phrase, other, chance in rows} == pytest.approx(
        {
            ("car", "motor vehicle"): 2 / 3 * 1 / 3,
            ("car", "carriage"): 1 / 3 * 1 / 2,
            ("carriage", "car"): 1 / 2,
            ("motor vehicle", "car"): 2 / 3,
        }
    )


def test_no_link_leads_out_of_a_phrase_pair():
    sentence = SentencePair(["a", "red", "car"], ["une", "voiture", "rouge"], [(0, 0), (1, 2), (2, 1)])
    assert dict(phrase_pairs(sentence, 2)) == {"a": "une", "red": "rouge", "car": "voiture", "red car": "voiture rouge"}


@pytest.mark.parametrize(
    ("row", "message"),
    [(("a", "b"), "aligned.txt:4: expected"), (("a", "b", "0:0"), "word links"), (("a", "b", "0-1"), "past the end")],
)
def test_a_bad_corpus_is_named_by_line(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        list(read_aligned(written(tmp_path, "\n", [CORPUS[0], row])))


def test_train_writes_a_table_that_loads(cli, tmp_path):
    result = cli("train", "paraphrases", written(tmp_path, "\n"), "--longest", 1, "-o", tmp_path / "table.tsv")
    assert result.returncode == 0, result.stderr
    assert Paraphrases.load(tmp_path / "table.tsv").bag([["car"]]) == {("carriag",): 1}
