"""Lemmas, universal tags and features, as a pipeline's attribute ruler and lemmatizer give them.

Run as components, the two try every rule on every token, which adds a quarter to the time of `compress`. What they
say depends on little more than a word, its tag and its label, so here it is worked out once for each such form:

    ("held", "VBD", "ROOT")  ->  ("hold", "VERB", "Tense=Past|VerbForm=Fin")

A few rules look at several tokens, and those are tried wherever their first token fits. A test compares the result
with spaCy's own.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.tokens import Doc

COMPONENTS = ("attribute_ruler", "lemmatizer")
REMEMBERED = 16_384

Form = tuple[str, str, str]  # a token's text, tag and dependency label
Analysis = tuple[str, str, str]  # its lemma, universal tag and features


class _Rule(NamedTuple):
    """Where consecutive tokens pass the tests, the one at `target` takes the attributes."""

    tests: Sequence[Mapping[str, Any]]
    target: int
    attributes: Mapping[str, str]


class Morphology:
    def __init__(self, nlp: Language) -> None:
        ruler: Any = nlp.get_pipe("attribute_ruler")
        self._lemmatizer: Any = nlp.get_pipe("lemmatizer")
        index = cast(Any, self._lemmatizer).lookups.get_table("lemma_index")
        index.update({pos: frozenset(lemmas) for pos, lemmas in index.items()})  # it searches these lists for each word
        self._rules = [_Rule(tests, r["index"], r["attrs"]) for r in ruler.patterns for tests in r["patterns"]]
        self._vocab = nlp.vocab
        self._normalized = cache(nlp.vocab.morphology.normalize_features)
        self._for_role = lru_cache(REMEMBERED)(self._rules_for_role)
        self._alone = lru_cache(REMEMBERED)(self._analyse_alone)
        self._lemma = lru_cache(REMEMBERED)(self._lemmatize)

    def analyse(self, forms: Sequence[Form]) -> list[Analysis]:
        found = list(map(self._alone, forms))
        analyses = [analysis for analysis, _ in found]
        for start, (_, begun) in enumerate(found):
            for tests, target, attributes in begun:
                window = forms[start : start + len(tests)]
                if len(window) == len(tests) and all(map(_passes, tests, window)):
                    lemma, pos, morph = analyses[start + target]
                    analyses[start + target] = attributes.get("LEMMA", lemma), attributes.get("POS", pos), morph
        return analyses

    def _rules_for_role(self, tag: str, dep: str) -> dict[str | None, list[_Rule]]:
        """Those that may fit, in their order: by the word that some rule names, and under None for any other."""
        rules = [
            rule
            for rule in self._rules
            if "IS_SPACE" not in (test := rule.tests[0]) and _fits(test.get("TAG"), tag) and _fits(test.get("DEP"), dep)
        ]
        by_word: dict[str | None, list[_Rule]] = {None: []}
        for rule in rules:
            if isinstance(word := rule.tests[0].get("LOWER"), str):
                by_word.setdefault(word, list(by_word[None])).append(rule)
            else:
                for own in by_word.values():
                    own.append(rule)
        return by_word

    def _analyse_alone(self, form: Form) -> tuple[Analysis, list[_Rule]]:
        """What holds of a token whatever stands beside it, and the rules of several tokens that it may begin."""
        text, tag, dep = form
        attributes: dict[str, str] = {}
        begun = []
        lower = text.lower()
        by_word = self._for_role(tag, dep)
        for rule in by_word.get(lower, by_word[None]):
            if _fits(rule.tests[0].get("LOWER"), lower):
                if len(rule.tests) == 1:
                    attributes |= rule.attributes
                else:
                    begun.append(rule)
        pos, features = attributes.get("POS", "X"), attributes.get("MORPH", "_")
        morph = "" if features == "_" else self._normalized(features)
        return (attributes.get("LEMMA") or self._lemma(text, pos, morph), pos, morph), begun

    def _lemmatize(self, text: str, pos: str, morph: str) -> str:
        if pos == "PROPN":
            return text
        token = cast(Any, Doc(self._vocab, [text])[0])
        token.pos_ = pos
        token.set_morph(morph)
        self._lemmatizer.cache.clear()  # it has no bound
        return str(self._lemmatizer.lemmatize(token)[0])


def _passes(test: Mapping[str, Any], form: Form) -> bool:
    text, tag, dep = form
    return _fits(test.get("LOWER"), text.lower()) and _fits(test.get("TAG"), tag) and _fits(test.get("DEP"), dep)


def _fits(wanted: str | Mapping[str, Any] | None, value: str) -> bool:
    if wanted is None or isinstance(wanted, str):
        return wanted is None or wanted == value
    if "REGEX" in wanted:
        return bool(re.search(wanted["REGEX"], value))
    return value in wanted["IN"] if "IN" in wanted else value not in wanted["NOT_IN"]
