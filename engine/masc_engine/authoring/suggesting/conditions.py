"""The conditions of which suggested patterns are made. Each is a test of a phrase, of its head, or of a dependent."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from masc_dsl.patterns.search import CompiledPattern, compile_pattern
from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree

LISTS = "lexicon"  # the shipped set whose word lists a suggested rule may use
_PLAIN_VALUE = re.compile(r"[A-Za-z]+")

Site = Literal["phrase", "head", "dependent", "side", "marks"]

# Tregex relations of a phrase to the marks around it, by what a rule's name says of them.
MARKS = {"after-comma": "$- /^,$/", "before-comma": "$+ /^,$/", "in-brackets": "[== PRN | > PRN]"}


class Condition(NamedTuple):
    site: Site
    attribute: str = ""  # lemma, tag, cpos or dep
    value: str = ""  # `%name` for a shipped list
    label: str = ""  # of a dependent
    negated: bool = False
    words: tuple[str, ...] = ()  # a list of the rule's own, in place of a value

    @property
    def cost(self) -> float:
        """In examples. Of two conditions that part the examples alike, the more general one is the cheaper."""
        if self.words:
            return 0.7 + (0.6 if self.site == "phrase" else 1.1) * len(self.words)  # a list of heads seldom generalises
        if self.attribute == "lemma":
            cost = 0.55 if self.value.startswith("%") else 0.7
        else:
            cost = {"marks": 0.3, "side": 0.4}.get(self.site, 0.6 if self.attribute == "tag" else 0.5)
        return cost + 0.05 * (self.site == "head") + 0.1 * (self.site == "dependent") + 0.15 * self.negated


class Describer:
    """Gives the conditions that hold of each word of a batch."""

    def __init__(self, forest: Forest) -> None:
        self._starts = forest.word_starts.tolist()
        self._marks = {name: _pattern(relation).query.heads(forest).tolist() for name, relation in MARKS.items()}

    def conditions(self, number: int, tree: Tree) -> list[list[Condition]]:
        """For each word of the forest's tree of this number."""
        words = tree.words
        own = [_tests(word.lemma.lower(), word.tag, word.pos) for word in words]
        found = [[Condition("phrase", *test) for test in tests] for tests in own]
        for at, word in enumerate(words):
            if word.head < 0 or word.dep == "punct":
                continue
            found[at] += (Condition("head", *test) for test in (*own[word.head], ("dep", words[word.head].dep)))
            found[at].append(Condition("side", value="before" if at < word.head else "after"))
            found[at] += (
                Condition("marks", value=name)
                for name, holds in self._marks.items()
                if holds[self._starts[number] + at]
            )
            found[word.head] += (Condition("dependent", *test, word.dep) for test in (("", ""), *own[at]))
        return found


@cache
def _pattern(relation: str) -> CompiledPattern:
    return compile_pattern(f"__ {relation}")


@cache
def _tests(lemma: str, tag: str, pos: str) -> tuple[tuple[str, str], ...]:
    values = (("lemma", lemma), ("tag", tag), ("cpos", pos))
    plain = (test for test in values if _PLAIN_VALUE.fullmatch(test[1]))
    return *plain, *(("lemma", f"%{name}") for name in _lists_with().get(lemma, ()))


@cache
def _lists_with() -> dict[str, list[str]]:
    lists = defaultdict(list)
    for name, words in sorted(_lists().items()):
        for word in words if " " not in name else ():  # the name of a `local` list has its file's after it
            lists[word].append(name)
    return dict(lists)


def list_size(condition: Condition) -> int:
    """Of the shipped list that it names; 0 if it names none."""
    return len(_lists().get(condition.value[1:], ())) if condition.value.startswith("%") else 0


@cache
def _lists() -> Mapping[str, frozenset[str]]:
    return load_rules(LISTS).words
