"""Following quote marks from one sentence to the next."""

import re
from typing import NamedTuple

_MARK = re.compile(
    r"""[`'"“”‘’«»](?:(?<=`)`|(?<=')'(?!')|(?<=["“”«»])  # a double mark
                    |(?<=[`'‘])(?<!\S.)(?=[^\W\d])        # a single one that opens
                    |(?<=\S['’])(?!\w))                   # or that may close""",
    re.VERBOSE,
)
_OPENERS = ("``", "“", "«", "`", "‘")
_SINGLE = ("`", "'", "‘", "’")


class OpenQuotes(NamedTuple):
    double: bool
    single: bool


CLOSED = OpenQuotes(double=False, single=False)


def follow_quotation(sentence: str, before: OpenQuotes) -> tuple[bool, OpenQuotes]:
    """Whether a quotation runs over the sentence's start or its end, and which quote marks are open after it."""
    double, single = before
    crosses = double or single
    if sentence.isascii() and "'" not in sentence and '"' not in sentence and "`" not in sentence:
        return crosses, before
    for found in _MARK.finditer(sentence):
        opens = _opens(sentence, found)
        if found[0] in _SINGLE:
            single = opens
        elif double or not sentence[found.start() - 1].isdigit() or opens:  # 5" is inches
            crosses |= not opens and not double
            double, single = opens, False
    return (True, OpenQuotes(double, single)) if double or single else (crosses, CLOSED)


def _opens(sentence: str, mark: re.Match[str]) -> bool:
    if mark[0] in _OPENERS:
        return True
    before, after = sentence[mark.start() - 1 : mark.start()], sentence[mark.end() : mark.end() + 1]
    return mark[0] not in "”»’" and before in " ([—:-" and after not in " ,"
