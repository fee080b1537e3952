"""Names that were meant for the engine to read, and that it would pass over in silence because of a slip."""

import re
from collections import Counter
from collections.abc import Iterator

from masc_dsl.checks.vocabulary import ParserVocabulary
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import one_slip_apart
from masc_dsl.errors import Diagnostic, Identifier
from masc_dsl.rules.syntax.embedded import written_bindings
from masc_dsl.rules.syntax.statements import PatternText, RuleFile, RuleText

_SHORTEST = 3  # shorter names are a letter away from too much


def misspelt_hooks(file: RuleFile, vocabulary: ParserVocabulary) -> Iterator[Diagnostic]:
    """A name that nothing in the file uses can only be meant for the engine."""
    defined = [each.name for each in file.definitions if each.kind in ("pattern", "words", "pairs")]
    patterns = [each for each in file.definitions if isinstance(each, RuleText) and each.kind == "pattern"]
    bound = [name for each in patterns for text in each.parts(PatternText) for name in written_bindings(text.passage)]
    uses = Counter(re.findall(r"\w+(?:-\w+)*", file.text))
    for names, hooks in (defined, vocabulary.defined_hooks), (bound, vocabulary.bound_hooks):
        for name in names:
            if uses[name.text] == 1 and (meant := _meant(name, hooks, vocabulary)):
                yield report("misspelt-hook", name.place, name=name.text, meant=meant)


def _meant(name: Identifier, hooks: frozenset[str], vocabulary: ParserVocabulary) -> str | None:
    """Another English word is taken as meant, unless it only adds an ending to a hook, or a capital."""
    if name.text in hooks or len(name.text) < _SHORTEST:
        return None
    plain = name.text.lower().replace("_", "-")
    if respelt := hooks & {plain, plain.removesuffix("s")}:
        return min(respelt)
    near = sorted(hook for hook in hooks if one_slip_apart(plain, hook))
    return near[0] if near and not re.search(r"\d$", plain) and not vocabulary.is_english(plain) else None
