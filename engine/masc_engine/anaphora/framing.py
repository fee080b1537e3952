"""What must stand beside a sentence for it not to mislead: its label or speaker, what it answers, and its rebuttal.

    Ada: Should we move the launch?
    Ben: No. The vendor caused the outage.
    Cy: That's not true. It was our script.

Ben's "No." comes after Ada's question. His next sentence comes with his name, and is followed by Cy's two.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_engine.anaphora.discourse import Discourse
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.labels import label_length, without_label
from masc_engine.hooks.anaphora import CueList
from masc_engine.runtime.candidates import Candidate, Frame, Span

_LONGEST = 25  # words of another sentence, which is given untrimmed
_SHORT = 5  # words; a question or a rebuttal of fewer says too little by itself

Pieces = tuple[Span | str, ...]


class Framing(NamedTuple):
    label: Pieces = ()
    prompt: Pieces = ()  # the turn that it answers
    rebuttal: Pieces = ()
    reason: Pieces = ()  # what the speaker goes on to say, after a mere "No."

    def framed(self, candidate: Candidate) -> Candidate:
        """Each part is listed among the candidate's rules."""
        if not any(self):
            return candidate
        frame = Frame((*self.prompt, *self.label), self.rebuttal or self.reason)
        text, pieces = frame.around(candidate.text, candidate.pieces)
        made = (Cut(f"with-{name}") for name, part in self._asdict().items() if part)
        return replace(candidate, text=text, pieces=pieces, frame=frame, cuts=(*candidate.cuts, *made))


def framing(discourse: Discourse, sentence: Sentence, is_contested: bool) -> Framing:
    """The sentence is given without its label."""
    prompt, rebuttal = _prompt(discourse, sentence), _rebuttal(discourse, sentence) if is_contested else ()
    reason = _given(discourse, _with_reason(discourse, sentence)[1:], sentence) if prompt and not rebuttal else ()
    return Framing(_label(discourse, sentence), prompt, rebuttal, reason)


def _label(discourse: Discourse, sentence: Sentence) -> Pieces:
    """Cited from the sentence that opens the turn."""
    speaker = sentence.context.speaker
    for earlier in reversed(discourse.around(sentence)[: sentence.position + 1]):
        if earlier.context.speaker != speaker:
            break
        if length := label_length(earlier):
            is_in_place = earlier.position == sentence.position and earlier.start == sentence.start
            return () if is_in_place else (Span(earlier, 0, len(earlier.text[:length].rstrip())),)
        if not speaker:
            break
    return (f"{speaker}:",) if speaker else ()


def _prompt(discourse: Discourse, sentence: Sentence) -> Pieces:
    """The last sentence of the turn before, if it is a question, or if this one opens as a reply does."""
    for previous in discourse.before(sentence)[-1:]:
        speakers = sentence.context.speaker, previous.context.speaker
        if all(speakers) and len(set(speakers)) > 1 and (length := _length(previous)) <= _LONGEST:
            is_reply = discourse.dissents(sentence) or discourse.cue(CueList.ASSENT).match(sentence.text)
            if is_reply or (previous.text.endswith("?") and length >= _SHORT - 1):
                return _cited(discourse, [previous], sentence)
    return ()


def _rebuttal(discourse: Discourse, sentence: Sentence) -> Pieces:
    first = discourse.rebuttal(sentence)
    return _given(discourse, _with_reason(discourse, first), sentence) if first else ()


def _with_reason(discourse: Discourse, sentence: Sentence) -> list[Sentence]:
    """The sentence, and if it is short, the next of the same speaker."""
    following = discourse.after(sentence)[:1] if _length(sentence) < _SHORT else ()
    return [sentence, *(each for each in following if each.context.speaker == sentence.context.speaker)]


def _given(discourse: Discourse, sentences: Sequence[Sentence], beside: Sentence) -> Pieces:
    """Nothing, if they would themselves mislead: with a weekday, say, or by being rebutted in turn."""
    if not sentences or sum(map(_length, sentences)) > _LONGEST or discourse.rebuttal(sentences[-1]):
        return ()
    is_deictic = discourse.cue(CueList.DEICTIC).search
    if any(each.quoted or each.text.endswith("?") or is_deictic(each.text) for each in sentences):
        return ()
    return _cited(discourse, sentences, beside)


def _cited(discourse: Discourse, sentences: Sequence[Sentence], beside: Sentence) -> Pieces:
    """Consecutive sentences of one speaker, who is named again only after another's turn."""
    bare = [without_label(each) for each in sentences]
    is_same_turn = beside.context.speaker and beside.context.speaker == bare[0].context.speaker
    return (*(() if is_same_turn else _label(discourse, bare[0])), *(Span(each, 0, len(each.text)) for each in bare))


def _length(sentence: Sentence) -> int:
    return len(without_label(sentence).text.split())
