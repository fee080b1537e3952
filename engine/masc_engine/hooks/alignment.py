"""What alignment reads in `alignment.trim`, and in a user's file that replaces parts of it."""

from masc_engine.hooks.hook import Hook


class AlignmentClass(Hook):
    """Named patterns. Each finds the words of one class in every sentence that is aligned."""

    FOLDED = "folded", "An article, auxiliary or the like, which is not aligned but goes with its head."
    FUNCTION_WORD = "function-word", "A word that is aligned, but does not count as shared content."
    SLIGHT = "slight", "A content word so common that sharing it shows nothing."
    PREDICATE = "predicate", "A verb from which alignment starts."


class AlignmentTable(Hook):
    """Tables of pairs."""

    OPPOSITE = "opposite", "Words that contradict each other, besides WordNet's antonyms."
