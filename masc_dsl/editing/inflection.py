"""A word in another number, tense or form. The irregular words are in `rules/morphology.trim`."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache, lru_cache

from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Word


class Agreement(Enum):
    """What a subject asks of its verb. "You" asks for the plural."""

    FIRST_SINGULAR = auto()
    THIRD_SINGULAR = auto()
    PLURAL = auto()


FINITE_TAGS = frozenset(["VBD", "VBP", "VBZ"])
# For each feature that `set` can change: the tags that it turns into others.
_TAGS = {
    ("Number", "Sing"): {"NNS": "NN", "NNPS": "NNP"},
    ("Number", "Plur"): {"NN": "NNS", "NNP": "NNPS"},
    ("Tense", "Past"): dict.fromkeys(["VB", "VBZ", "VBP", "VBG", "VBN"], "VBD"),
    ("Tense", "Pres"): dict.fromkeys(["VB", "VBD", "VBG", "VBN"], "VBZ"),
    ("VerbForm", "Inf"): dict.fromkeys(["VBZ", "VBP", "VBD", "VBG", "VBN"], "VB"),
    ("VerbForm", "Ger"): dict.fromkeys(["VB", "VBZ", "VBP", "VBD", "VBN"], "VBG"),
    ("VerbForm", "Part"): dict.fromkeys(["VB", "VBZ", "VBP", "VBD", "VBG"], "VBN"),
}
_NUMBERS = {"Sing": Agreement.THIRD_SINGULAR, "Plur": Agreement.PLURAL}
_IRREGULAR = {"VBD": "past-tense", "VBN": "past-participle", "NNS": "plural"}
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
# The library gives "be" several forms for one tag, without saying which subject takes which.
_BE_PRESENT = {Agreement.FIRST_SINGULAR: "am", Agreement.THIRD_SINGULAR: "is", Agreement.PLURAL: "are"}
_BE_PAST = {Agreement.FIRST_SINGULAR: "was", Agreement.THIRD_SINGULAR: "was", Agreement.PLURAL: "were"}


@cache
def morphology() -> RuleSet:
    return load_rules("morphology")


@lru_cache(maxsize=256)
def partners(table: frozenset[tuple[str, str]]) -> Mapping[str, str]:
    """For the first word of each pair, the second; or, of several, the first in the alphabet, capitals first."""
    return dict(sorted(table, reverse=True))


def word_form(lemma: str, tag: str, subject: Agreement = Agreement.THIRD_SINGULAR) -> str:
    """The form that has this tag. A finite verb agrees with the subject, whichever present tag is given."""
    if tag in FINITE_TAGS and lemma == "be":
        return (_BE_PAST if tag == "VBD" else _BE_PRESENT)[subject]
    if tag in ("VBP", "VBZ"):
        tag = "VBZ" if subject is Agreement.THIRD_SINGULAR else "VB"
    if tag in _IRREGULAR and (irregular := partners(morphology().pairs[_IRREGULAR[tag]]).get(lemma)):
        return irregular
    if tag not in ("VBZ", "VBD", "VBN", "VBG", "NNS", "NNPS", *_DEGREES):
        return lemma
    if tag in ("NNS", "NNPS") and lemma[1:] != lemma[1:].lower():  # "MPs", "iPhones"
        return f"{lemma}s"
    from lemminflect import getInflection

    forms = getInflection(lemma, tag, inflect_oov=tag not in _DEGREES)
    if tag in _DEGREES and not forms:
        return f"{_DEGREES[tag]} {lemma}"
    return str(forms[0]) if forms else lemma


def phrase_form(phrase: str, tag: str, subject: Agreement) -> str:
    """A verb is inflected at its first word ("put up"), and a noun at its head ("police officer", "point of view")."""
    parts, head = re.split(r"([ -])", phrase), 0
    if tag.startswith("NN"):
        links = (at for at in range(2, len(parts), 2) if parts[at] in morphology().words["after-head"])
        head = next(links, len(parts) + 1) - 2
    elif "-" in phrase.split()[0]:  # "co-opt"
        head = 2 * phrase.split()[0].count("-")
    parts[head] = word_form(parts[head], tag, subject)
    return "".join(parts)


def agreeing(text: str, subject: Agreement) -> str:
    """A template's string, with the auxiliary that opens it made to agree."""
    first, space, rest = text.partition(" ")
    for table, tag in ("past-auxiliary", "VBD"), ("present-auxiliary", "VBZ"):
        if lemma := partners(morphology().pairs[table]).get(first):
            return word_form(lemma, tag, subject) + space + rest
    return text


def has_two_pasts(lemma: str, tag: str) -> bool:
    return tag in ("VBD", "VBN") and lemma in morphology().words["two-pasts"]


def with_features(word: Word, features: Iterable[tuple[str, str]], subject: Agreement) -> str:
    """The word as it is where it has those values already, or cannot take them."""
    tag, text = word.tag, word.text
    for feature, value in features:
        tag = _TAGS.get((feature, value), {}).get(tag, tag)
        if (tag, feature, value) == ("MD", "Tense", "Past"):
            return partners(morphology().pairs["past-modal"]).get(word.lemma, text)
        if feature == "Number" and tag in FINITE_TAGS and (value, subject) != ("Sing", Agreement.FIRST_SINGULAR):
            subject = _NUMBERS.get(value, subject)
        elif feature == "Case" and tag == "PRP":
            text = in_case(text, as_subject=value == "Nom")
    if is_clitic(word) and word.lemma.isalpha():
        return word_form(word.lemma, tag, subject)
    if tag != word.tag and has_two_pasts(word.lemma, tag):
        return text
    if not text.isalpha() or (tag == word.tag and tag not in FINITE_TAGS):
        return text
    if tag == word.tag and word.lemma != "be" and (tag == "VBD" or subject is agreement_shown(word)):
        return text
    return word_form(word.lemma or text, tag, subject)


def is_clitic(word: Word) -> bool:
    """A verb such as "'ve", which is written out when its subject or its form changes."""
    return word.text.startswith("'") and word.tag in FINITE_TAGS


def agreement_shown(verb: Word) -> Agreement | None:
    """What a verb's own form says of its subject. That is surer than the subject's tag."""
    if verb.tag == "VBZ" or verb.text.lower() == _BE_PAST[Agreement.THIRD_SINGULAR]:
        return Agreement.THIRD_SINGULAR
    if verb.text.lower() == _BE_PRESENT[Agreement.FIRST_SINGULAR]:
        return Agreement.FIRST_SINGULAR
    return Agreement.PLURAL if verb.tag == "VBP" or verb.text.lower() == _BE_PAST[Agreement.PLURAL] else None


def in_case(pronoun: str, as_subject: bool) -> str:
    """A word that has no other case comes back as it is."""
    for subject, other in morphology().pairs["object-case"]:
        if pronoun.lower() == (other if as_subject else subject):
            form = subject if as_subject else other
            return form.capitalize() if form in morphology().words["capitalised"] else form
    return pronoun
