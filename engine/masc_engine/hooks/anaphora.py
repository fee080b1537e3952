"""What the summarizer reads in `references.trim`, and in a user's file that adds to it."""

from masc_engine.hooks.hook import Hook


class Role(Hook):
    """Bound names. The summarizer runs every named pattern that binds one, so a new pattern works at once."""

    FLAW = "flaw", "A candidate that keeps this word is passed over while others will do."
    BLEMISH = "blemish", "A candidate that keeps this word scores a little less."
    UNFIT = "unfit", "With `flaw`: such a candidate is the last resort, and never taken from a short text."
    ANTECEDENT = "antecedent", "Excuses the flaw or blemish, if the candidate keeps this word too."
    KNOWN = "known", "Excuses the flaw or blemish, if this word is what the whole cluster is about."
    ANAPHOR = "anaphor", "A noun that may point back. It is no fault in a first sentence, or after the same noun."
    ECHO = "echo", "With `anaphor`: it is a fault only if an earlier sentence of the document has the same noun."
    SPARE = (
        "spare",
        "This phrase is cut, unless a date or a name replaces it. If a guard forbids the cut, it is a flaw.",
    )

    PRONOUN = "pronoun", "This word becomes the name of the person who is the subject of the sentence before."
    POSSESSIVE = "possessive", "With `pronoun`: the name takes 's."
    SUBJECT = "subject", "The subject of a sentence, for which a pronoun in the next may stand."
    SOMEBODY = "somebody", "Any word for a person. A sentence with a second one gives a pronoun no name."
    BODY = "body", "A noun such as “agency”, which becomes the name of the one such body that its document names."
    ARTICLE = "article", "With `body`: its article, which goes."
    NAMED = "named", "The head of an organisation's name."
    KIND = "kind", "With `named`: the noun that says what kind of body it is."
    PART = "part", "With `named`: further words of the name."

    MENTION = "mention", "A proper name. A person's is given in full the first time, and in short later."
    MODIFIER = "modifier", "With `mention`: a forename or title before it."
    DESCRIPTION = "description", "With `mention` or `person`: an apposition that says who this is."
    TIGHT = "tight", "With `mention`: no apposition may follow it, as before 's."
    SPEAKING = "speaking", "With `mention`: it is the subject of a verb of saying, and so a person."
    PERSON = "person", "The last word of a person's name, where the document introduces them."
    FORENAME = "forename", "With `person`: an earlier word of the name."
    TITLE = "title", "With `person`: a title before the name."

    PREDICATE = "predicate", "A verb. Two candidates that share one are more likely to tell the same fact."
    ARGUMENT = "argument", "With `predicate`: its subject or object, which makes that likelier again."


class NameList(Hook):
    """Word lists."""

    OFFICE = "office", "Titles, which may stand before a surname without making it another person's."
    SURNAME_FIRST = "surname-first", "Surnames that stand first in a full name."
    SUFFIX = "suffix", "Endings such as “Jr.”, which are never a short name."
    PARTICLE = "particle-of-name", "Words such as “van”, which stay with the surname."
