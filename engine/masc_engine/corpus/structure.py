"""The section, list and turn to which each paragraph belongs."""

import re
from collections.abc import Iterator, Sequence

from masc_engine.corpus.content import is_lead_in
from masc_engine.corpus.documents import Context, Omission
from masc_engine.corpus.english import word_lists
from masc_engine.corpus.labels import has_label_word
from masc_engine.corpus.segments import Paragraph

_AFTER_SPEAKER = re.compile(r"(?: \([^()]*\))?:")
_PLAIN = Context()


def contexts(paragraphs: Sequence[Paragraph], omissions: Sequence[Sequence[Omission | None]]) -> Iterator[Context]:
    """A heading holds until the next heading, and a speaker until the next speaker, label or heading."""
    speakers = _speakers(paragraphs)
    heading = speaker = lead_in = None
    for paragraph, omitted in zip(paragraphs, omissions, strict=True):
        label = paragraph.label
        if omitted[0] is Omission.HEADING:
            heading, speaker = paragraph.segments[0].text, None
        elif label in speakers:
            speaker, label = label, None
        elif label and has_label_word(label):
            speaker = None
        if not paragraph.list_item:
            lead_in = None
        is_plain = not (heading or paragraph.list_item or label or speaker)
        yield _PLAIN if is_plain else Context(heading, paragraph.list_item, lead_in, label, speaker)
        if is_lead_in(paragraph):
            lead_in = paragraph.segments[-1].text


def _speakers(paragraphs: Sequence[Paragraph]) -> set[str]:
    """Names before colons are speakers if there are several, and one comes again or says "I", "we" or "you"."""
    turns = [(paragraph.label, paragraph) for paragraph in paragraphs if paragraph.label and _opens_turn(paragraph)]
    names = {name for name, _ in turns}
    words = (word for _, turn in turns for each in turn.segments for word in re.findall(r"\w+", each.text.lower()))
    is_dialogue = len(names) > 1 and (len(turns) > len(names) or not word_lists()["dialogue-words"].isdisjoint(words))
    return names if is_dialogue else set()


def _opens_turn(paragraph: Paragraph) -> bool:
    label = paragraph.label or ""
    if paragraph.omission or has_label_word(label) or label.lower() in word_lists()["places"]:
        return False
    return _AFTER_SPEAKER.match(paragraph.segments[0].text, len(label)) is not None
