"""Write a test's actual outputs into its clause, changing as few characters as will do."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from masc_dsl.rules.model import RuleTest
from masc_dsl.rules.syntax.clauses import grammar
from masc_dsl.rules.syntax.layout import Passage

_NO_OUTPUT = {"->": "unchanged", "finds": "nothing"}


class _Slot(NamedTuple):
    """Where one expected output stands: its text, and from where to cut if it must go."""

    lead: int
    start: int
    end: int


def restate(passage: Passage, test: RuleTest, actual: Sequence[str], bare: bool) -> str:
    """The clause with `actual` as its expected outputs, which are trees if `bare`. Those that were right stay."""
    slots, text = _slots(passage.text, test.relation), passage.text
    written = [output if bare else _quote(output) for output in actual if output not in test.expected]
    stale = [slot for slot, old in zip_longest(slots, test.expected) if old not in actual]
    if not actual:
        written = [_NO_OUTPUT[test.relation]]
    joint = " "
    if test.relation == "->":
        joint = f"\n{' ' * (passage.place.column + 8)}-> "
    added = "".join(joint + output for output in written[len(stale) :])
    text = text[: slots[-1].end] + added + text[slots[-1].end :]
    for slot, output in reversed(list(zip_longest(stale, written[: len(stale)]))):
        if output is None and test.relation == "->" and "#" in text[slot.lead : slot.start]:
            text = text[: text.rindex("->", 0, slot.start)] + text[slot.end :]
        else:
            text = text[: slot.start if output else slot.lead] + (output or "") + text[slot.end :]
    return text


def _slots(text: str, relation: str) -> list[_Slot]:
    slots: list[_Slot] = []
    under, depth, lead, start, end = "", 0, 0, 0, 0
    for token in grammar().parse_interactive(text, start="clause").iter_parse():
        before, end = end, token.end_pos or 0
        if not depth and token in ("->", "never", "==", "!=", "finds"):
            under, lead = str(token), before if token == "->" else end
            continue
        if not depth:
            start = token.start_pos or 0
        depth += (token.type == "OPEN") - (token.type == "RPAR")
        if not depth and under == relation:
            slots.append(_Slot(lead, start, end))
            lead = end
    return slots


def _quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
