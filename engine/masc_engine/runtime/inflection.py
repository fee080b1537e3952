"""A word in another number, tense or form."""

from masc_dsl.trees.tree import Word

# For each feature that `set` can change: the tags that it turns into others.
_TAGS = {
    ("Number", "Sing"): {"VBP": "VBZ", "VBD": "VBD", "NNS": "NN", "NNPS": "NNP"},
    ("Number", "Plur"): {"VBZ": "VBP", "VBD": "VBD", "NN": "NNS", "NNP": "NNPS"},
    ("Tense", "Past"): {"VBZ": "VBD", "VBP": "VBD", "VBN": "VBD"},
    ("Tense", "Pres"): {"VBD": "VBZ", "VBN": "VBZ"},
    ("VerbForm", "Inf"): dict.fromkeys(["VBZ", "VBP", "VBD", "VBG", "VBN"], "VB"),
    ("VerbForm", "Ger"): dict.fromkeys(["VB", "VBZ", "VBP", "VBD", "VBN"], "VBG"),
    ("VerbForm", "Part"): dict.fromkeys(["VB", "VBZ", "VBP", "VBD", "VBG"], "VBN"),
}
# The library gives "be" several forms for one tag, without saying which number each has.
_BE = {("VBD", True): "were", ("VBD", False): "was", ("VBP", True): "are", ("VBZ", False): "is"}


def inflected(word: Word, feature: str, value: str) -> str:
    """The word as it is where it has that value already, or cannot take it."""
    tag = _TAGS.get((feature, value), {}).get(word.tag)
    if tag is None or not word.text.isalpha():
        return word.text
    plural = value == "Plur" if feature == "Number" else word.text.lower() in ("are", "were")
    if word.lemma == "be" and tag in ("VBD", "VBP", "VBZ"):
        form = _BE["VBP" if plural and tag == "VBZ" else tag, plural]
    elif tag == word.tag:
        return word.text
    else:
        from lemminflect import getInflection

        form = next(iter(getInflection(word.lemma or word.text, tag)), word.text)
    return form[0].upper() + form[1:] if word.text[0].isupper() else form
