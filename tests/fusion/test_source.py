from masc_engine import Fusing, Sentence
from masc_engine.fusion.classifier import Classifier
from masc_engine.fusion.source import FusionSource
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.runtime.batch import Batch


def test_a_batch_gives_candidates_that_know_their_fusion():
    texts = [
        "Angry students occupied the university library on Monday.",
        "The university library was occupied by angry students.",
        "Rain is expected along the coast.",
    ]
    sentences, fusing = [Sentence.alone(text, f"s{at}") for at, text in enumerate(texts)], Fusing.load()
    batch = Batch(fusing.rules.rule_set, fusing.parser.parse(texts), fusing.parser, sentences)
    [first, *_], *_ = FusionSource(ThemeFinder(Classifier.read(), fusing)).candidates(batch)
    assert "occupied" in first.text
    assert set(first.fusion.sentences) == set(sentences[:2])
