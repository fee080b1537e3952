"""The adapter, with the real library on an untrained model in its format. Its one label is ZP."""

import string

import pytest

from masc_dsl.errors import MascError
from masc_engine.parsing import benepar_backend
from masc_engine.parsing.parser import Parser

pytest.importorskip("benepar", reason="the extra `benepar` is not installed")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    import torch
    from benepar.nkutil import HParams
    from benepar.parse_chart import ChartParser
    from transformers import BertConfig, BertTokenizerFast

    folder = tmp_path_factory.mktemp("benepar")
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    config = BertConfig(len(pieces), hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
    config.save_pretrained(folder)
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "d_label_hidden": 8, "num_layers": 1, "num_heads": 1}
    dropouts = {f"{kind}_dropout": 0.0 for kind in ("morpho_emb", "relu", "residual", "attention")}
    uses = {"use_chars_lstm": False, "use_pretrained": True, "use_encoder": True, "predict_tags": False}
    settings = HParams(**sizes, **dropouts, **uses, encoder_max_len=512, force_root_constituent=True)
    torch.manual_seed(0)
    chart = ChartParser({}, {"": 0, "ZP": 1}, None, settings, str(folder))
    torch.save(chart.state_dict(), folder / "benepar_model.bin")
    config.benepar = chart.config
    config.save_pretrained(folder)
    return folder


def phrase_labels(tree):
    tags = {tree.parents[leaf] for leaf in tree.leaves()}
    return {tree.labels[node] for node in set(tree.parents[1:]) - tags}


def test_phrases_come_from_benepar_and_all_else_from_spacy(model):
    texts = [
        "The old dam (built in 1937) didn't hold.",
        "  Doubled  space,\ta 🙂, \u200b and 東京 ",
        "No",
        '"Go," I said.',
    ]
    for ours, spacy in zip(Parser(str(model)).parse(texts), Parser().parse(texts), strict=True):
        assert phrase_labels(ours) == {"ROOT", "ZP"}
        assert ours.words == spacy.words
        assert ours.to_nltk().pos() == spacy.to_nltk().pos()


@pytest.mark.parametrize("long", ["dam " * 600, "extraordinarily " * 40], ids=["words", "subwords"])
def test_a_sentence_that_is_too_long_is_projected_with_a_notice(model, long, caplog):
    short, fallen_back = Parser(str(model), cache=False).parse(["The dam held.", long])
    assert "ZP" in short.labels
    assert fallen_back == Parser().parse([long])[0]
    assert "too long for benepar" in caplog.text


def test_benepar_is_told_where_the_spaces_are():
    [tree] = Parser().parse(["It didn't, I said."])
    assert benepar_backend._sentence(tree).space_after == [True, False, False, True, True, False, False]


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "benepar_model.bin").write_bytes(b"not weights")
    with pytest.raises(MascError, match="cannot be loaded"):
        Parser(str(tmp_path)).parse(["The dam held."])


def test_the_command_line_takes_the_folder(model, cli):
    done = cli("parse", "-s", "The dam held.", "--parser", model, "--format", "ptb", "--no-cache")
    assert (done.stdout[:9], done.stderr) == ("(ROOT (ZP", "")
