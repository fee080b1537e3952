"""What fusion reads in `fusion.trim` and the files that it uses, or in a user's file. It reads no bound name."""

from masc_engine.hooks.hook import Hook


class WordClass(Hook):
    """Named patterns. Each finds the words of one class in every sentence of a theme."""

    PRONOUN_SUBJECT = "pronoun-subject", "A pronoun as subject. A sentence that names its subject is the better basis."

    DENIED = "denied", "What the sentence says did not happen. It neither gives nor takes a graft."
    HEDGED = "hedged", "What is only possible, claimed or wanted. It gives grafts only to what is hedged too."
    QUALIFIED = "qualified", "A noun or number under “former” or “up to”. It does not confirm the bare word."
    DONE = "done", "A verb for what has happened."
    PENDING = "pending", "A verb for what has yet to happen."

    PARTICIPANT = "participant", "A subject or object, which may be named in one sentence and described in another."
    ARGUMENT = "argument", "A dependent that a verb needs. Verbs with different ones tell of different events."
    OWNER = "owner", "A possessor, which is not the same as what it possesses."
    PROPER_NAME = "proper-name", "A word of a name. It may corefer with a description."
    IDENTIFYING = "identifying", "A word that picks a thing out."
    TIME_WORD = "time-word", "A word of a date or time."
    DAY_NAME = "day-name", "A day that is not given by its date. It is never reported as differing from a date."
    AMOUNT = "amount", "A number that counts something."
    APPROXIMATOR = "approximator", "A word such as “about”. The number after it agrees with any that is near."
    COUNTING = "counting", "A number or article that is quoted with the noun after it."
    SINGLE = "single", "An article that counts one."
    SEVERAL = "several", "A number that clashes with such an article before the same noun."
    CONJUNCT = "conjunct", "A later member of a list. A number in a list may be part of another sentence's total."
    PREPOSITION = "preposition", "Where two sentences differ in one of these alone, it is not shared."
    SUBORDINATOR = "subordinator", "A word that joins two clauses. It is not shared if they have changed places."

    SPARE = "spare", "A word that a summary leaves out, however many sources have it."
    LINKING = "linking", "A word that ties a sentence to the one before it. A union leaves it out."
    NARROWING = "narrowing", "The head of a phrase that is pruned only where another source does without it."
    DESCRIPTION = "description", "A word that says who a name is. It is kept, or grafted, where the name is shared."

    DEFINITE = "definite", "A name or definite noun. It takes grafts from the same words in any role."
    PORTABLE = "portable", "The head of a phrase that suits any wording of its host, and not only the same word."
    DATE_PHRASE = "date-phrase", "The head of a phrase that says when. A host takes one."
    RELATIVE_TIME = "relative-time", "A word such as “yesterday”. It is grafted only between reports of one day."
    CAPITALISED = "capitalised-word", "A word that keeps its capital when it no longer opens a sentence."
    SOURCE = "source", "Someone to whom a claim is attributed. A graft from that claim must keep the attribution."
    PARENTHETICAL = "parenthetical", "A verb of saying that stands inside the claim that it reports."


class FusionPattern(Hook):
    """Other named patterns."""

    SENTENCE = "sentence", "A pruned sentence is dropped unless this matches when it is parsed again."
    VERB_OR_SUBJECT = "verb-or-subject", "It is dropped, too, if this then finds other words of it than before."


class FusionRole(Hook):
    """Bound names."""

    UNSHARED = "unshared", "A trim that binds it is used only where another document does without what it cuts."
    BESIDE = "beside", "A trim that binds it is used only in a given group, and only if the top of its cut is unshared."


class FusionTable(Hook):
    """Tables of pairs."""

    NUMBER_WORD = "number-word", "Numbers in words, with their values. Two numbers of one value do not clash."
    UNIT_SIZE = "unit-size", "Units, with their sizes. Two measures that come to about the same do not clash."
