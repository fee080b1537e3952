"""What the summarizer reads in `references.trim`, and in a user's file that adds to it."""

from masc_engine.hooks.hook import Hook


class Role(Hook):
    """Bound names. The summarizer runs every named pattern that binds one, so a new pattern works at once."""

    FLAW = "flaw", "A candidate that keeps this word is passed over while others will do."
    BLEMISH = "blemish", "A candidate that keeps this word scores a little less."
    UNFIT = "unfit", "With `flaw`: such a candidate is the last resort, and never taken from a short text."
    MISLEADING = "misleading", "With `flaw`: such a candidate is never taken."
    UNLABELLED = "unlabelled", "It is no fault in a sentence that has a speaker, or a label such as “Correction:”."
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
    MASCULINE = "masculine", "A pronoun that stands for the same person as others of its kind."
    FEMININE = "feminine", "Likewise."
    SUBJECT = "subject", "The subject of a sentence, for which a pronoun in the next may stand."
    SOMEBODY = "somebody", "Any word for a person. A sentence with a second one gives a pronoun no name."
    BODY = "body", "A noun such as “agency”, which becomes the name of the one such body that its document names."
    ARTICLE = "article", "With `body`: its article, which goes."
    NAMED = "named", "The head of an organisation's name."
    KIND = "kind", "With `named`: the noun that says what kind of body it is."
    PART = "part", "With `named`: further words of the name."

    LOCALITY = "locality", "This phrase becomes the town of its document's dateline."
    LOCATIVE = "locative", "With `locality`: the town takes a preposition."
    CAPITAL = "capital", "With `locality`: only in a first sentence, and only if the town is a capital."

    REPORTED = "reported", "A claim that may stand alone, if another document states it in its own voice."
    CREDIT = "credit", "With `reported`: a phrase inside the claim that goes with the attribution."
    UNOWNED = "unowned", "The flaw or blemish is that a claim has lost its source, which such a document excuses."
    ACT = "act", "A verb. The other document must have the claim's, with the same `actor` and `undergoer`."
    ASSERTED = "asserted", "A verb that the other document states in its own voice."
    ACTOR = "actor", "With `act`: who does it."
    UNDERGOER = "undergoer", "With `act`: to whom or what it is done."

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


class Condition(Hook):
    """Bound names by which a pattern asks about the document. Its flaw or blemish counts only if all are true."""

    LATER = "not-first", "Asks that the sentence is not its document's first."
    IN_NEWS = "in-news", "Asks that the document has a date or a dateline."
    AFTER_SPEECH = "after-speech", "Asks that the sentence before, in the same paragraph, gives someone's words."
    IN_TURN = "in-turn", "Asks that the sentence has a speaker, in a transcript."
    UNPROMPTED = "unprompted", "Asks that the sentence is not given with the turn that it answers."
    CONTESTED = "contested", "Asks that the next sentence rebuts this one, and cannot be given with it."
    AMONG_REPORTS = "among-reports", "Asks that the cluster has reports, so that its summary is read as fact."
    AMONG_STORIES = "among-stories", "Asks that the documents' dates lie too far apart for them to tell one story."
    IN_COMMENT = "in-comment", "Asks that the document is a column, an editorial or a letter."
    UNCONFIRMED = "unconfirmed", "Asks that no other document states the same in its own voice."
    NAMESAKE = "namesake", "Asks that several people in the cluster bear this name."


class CueList(Hook):
    """Words and phrases, as they are written, that are looked for in sentences which are not parsed."""

    CONTRAST = "contrast-cue", "A sentence that opens with one rebuts the sentence before."
    INNER_CONTRAST = "inner-contrast-cue", "So does one that has one of these after a comma, and before a mark."
    DISSENT = "dissent-cue", "A turn that opens with one rebuts the turn before."
    DENIAL = "denial-cue", "So does a turn that opens with a short sentence which has one of these."
    ASSENT = "assent-cue", "A turn that opens with one is given with the turn before."
    DEICTIC = "deictic-cue", "A rebuttal with one is not given, as it would need editing."
    COMMENT_HEADING = "comment-heading", "A document that is headed so is comment."
    OWN_VIEW = "own-view-cue", "So is one that has one of these outside quotations."
    AUTHOR = "author-cue", "So is one in which these and `judging-cue` are frequent."
    JUDGING = "judging-cue", "Words of praise, blame or advice."
    ATTRIBUTING = "attributing-cue", "A sentence with one is not in its document's own voice."
    DOUBTING = "doubting-cue", "A sentence with one confirms nothing."
    POLARITY = "polarity-cue", "A sentence confirms a claim only if both have the same ones."


class WordTable(Hook):
    """Tables."""

    ADDED = "added-word", "What is written beside a name, for `possessive` and for `locative`."


class NameList(Hook):
    """Word lists."""

    OFFICE = "office", "Titles, which may stand before a surname without making it another person's."
    SURNAME_FIRST = "surname-first", "Surnames that stand first in a full name."
    SUFFIX = "suffix", "Endings such as “Jr.”, which are never a short name."
    CAPITAL = "capital-city", "Towns that “the capital” may mean."
    NO_TOWN = "no-town", "A dateline with one of these words names no town."
    PARTICLE = "particle-of-name", "Words such as “van”, which stay with the surname."
