import json
import random
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from masc_dsl.errors import MascError
from masc_dsl.trees.tree import Tree, Word
from masc_engine import Sentence, read_documents, split_sentences
from masc_engine.authoring.explaining_pairs import explain_pair
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.links import Alignment
from masc_engine.learning.encoder import word_vectors
from masc_engine.parsing.parser import Parser

DEFEAT = """use paraphrase

paraphrase defeat
  deps {lemma:defeat} >nsubj {}=winner >dobj {}=loser
  same {lemma:lose} >nsubj {}=loser >prep ({lemma:to} >pobj {}=winner)
  test "France defeated Italy." == "Italy lost to France."
"""
ALIGNED = [
    ("Mara Velt resigned as minister.", "She resigned after a dispute.", "Velt=She"),
    ("The company recalled 9,000 heaters.", "Ardent recalled the heaters.", "company=Ardent"),
    ("President Okafor vetoed the bill.", "The president vetoed the bill.", "Okafor=president"),
    ("They approved the merger.", "The merger was approved by regulators.", "They=regulators"),
    ("The airline will cut 500 jobs.", "The carrier plans to lay off 500 workers.", "airline=carrier cut=lay 500=500"),
    ("Shares of Brightel plunged.", "Brightel's stock fell 18 percent.", "Shares=stock plunged=fell"),
    ("The plane landed in Rome.", "The jet arrived in Rome at noon.", "landed=arrived"),
    ("Acme bought the plant from Borg.", "The plant was sold to Acme by Borg.", "bought=sold Acme=Acme Borg=Borg"),
    ("Italy was defeated by France.", "Italy lost to France.", "defeated=lost France=France"),
    ("France rallied and defeated Italy.", "Italy lost to France.", "defeated=lost France=France"),
    ("They defeated Italy.", "Italy lost to France.", "defeated=lost They=France"),
    ("The fire killed three people.", "Three people died in the fire.", "killed=died"),
]
APART = [
    ("France was defeated by Italy.", "Italy lost to France.", "defeated=lost"),
    ("Acme bought the plant from Borg.", "The plant was sold to Borg by Acme.", "bought=sold"),
    ("Shares plunged after the report.", "Shares soared after the report.", "plunged=soared"),
    ("The gunman killed a guard at the bank.", "A guard was wounded by the gunman on Monday.", "killed=wounded"),
    ("The virus infected 40 people in the village.", "The virus killed 40 people last month.", "infected=killed"),
    ("A bus crashed near the border.", "A train crashed near the border.", "bus=train"),
    ("The mill cut 40 jobs.", "The mill cut 50 jobs.", "40=50"),
    ("The strike lasted two weeks.", "The strike lasted two months.", "weeks=months"),
    ("Smith praised him.", "Jones praised Smith.", "him=Smith"),
    ("Jones said he resigned.", "Smith resigned.", "he=Smith"),
    ("Mrs. Okafor resigned.", "He resigned.", "Okafor=He"),
    ("President Okafor resigned.", "The governor resigned.", "Okafor=governor"),
    ("Ardent sued the company.", "The company sued Ardent.", "Ardent=company"),
]


@pytest.fixture(scope="module")
def rule_file(tmp_path_factory):
    (file := tmp_path_factory.mktemp("rules") / "mine.trim").write_text(DEFEAT)
    return file


@pytest.fixture(scope="module")
def rules(rule_file):
    return FusionRules.load(rule_file)


def analysed(texts, rules):
    return rules.analyse([Sentence.alone(text) for text in texts], Parser().parse(list(texts)), Parser())


@pytest.fixture(scope="module")
def sentences(rules):
    texts = list(dict.fromkeys(text for *pair, _ in ALIGNED + APART for text in pair))
    return dict(zip(texts, analysed(texts, rules), strict=True))


def alignment(left, right, rules):
    found = Alignment()
    for phrase in Aligner(left, right, rules).phrases:
        found.add(phrase.aligned)
    return found


def links(left, right, rules):
    found = alignment(left, right, rules).links
    return {f"{left.words[word].text}={right.words[other].text}" for word, (other, _) in found.items()}


@pytest.mark.parametrize(("one", "other", "wanted"), ALIGNED)
def test_aligns(sentences, rules, one, other, wanted):
    assert set(wanted.split()) <= links(sentences[one], sentences[other], rules)


@pytest.mark.parametrize(("one", "other", "unwanted"), APART)
def test_keeps_apart(sentences, rules, one, other, unwanted):
    assert unwanted not in links(sentences[one], sentences[other], rules)


@pytest.mark.parametrize(("case", "name"), [(0, "Velt"), (1, "Ardent"), (2, "Okafor"), (3, "regulators")])
def test_says_which_side_is_the_name(sentences, rules, case, name):
    for left, right in permutations(sentences[text] for text in ALIGNED[case][:2]):
        [(word, other, name_is_left)] = alignment(left, right, rules).renamings
        assert (left.words[word] if name_is_left else right.words[other]).text == name


def test_links_do_not_depend_on_which_sentence_is_first(rules):
    documents = read_documents([Path(__file__).parents[2] / "examples" / "articles"]).strict()
    texts = random.Random(0).sample([each.text for document in documents for each in split_sentences(document)], 30)
    there, back = analysed(texts, rules), analysed(texts[::-1], rules)[::-1]
    linked = 0
    for one, other in permutations(range(len(texts)), 2):
        if one < other:
            found = alignment(there[one], there[other], rules)
            assert found.links == alignment(back[other], back[one], rules).mirrored().links
            linked += bool(found.links)
    assert linked > 10


def test_a_tree_that_is_one_long_chain_is_aligned_from_the_top(rules):
    words = [Word(f"w{at}", 0, 0, f"w{at}", "NN", "NOUN", head=at - 1, dep="dep") for at in range(200)]
    tree = Tree.from_words(words, scheme="spacy")
    left, right = rules.analyse([Sentence.alone(tree.text)] * 2, [tree] * 2, Parser())
    assert alignment(left, right, rules).has_link(0, 0)


def test_every_word_has_a_vector():
    assert np.allclose(np.linalg.norm(word_vectors(["Brightel", "\u200b", "fell"]), axis=1), [1, 0, 1], atol=1e-5)
    assert len(word_vectors(["word"] * 600)) == 600


def test_an_encoder_that_cannot_be_had_is_one_line(cli, tmp_path):
    env = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = cli("explain", "paraphrase", "-s", "The jet landed in Rome.", "-s", "The jet arrived in Rome.", env=env)
    assert done.returncode and "Traceback" not in done.stderr
    assert "check the network" in done.stderr.splitlines()[-1]


def test_explain_gives_the_links_as_data(cli):
    pair = "She occupied the library.", "The library was occupied by Mara Velt."
    row = json.loads(cli("explain", "paraphrase", "-s", pair[0], "-s", pair[1], "--format", "jsonl").stdout)
    assert (row["outcome"], row["miss"]) == ("aligned", None)
    subject = row["links"][0]
    assert pair[1][slice(*subject["b"]["span"])] == "Velt"
    assert (subject["rules"], subject["name"]) == (["passive-agent", "she-for-a-name"], "b")


@pytest.mark.parametrize(
    ("name", "other", "rule", "fact"),
    [
        (None, "France lost to Italy.", "defeat", '=winner is "France" in A and "Italy" in B'),
        (None, "Italy lost against France.", "defeat", '"against"'),
        (None, "France visited Italy.", "defeat", "{lemma:lose}"),
        ("sale", "Italy lost against France.", "sale", "does not match sentence A"),
    ],
)
def test_the_nearest_miss_names_a_rule_and_its_obstacle(rule_file, name, other, rule, fact):
    miss = explain_pair(rule_file, name, ["France defeated Italy.", other], Parser()).miss
    assert miss.rule.name == rule
    assert any(fact in text for _, text in miss.facts)


def test_swapped_roles_are_named_as_the_obstacle():
    found = explain_pair("paraphrase", None, ["The dog bit the postman.", "The postman bit the dog."], Parser())
    assert any("in another role" in text for _, text in found.miss.facts)


def test_a_misspelt_paraphrase_gets_a_suggestion():
    with pytest.raises(MascError, match="passive-agent"):
        explain_pair("paraphrase", "pasive-agent", ["It sank.", "It sank."], Parser())
