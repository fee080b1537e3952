"""Every value here is worked by hand from the formula in section 5 of the paper."""

from math import log

import pytest

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Cluster, Document
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection import redundancy as features
from masc_engine.selection.paraphrases import Paraphrase, Paraphrases
from masc_engine.selection.pool import Pool

# L has 9 words: cats 2, chase 2, mice 1, dogs 2, eat 1, meat 1.
CATS = "Cats chase mice. Dogs chase cats. Dogs eat meat."


def pool_of(text, read=None):
    cluster = Cluster("c", (Document("d", text),), already_read=(Document("r", read),) if read else ())
    topic = Topic.of(cluster, 100)
    return Pool.of(topic, ([Candidate.untouched(sentence)] for sentence in topic.sentences))


def test_an_empty_summary_leaves_the_language_alone():
    assert features.redundancy(pool_of(CATS), [])[2] == pytest.approx(log(0.7 * 2 / 9) + 2 * log(0.7 / 9))


def test_redundancy_as_printed():
    _, repeats, fresh = features.redundancy(pool_of(CATS), [0])
    assert repeats == pytest.approx(log(0.7 * 2 / 9) + 2 * log(0.3 / 3 + 0.7 * 2 / 9))
    assert (repeats, fresh) == pytest.approx((-4.5894, -6.9686), abs=1e-4)


def test_redundancy_per_word():
    assert features.redundancy_per_word(pool_of(CATS), [0])[1] == pytest.approx(-4.5894 / 3, abs=1e-4)


def test_redundancy_on_the_scale_of_the_other_features():
    assert features.redundancy_share(pool_of(CATS), [0])[1:] == pytest.approx([2 / 3 * 0.1 / (0.1 + 1.4 / 9), 0])


def test_redundancy_split_in_two():
    pool = pool_of(CATS)
    assert features.summary_model(pool, [0]) == pytest.approx([1 / 3, 2 / 9, 0])
    dogs, eat, meat = 0.5 * 2 / 9, 0.5 * 1 / 2 + 0.5 / 9, 0.5 * 1 + 0.5 / 9
    assert features.language_model(pool)[2] == pytest.approx((log(dogs) + log(eat) + log(meat)) / 3)


def test_what_was_read_joins_the_summary():
    value = features.redundancy(pool_of(CATS, read="Wolves eat raw meat."), [0])[2]
    assert value == pytest.approx(log(0.7 * 2 / 9) + 2 * log(0.3 / 7 + 0.7 / 9))


def test_the_second_bag_is_only_for_words_that_the_summary_lacks():
    table = Paraphrases([Paraphrase("mice", "meat", 0.2), Paraphrase("mice", "cats", 0.2)])
    _, repeats, fresh = features.redundancy(pool_of(CATS), [0], table)
    assert repeats == pytest.approx(-4.5894, abs=1e-4)
    assert fresh == pytest.approx(log(0.7 * 2 / 9) + log(0.7 / 9) + log(0.3 * 0.5 / 3 + 0.7 / 9))


def test_a_paraphrase_of_several_words_counts_only_as_a_whole():
    table = Paraphrases([Paraphrase("chase mice", "eat meat", 1)])
    pool = pool_of("Cats chase mice. Dogs eat meat. Meat rots fast. Birds must eat. Meat is dear.")
    assert features.summary_model(pool, [0], table)[1:] == pytest.approx([2 / 9, 0, 0, 0])


def test_wordnet_finds_a_synonym():
    pool = pool_of("He bought cars. She purchased automobiles. It rained today.")
    assert features.redundancy_share(pool, [0])[1] == 0
    _, synonymous, unrelated = features.redundancy_share(pool, [0], Paraphrases.load("wordnet"))
    assert synonymous > unrelated == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a table of paraphrases"),
        ("# masc-dsl paraphrases, version 2\n", "another version"),
        ("# masc-dsl paraphrases, version 1\ncar\tauto\tnan\n", r"table.tsv:2: expected two phrases"),
    ],
)
def test_a_bad_table_is_named(tmp_path, text, message):
    (tmp_path / "table.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        Paraphrases.load(tmp_path / "table.tsv")
