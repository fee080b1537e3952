"""Where the sentences of one paragraph end.

Each stop is judged by the words on either side. In "Dr. Lee left the U.S. The rest stayed.[2]", a title needs a name
after it, "U.S." ends a sentence because "The" has a capital only at the start of one, and "[2]" belongs to neither.
"""

import re
from collections.abc import Iterator

from masc_engine.corpus.english import word_lists
from masc_engine.corpus.labels import is_claim_label

OPENING_MARKS = "`'\"“‘«([¿¡"
CLOSING_MARKS = "'\"”’»)]"
FOOTNOTE = r"(?:\[(?:\^?\d[\d,–\- ]{0,15}|[a-z][a-z\d ]{0,30}\??|[A-Za-z]{1,4}[ ]?\d{1,3})\]|[⁰¹²³⁴-⁹†‡]++)"

# A stop, what closes with it, footnote marks, and a look at the next word. It matches even where there is none,
# or a long row of dots would be tried again from each.
_STOP = re.compile(
    rf"""[.!?…](?P<more>(?:[.!?…]|\s+\.(?!\w))*+)
         (?P<closers>(?:['"”’»)]|\](?!\w)|``(?!\S)|\s+(?:''|["”)])(?!\S))*+(?:(?<=['"”’»)])\.(?![.\w]))?)
         (?P<notes>{FOOTNOTE}*+)(?P<gap>\s*+)
         (?=(?P<marks>\W{{0,8}})(?P<next>\w++)(?P<after>.?)|)""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_CASE = re.compile(r"[a-z]{5}\. [`\"“]*[A-Z]")  # too long for an abbreviation
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_INSIDE_WORD = re.compile(r"[^\w.'&]")
_WORD_OR_NUMBER = re.compile(r"(?:[^\W_](?:[^\W_]|[-,'’])+|[$£€]?\d[\d,.]*%?)\)?")
_WORD = re.compile(r"[A-Za-z]{2,}")
_VOWEL = re.compile(r"[aeiouy]")
_STRAY_STOPS = re.compile(r"(?<=[^\s.]\.)(?:\s++\.)++$")
_LAST_FOOTNOTES = re.compile(rf"(?<=[.!?\"”]){FOOTNOTE}++$")
_LOOK_BACK = 80
_LONGEST_ASIDE = 200
_LONGEST_LABEL = 24


def sentence_ranges(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _STOP.finditer(text, start, end):
        if stop["next"] and _ends_sentence(text, start, end, stop):
            yield start, _last_character(text, start, stop.end("notes"))
            start = stop.end()
    yield start, _last_character(text, start, end)


def _last_character(text: str, start: int, end: int) -> int:
    """Where a sentence ends, without the footnote marks or stray stops after it. "[not true]" is no footnote mark."""
    last = text[end - 1]
    if last in "'\"”" or (last == "." and not text[end - 2 : end - 1].isspace()):
        return end
    if last == ".":
        found = _STRAY_STOPS.search(text, max(start, end - _LOOK_BACK), end)
        return found.start() if found and found[0].count(".") != len("...") else end
    found = _LAST_FOOTNOTES.search(text, max(start, end - _LOOK_BACK), end)
    if found and word_lists()["footnote-words"].issuperset(_WORD.findall(found[0].lower())):
        return found.start()
    return end


def needs_more(word: str) -> bool:
    """Whether a word and its full stop, such as "Dr.", cannot end a sentence."""
    lists = word_lists()
    return (word[:1].isupper() and word.lower() in lists["titles"]) or word.lower() in lists["connectives"]


def _ends_sentence(text: str, start: int, end: int, stop: re.Match[str]) -> bool:
    if stop[0] == ". " and _PLAIN_CASE.match(text, max(start, stop.start() - 5), end):
        return not _is_in_aside(text, start, end, stop.end()) and not _is_only_a_label(text, start, stop)
    before = text[max(start, stop.start() - _LOOK_BACK) : stop.start()].rsplit(None, 2)
    if not before or stop["marks"].startswith((",", ";", ":")) or _is_in_aside(text, start, end, stop.end("closers")):
        return False
    if _is_only_a_label(text, start, stop):
        return False
    following = stop["next"]
    if stop["notes"] and following[0].isupper() and not needs_more(before[-1]):
        return True
    if not stop["gap"] and not _lacks_its_space(before[-1], stop):
        return False
    if stop["more"] not in ("", ".") or stop[0][0] != ".":
        return _opens_after_other_stop(before, stop)
    if text[stop.start() - 1].isspace():
        return True
    if stop["closers"] or stop["more"]:
        return not following[0].islower()
    word = _INSIDE_WORD.split(before[-1])[-1].lstrip("'.")
    if word.isdigit() and (len(before) == 1 or (len(word) < 3 and following.isdigit())):
        return False
    return _opens_after_word(word, before[-2].lower() if len(before) > 1 else "", stop)


def _is_only_a_label(text: str, start: int, stop: re.Match[str]) -> bool:
    """True of "Myth 2." and of the "Q." before a question."""
    if stop.start() - start >= _LONGEST_LABEL or stop[0][0] != ".":
        return False
    words = text[start : stop.start()].lstrip(OPENING_MARKS)
    return (len(words) == 1 and words.isupper()) or is_claim_label(words)


def _is_in_aside(text: str, start: int, end: int, at: int) -> bool:
    opened = text.rfind("(", max(start, at - _LONGEST_ASIDE), at)
    return opened >= 0 and text.find(")", opened, min(end, at + _LONGEST_ASIDE)) >= at


def _lacks_its_space(word: str, stop: re.Match[str]) -> bool:
    """True of "closed.The", but not "Amazon.Com", "www.Example.org", "3.5" or "Ph.D"."""
    following, bare = stop["next"], word.lstrip(OPENING_MARKS)
    if stop["more"] or not following.istitle() or stop["after"] in (".", "/", "(", "@", "_"):
        return False
    if not _WORD_OR_NUMBER.fullmatch(bare) or following[0].isdigit():
        return False
    return following.lower() in word_lists()["openers"] or (len(following) > 3 and not bare.isupper())


def _opens_after_other_stop(before: list[str], stop: re.Match[str]) -> bool:
    following = stop["next"]
    is_opener = following[0].isupper() and following.lower() in word_lists()["openers"]
    if following[0].isupper() and _STRAY_STOPS.match(stop.string, stop.start() + 1, stop.end("more")):
        return True
    if (stop["more"] or stop[0][0])[-1] in ".…":
        return (is_opener or (len(stop["more"]) > 2 and following[0].isupper())) and (
            following != "I" or bool(stop["closers"])
        )
    if following[0].islower():
        return not stop["closers"] and before[-1].islower() and before[0].islower() and not stop["marks"]
    return not (stop["closers"] and _names_speaker(stop.string[stop.end() : stop.end() + _LOOK_BACK]))


def _names_speaker(rest: str) -> bool:
    verb = re.match(r"(?:[A-Z][\w.'’-]*\s+){1,4}([a-z]+)", rest)
    return verb is not None and verb[1] in word_lists()["speaking"]


def _opens_after_word(word: str, previous: str, stop: re.Match[str]) -> bool:
    lists = word_lists()
    following, lower = stop["next"], word.lower()
    if needs_more(word):
        return False
    if lower in lists["before-numbers"] and not following.isalpha():
        return False
    is_letter = len(word) == 1 and word.isalpha()
    if is_letter and _is_no_initial(word, previous, stop):
        return not following[0].islower()
    if following[0].islower() and (lower in lists["before-lower-case"] or _lacks_vowels(word)):
        return False
    if not (
        is_letter
        or lower in lists["abbreviations"]
        or lower in lists["titles"]
        or (word[:1].isupper() and lower in lists["states"])
        or ("." in word and _DOTTED.fullmatch(word))
    ):
        # An unknown short capital word before a number or a small letter is an abbreviation too.
        return following[0].isupper() or not (word.istitle() and len(word) <= (4 if following[0].islower() else 2))
    if not following[0].isupper() or (len(following) == 1 and stop["after"] in (".", "-")):
        return False
    name = following.lower()
    if name in lists["openers"]:
        return stop["marks"][:1] != "("
    if stop["marks"][:1] in ("(", "-", "_") or is_letter:
        return False
    closes_phrase = lower in lists["closing-abbreviations"] or (lower in lists["states"] and previous.endswith(","))
    return closes_phrase and not any(name in lists[kind] for kind in ("weekdays", "months", "time-zones"))


def _lacks_vowels(word: str) -> bool:
    """True of abbreviations that no list has, such as "pv" and "ssp"."""
    return word.isalpha() and word.islower() and not _VOWEL.search(word)


def _is_no_initial(letter: str, previous: str, stop: re.Match[str]) -> bool:
    """Whether a single letter names a thing or a unit, as in "vitamin C" and "300 K"."""
    lists = word_lists()
    if previous in lists["lettered"] or previous.endswith(tuple(lists["lettered-endings"])):
        return previous not in lists["before-initials"]
    if len(stop["next"]) == 1 or not stop["next"].istitle():
        return False
    if letter.islower():
        return bool(previous) and not previous.endswith(".")
    if stop.string[stop.start() - 2 : stop.start() - 1] == "°":
        return True
    if previous.replace(".", "").isdigit() and len(previous) < 4 and letter.lower() in lists["unit-letters"]:
        return True
    # One person takes no plural verb, so "Mice" in "A. Mice were fed" is no surname.
    verb = stop.string[stop.end("next") : stop.end("next") + _LOOK_BACK].split(None, 1)[:1]
    is_plural = not lists["plural-verbs"].isdisjoint(verb)
    before = stop.string[max(stop.start() - _LOOK_BACK, 0) : stop.start()].split()[-2:-1]
    return is_plural and previous.isalpha() and before == [previous] and previous not in lists["before-initials"]
