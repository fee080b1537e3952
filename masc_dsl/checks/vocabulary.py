"""Labels and attribute values that no parser gives. The caller says which ones exist."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from masc_dsl.checks.constraints import CHILD, DOWNWARD, SISTER, UPWARD, relations_of, spelled_labels
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest, one_slip_apart, suggestion
from masc_dsl.errors import Diagnostic, Place
from masc_dsl.patterns import form
from masc_dsl.patterns.attributes import ATTRIBUTES, FEATURES
from masc_dsl.patterns.open_keys import open_key
from masc_dsl.patterns.regexes import MAX_SECONDS, compile_java, spelled_out
from masc_dsl.phrasing import either
from masc_dsl.rules.model import RuleSet
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.statements import LabelList
from masc_dsl.trees.spelling import basic_category

_SCHEME_NAMES = {"spacy": "spaCy", "ud": "Universal Dependencies"}
_KINDS = ("dep", "tag", "cpos", "phrase", "ent")
_DECLARED_AS = {"upos": "cpos", "pos": "tag", "ner": "ent"}
_ALSO_WORDS = frozenset(("ROOT", "TOP", "S", "X", "CODE", "EDITED", "EMBED", "META"))
_CAPITALS = re.compile(r"[A-Z]{2,}\$?(?:-[A-Z0-9]+)*")


@dataclass(frozen=True)
class ParserVocabulary:
    phrases: frozenset[str]
    attributes: Mapping[str, frozenset[str]]  # tag, cpos, ent and some morphological features
    dependencies: Mapping[str, frozenset[str]]  # for each scheme
    counterparts: Mapping[str, Mapping[str, str]]  # for each scheme, its labels for each of the other's
    always: Callable[[], RuleSet]  # the shipped guards and repairs, whose patterns `was:` may name in any file
    is_english: Callable[[str], bool]
    is_common: Callable[[str], bool]
    defined_hooks: frozenset[str] = frozenset()  # the patterns, lists and tables that the engine reads by name
    bound_hooks: frozenset[str] = frozenset()  # and the bound names
    own_scheme: bool = False  # whether the dependency labels are declared by the rules

    def with_declared(self, declared: Iterable[LabelList]) -> "ParserVocabulary":
        """What a file declares takes the place of the English parser's labels of that kind."""
        own: dict[str, frozenset[str]] = {}
        for each in declared:
            key = _DECLARED_AS.get(each.kind.text, each.kind.text)
            own[key] = own.get(key, frozenset()).union(each.labels)
        phrases, dependencies = own.pop("phrase", self.phrases), own.pop("dep", None)
        vocabulary = replace(self, phrases=phrases, attributes={**self.attributes, **own})
        if dependencies is None:
            return vocabulary
        return replace(
            vocabulary,
            dependencies=dict.fromkeys(self.dependencies, dependencies),
            counterparts={scheme: {} for scheme in self.counterparts},
            own_scheme=True,
        )

    @cached_property
    def labels(self) -> frozenset[str]:
        return self.phrases | self.attributes["tag"]

    def guards(self) -> list[str]:
        return [guard.name for guard in self.always().of_kind("guard")]

    def values_of(self, attribute: str) -> frozenset[str]:
        """Empty for an attribute that may have any value."""
        key = attribute if attribute in FEATURES or attribute not in ATTRIBUTES else ATTRIBUTES[attribute].need
        return self.attributes.get(key, frozenset())


def unknown_kinds(declared: Iterable[LabelList]) -> Iterator[Diagnostic]:
    """A name with a capital is taken for a feature, such as `Case`."""
    for kind in (each.kind for each in declared):
        if kind.text not in (*_KINDS, *_DECLARED_AS) and not kind.text[0].isupper():
            advice = suggestion(kind.text, _KINDS)
            yield report("unknown-name", kind.place, noun="kind of label", name=kind.text, advice=advice)


def unknown_values(embedded: Embedded, vocabulary: ParserVocabulary, scheme: str) -> Iterator[Diagnostic]:
    for test in embedded.pattern.every(form.Test):
        if test.attribute == "MISC":
            continue
        if (key := open_key(test)) and key not in vocabulary.attributes:
            advice = suggestion(key, {*ATTRIBUTES, *vocabulary.attributes}) or "check its spelling"
            yield report("unknown-feature", embedded.place(test), feature=key, advice=advice)
        attribute = test.feature.text if isinstance(test.feature, form.Literal) else test.attribute
        known = vocabulary.dependencies[scheme] if attribute == "dep" else vocabulary.values_of(attribute)
        for value in test.values if known else ():
            for text in _unknown_texts(value, known, whole=True):
                if attribute == "dep":
                    yield from unknown_dependency(text, embedded.place(value), vocabulary, scheme)
                elif text not in ("", "_"):
                    yield unknown_value(attribute, text, embedded.place(value), vocabulary)


def _unknown_texts(value: form.Value, known: Collection[str], whole: bool) -> list[str]:
    """What a value spells that is not known; or the regex itself, if nothing that is known fits it."""
    if isinstance(value, form.Literal):
        return [] if value.text in known else [value.text]
    if not isinstance(value, form.Regex):
        return []
    if (spelled := spelled_out(value.source, whole)) is not None:
        return [text for text in spelled if text not in known]
    if spelled := spelled_out(value.source, whole=True):  # each may be any part of a label
        return [text for text in spelled if not any(text in label for label in known)]
    branches = [value.source] if re.search(r"[(\[\\]", value.source) else value.source.split("|")
    return [branch for branch in branches if not _fitting(branch, ("", *known), whole)]


def _fitting(source: str, texts: Iterable[str], whole: bool) -> list[str]:
    try:
        compiled = compile_java(source)
        return [text for text in texts if (compiled.fullmatch if whole else compiled.search)(text, timeout=MAX_SECONDS)]
    except (regex.error, TimeoutError):
        return list(texts)


def unknown_dependency(label: str, place: Place, vocabulary: ParserVocabulary, scheme: str) -> Iterator[Diagnostic]:
    known, other = vocabulary.dependencies[scheme], "ud" if scheme == "spacy" else "spacy"
    base = label.partition(":")[0]
    if scheme == "ud" and base in known and not closest(label, known - {base}, 0.85):
        return  # each treebank has subtypes of its own
    counterparts = vocabulary.counterparts[scheme]
    foreign = _fitting(label, sorted(vocabulary.dependencies[other]), whole=True)
    if scheme == "spacy" and not foreign and f"{base}:" in counterparts and not closest(label, counterparts, 0.85):
        foreign = [f"{base}:"]  # an enhanced label, such as nmod:of
    if foreign:
        instead = either(dict.fromkeys(" ".join(counterparts.get(each, "dep") for each in foreign).split()))
        yield report("foreign-label", place, label=label, scheme=_SCHEME_NAMES[other], instead=instead, other=other)
    else:
        akin = [label] if label in counterparts else closest(label, counterparts, 0.85) if ":" in label else []
        advice = (
            f"write {either(counterparts[akin[0]].split())}"
            if akin
            else suggestion(label, known, "write one such as `nsubj` or `amod`")
        )
        owner = "the declared scheme" if vocabulary.own_scheme else _SCHEME_NAMES[scheme]
        yield report("unknown-dependency", place, label=label, scheme=owner, advice=advice)


def unknown_value(attribute: str, value: str, place: Place, vocabulary: ParserVocabulary) -> Diagnostic:
    known = vocabulary.values_of(attribute)
    advice = suggestion(value, known) or "write a Penn Treebank tag such as `NN` or `VBD`"
    for home in (key for key, values in vocabulary.attributes.items() if value in values):
        advice = f"write `{home}:{value}`" + (f" or `upos:{value}`" if home == "cpos" else "")
    return report("unknown-value", place, attribute=attribute, value=value, advice=advice)


def unknown_labels(
    embedded: Embedded, vocabulary: ParserVocabulary, own: set[str], strict: bool
) -> Iterator[Diagnostic]:
    """A bare label may be a word, so it is judged by where it stands. Unless `strict`, only near misses count."""
    nodes = embedded.pattern.every(form.Node)
    inner, leaves = _positions(nodes, vocabulary)
    known = vocabulary.labels | own
    for node in (node for node in nodes if id(node) not in leaves):
        tests = [t for t in node.description if isinstance(t, form.Test) and t.attribute in ("label", "category")]
        for test, value in [(each, value) for each in tests for value in each.values]:
            is_inner = id(node) in inner or test.attribute == "category"
            for text in _unknown_texts(value, known, whole=False):
                text = text.strip("^$") if isinstance(value, form.Regex) else text
                spelt_as_label = _CAPITALS.fullmatch(text)
                certain = is_inner and strict and (spelt_as_label or isinstance(value, form.Literal))
                category = basic_category(text)
                miscased = text.upper() in (known if is_inner else vocabulary.phrases - _ALSO_WORDS)
                if text.replace("-", "") in known and "-" in text.strip("-"):
                    category = text  # S-BAR
                if category not in known and (certain or miscased or (spelt_as_label and _is_near(category, known))):
                    yield report("unknown-label", embedded.place(value), label=text, advice=_advice(text, vocabulary))


def _is_near(text: str, labels: Collection[str]) -> bool:
    """Near enough that a word in capitals, such as `CNN`, is unlikely to be meant."""
    alike = [label for label in labels if label[0] == text[0]]
    return bool(closest(text, alike, 0.75)) or any(
        one_slip_apart(text, each) and each[:2] == text[:2] for each in alike
    )


def _advice(label: str, vocabulary: ParserVocabulary) -> str:
    if label in ("*", "_", "___"):
        return "any node is written `__`"
    if not any(map(str.isalnum, label)):
        return "a mark is written without quotes, as a regex such as `/^,$/`"
    near = closest(label if label.replace("-", "") in vocabulary.labels else basic_category(label), vocabulary.labels)
    advice = [f"did you mean {either(near)}?"] if near and (label.upper() in near or not label.islower()) else []
    if label in vocabulary.attributes["cpos"]:
        advice.insert(0, f"a universal tag is written `__{{cpos:{label}}}`")
    elif sum(other.startswith(label) for other in vocabulary.labels) > 1:
        advice.insert(0, f"all that start so are `/^{label}/`")
    elif not advice:
        advice.append("a word stands below its tag, as in `CC < and`" + (f", or write {either(near)}" if near else ""))
    return "; or ".join(advice)


def _positions(nodes: list[form.Node], vocabulary: ParserVocabulary) -> tuple[set[int], set[int]]:
    """The ids of the nodes that cannot be words, and of those that must be."""
    inner: set[int] = set()
    leaves: set[int] = set()
    for node in nodes:
        labels = spelled_labels(node)
        for relation in relations_of(node):
            target = relation.target
            if relation.symbol in DOWNWARD | SISTER and (labels or target.description):
                inner.add(id(node))
            if relation.symbol in UPWARD | SISTER or (relation.symbol in CHILD and _among(labels, vocabulary.phrases)):
                inner.add(id(target))
            if relation.symbol in DOWNWARD and _among(labels, vocabulary.attributes["tag"]):
                leaves.add(id(target))
            if relation.symbol in UPWARD and _among(spelled_labels(target), vocabulary.attributes["tag"]):
                leaves.add(id(node))
    return inner, leaves - inner


def _among(labels: frozenset[str], known: frozenset[str]) -> bool:
    return bool(labels) and labels <= known
