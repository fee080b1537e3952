"""What alignment reads in `alignment.trim`, and in a user's file that replaces parts of it."""

from masc_engine.hooks.hook import Hook


class AlignmentClass(Hook):
    """Named patterns. Each finds the words of one class in every sentence that is aligned."""

    FOLDED = "folded", "An article, auxiliary or the like, which is not aligned but goes with its head."
    FUNCTION_WORD = "function-word", "A word that is aligned, but does not count as shared content."
    SLIGHT = "slight", "A content word so common that sharing it shows nothing."
    PREDICATE = "predicate", "A verb from which alignment starts."
    PHRASE_HEAD = (
        "phrase-head",
        "The head of a noun phrase, for the classifier of themes, in the shipped file only.",
    )
    PARTICLE = "verb-particle", "A word that makes one meaning with its verb, and is looked up with it."


class AlignmentTable(Hook):
    """Tables of pairs."""

    OPPOSITE = "opposite", "Words that contradict each other, besides WordNet's antonyms."
    DISTINCT = "distinct", "Words that are no opposites, but that no `ContextTable` may pair."


class AlignmentList(Hook):
    """Word lists."""

    UPWARD = "upward", "Words for a rise. Each is the opposite of each in `downward`."
    DOWNWARD = "downward", "Words for a fall."
    DOER_ENDING = "doer-ending", "Endings of the words that are left out when `derived.tsv` is made."


class ContextTable(Hook):
    """Tables for `where a b in NAME`. Besides what each lists, it holds pairs that are found in the two sentences."""

    KINDRED = "kindred", "Words that can mean the same in WordNet, and that the encoder finds alike here."
    SIMILAR = "similar", "Words that the encoder finds much alike, where more than these two words differs."
    INTERCHANGEABLE = "interchangeable", "As `similar`, for words that the encoder finds almost the same."
    COREFERENT = "coreferent", "Words left over in the same role. The first is the name, which a fusion prefers."
