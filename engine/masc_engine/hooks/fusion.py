"""What fusion reads in `fusion.trim`, and in a user's file that replaces parts of it. It reads no bound name."""

from masc_engine.hooks.hook import Hook


class WordClass(Hook):
    """Named patterns. Each finds the words of one class in every sentence of a theme."""

    PRONOUN_SUBJECT = "pronoun-subject", "A pronoun as subject. A sentence that names its subject is the better basis."

    DENIED = "denied", "What the sentence says did not happen. It clashes with the same word undenied."
    HEDGED = "hedged", "What is only possible, claimed or wanted. It does not confirm a plain statement."
    QUALIFIED = "qualified", "A noun or number under “former” or “up to”. It does not confirm the bare word."
    DONE = "done", "A verb for what has happened. It clashes with the same verb pending."
    PENDING = "pending", "A verb for what has yet to happen. From an older report, it gets that report's date."

    PARTICIPANT = "participant", "A subject or object. Different ones in the same role mean different events."
    OWNER = "owner", "A possessor, which is not the same as what it possesses."
    PROPER_NAME = "proper-name", "A word of a name. It keeps its capital, and may corefer with a description."
    IDENTIFYING = "identifying", "A word that picks a thing out. Different ones in the same role mean different things."
    TIME_WORD = "time-word", "A word of a date or time. Different ones in the same role mean different events."
    AMOUNT = "amount", "A number that counts something. Different ones are reported as a difference."
    SINGLE = "single", "An article that counts one."
    SEVERAL = "several", "A number that clashes with such an article before the same noun."

    SPARE = "spare", "A word that a summary leaves out, however many sources have it."
    NARROWING = "narrowing", "The head of a phrase that is pruned only where another source does without it."
    GRAFT = "graft", "The head of a phrase that may be carried over to the same word in another sentence."
    DESCRIPTION = "description", "A word that says who a name is. It is kept where the name is shared."
    COMPLEMENT = "complement", "A dependent that a graft must follow."

    KNOWN_SUBJECT = "known-subject", "A definite subject. Two sentences that open with the same one may be joined."
    PERSONAL = "personal", "A subject that takes “who” when two sentences are joined."
    IMPERSONAL = "impersonal", "A subject that takes “which” when two sentences are joined."


class FusionPattern(Hook):
    """Other named patterns."""

    SENTENCE = "sentence", "A pruned sentence is dropped unless this matches when it is parsed again."
