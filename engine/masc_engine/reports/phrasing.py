"""Small pieces of text that the terminal and the HTML pages put alike."""

from collections.abc import Iterable, Iterator


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def divided(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it lies in one of the spans."""
    done = 0
    for start, end in sorted(spans):
        if done < start:
            yield text[done:start], False
        if done < end:
            yield text[max(start, done) : end], True
        done = max(done, start, end)
    if done < len(text):
        yield text[done:], False
