"""Users' text stays text: a control character that a terminal would obey is printed as an escape sequence."""

import re

# Tabs and line ends lay out results. The others are escaped as JSON does it, so that a row of JSON stays valid.
_CONTROL_IN_RESULT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")
_CONTROL_IN_NOTICE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


class Styled(str):
    """Text with our own colour codes in it. The user's control characters were escaped before those were added."""

    __slots__ = ()


def escaped(text: str) -> str:
    if isinstance(text, Styled) or text.isprintable():
        return text
    return _CONTROL_IN_RESULT.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def escaped_line(text: str) -> str:
    """Line ends are escaped too."""
    return _CONTROL_IN_NOTICE.sub(lambda found: ascii(found[0])[1:-1], text)
