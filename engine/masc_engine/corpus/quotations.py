"""Following quote marks from one sentence to the next."""

import re
from collections.abc import Iterable, Iterator

_MARK = re.compile(
    r"""[`'"“”‘’«»](?:(?<=`)`|(?<=')'(?!')|(?<=["“”«»])  # a double mark
                    |(?<=[`'‘])(?<!\S.)(?=[^\W\d])        # a single one that opens
                    |(?<=\S['’])(?!\w))                   # or that may close""",
    re.VERBOSE,
)
_OPENERS = ("``", "“", "«", "`", "‘")
_SINGLE = ("`", "'", "‘", "’")


def within_quotation(sentences: Iterable[str]) -> Iterator[bool]:
    """For each sentence of a paragraph, whether a quotation runs over its start or its end."""
    double = single = False
    for sentence in sentences:
        crosses = double or single
        for found in _MARK.finditer(sentence):
            opens = _opens(sentence, found)
            if found[0] in _SINGLE:
                single = opens
            elif double or not sentence[found.start() - 1].isdigit() or opens:  # 5" is inches
                crosses |= not opens and not double
                double, single = opens, False
        yield crosses or double or single


def _opens(sentence: str, mark: re.Match[str]) -> bool:
    if mark[0] in _OPENERS:
        return True
    before, after = sentence[mark.start() - 1 : mark.start()], sentence[mark.end() : mark.end() + 1]
    return mark[0] not in "”»’" and before in " ([—:-" and after not in " ,"
