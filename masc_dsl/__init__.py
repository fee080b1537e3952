"""The .trim language: trees, syntax, static checks, matching and editing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from masc_dsl.errors import InputError as InputError
    from masc_dsl.errors import MascError as MascError
    from masc_dsl.errors import RuleError as RuleError
    from masc_dsl.matching.search import compile_pattern as compile_pattern
    from masc_dsl.trees.forest import Forest as Forest
    from masc_dsl.trees.tree import Tree as Tree
    from masc_dsl.trees.treebank import read_treebank as read_treebank
    from masc_dsl.trees.treebank import stream_treebank as stream_treebank

# Each is imported when first used, so that a command pays only for what it needs.
_EXPORTS = {
    "Forest": "trees.forest",
    "InputError": "errors",
    "MascError": "errors",
    "RuleError": "errors",
    "Tree": "trees.tree",
    "compile_pattern": "matching.search",
    "read_treebank": "trees.treebank",
    "stream_treebank": "trees.treebank",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_EXPORTS[name]}"), name)
