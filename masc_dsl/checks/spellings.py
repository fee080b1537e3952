"""Text that parses, but is taken for a plain word where its author meant something else."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Diagnostic
from masc_dsl.patterns import form
from masc_dsl.rules.model import RuleTest
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.statements import Definition, PairTable, RuleText, WordList

_CURLY_WORD = re.compile(r"[“‘„«]\w")
_SEPARATOR = re.compile(r"(?<=\w)[,;|]$|(?<=[^\W\d]{2})[,;|](?=[^\W\d]{2})|^[\[({](?=\w.*[^\])}]$)")
_QUOTED = re.compile(r"""["“”].*\w.*["“”]|['‘’]\w.*['‘’]|[“‘]\w+""")
_WILDCARD = re.compile(r"(?P<stem>[^\W_]+)(?:\.?\*|\.\+)")
_SECOND_ATTRIBUTE = re.compile(r"[^,&]+[,&][A-Za-z]+!?:.")


def odd_entries(definition: Definition) -> Iterator[Diagnostic]:
    """Of a list or a table, the first of each kind; of a rule, those in its tests."""
    if isinstance(definition, WordList | PairTable):
        words = definition.words if isinstance(definition, WordList) else [w for pair in definition.pairs for w in pair]
        bare = [word for word in words if word.place.length == len(word.text) and not word.text.isalpha()]
        for word in [word for word in bare if _CURLY_WORD.match(word.text)][:1]:
            yield report("curly-quote", word.place, quote=word.text[0])
        for word, sign in [(word, found[0]) for word in bare if (found := _SEPARATOR.search(word.text))][:1]:
            yield report("list-separator", word.place, word=word.text, sign=sign)
        if [word.text for word in bare] == ["="]:
            advice = "remove it; or if a new definition starts here, put `words` before it, at the margin"
            yield report("odd-word", bare[0].place, word="=", advice=advice)
    elif isinstance(definition, RuleText):
        for test in definition.parts(RuleTest):
            if test.relation == "->" and test.expected == ("unchanged",) and "unchanged" not in test.given:
                yield report("odd-word", test.place, word='"unchanged"', advice="write `unchanged` without quotes")


def odd_literals(embedded: Embedded, idle: Collection[str], defined: Collection[str]) -> Iterator[Diagnostic]:
    """`defined` holds the names of the lists and patterns, and `idle` those that would be there for nothing."""
    on_phrases, text = embedded.pattern.on == "tree", embedded.passage.text
    for test in (test for test in embedded.pattern.every(form.Test) if test.attribute != "was"):
        for value in (value for value in test.values if isinstance(value, form.Literal)):
            word, is_label = value.text, test.attribute in ("label", "category")
            if word in idle or (word[1:] in defined and word[0] in "$@#&"):
                name = word if word in idle else word[1:]
                yield report("odd-word", embedded.place(value), word=word, name=name, advice=f"write `%{name}`")
            elif word.isalnum():
                end = sum(value.span)
                if is_label and text.startswith(".*", end):
                    yield report("odd-word", embedded.place(value), word=f"{word}.*", advice=f"write `/^{word}/`")
                elif is_label and re.match(r"\s+\{", text[end:]):
                    yield report("loose-brace", embedded.passage.locate(end), label=word)
            elif _QUOTED.fullmatch(word):
                yield report("quoted-word", embedded.place(value), word=word)
            elif found := _WILDCARD.fullmatch(word):
                regex = f"/^{found['stem']}/" if on_phrases and is_label else f"/{found['stem']}.*/"
                yield report("odd-word", embedded.place(value), word=word, advice=f"write `{regex}`")
            elif re.match(r"[:=]%?\w", word) and not is_label:
                yield report("odd-word", embedded.place(value), word=word, advice=f"remove the extra `{word[0]}`")
            elif not is_label and _SECOND_ATTRIBUTE.match(word):
                yield report("odd-word", embedded.place(value), word=word, advice="put `;` between two attributes")


def bare_lists(
    embedded: Embedded, lists: Mapping[str, frozenset[str]], is_common: Callable[[str], bool]
) -> Iterator[Diagnostic]:
    """The name of a word list, tested as if it were the word. A common word, such as `month`, may well be meant."""
    for test in embedded.pattern.every(form.Test):
        match test:
            case form.Test("word" | "lemma" | "label", (form.Literal(name) as value,)):
                if name in lists and name not in lists[name] and not is_common(name):
                    advice = f"write `%{name}` for the list, or `/^{name}$/` for the word itself"
                    yield report("odd-word", embedded.place(value), word=name, name=name, advice=advice)
