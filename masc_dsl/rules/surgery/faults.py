"""What stops a surgery rule, on either kind of tree."""

import textwrap
from collections.abc import Callable

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Place, RuleError
from masc_dsl.rules.surgery.operands import SurgeryRule
from masc_dsl.trees.tree import Tree

SPARE_STEPS = 200
STEPS_PER_NODE = 4

FaultHandler = Callable[[int, RuleError], object]  # gets the number of the tree that is left as it was


class SurgeryError(Exception):
    """An operation cannot be carried out on this tree."""


def impossible(rule: SurgeryRule, place: Place, tree: Tree, reason: SurgeryError) -> RuleError:
    sentence = textwrap.shorten(tree.text, 60, placeholder="...")
    return RuleError([report("impossible-operation", place, name=rule.name, sentence=sentence, reason=reason)])


def check_ending(rule: SurgeryRule, steps: int, nodes: int) -> None:
    """Stop a rule that has changed one tree too often for its size."""
    if steps > SPARE_STEPS + STEPS_PER_NODE * nodes:
        raise RuleError([report("endless-rewrite", rule.place, name=rule.name, steps=steps)])


def is_time_to_send_one_ahead(rounds: int) -> bool:
    """Now and then one tree is finished alone, so that an endless rule is found out without running on them all."""
    return rounds >= 4 and rounds.bit_count() == 1
