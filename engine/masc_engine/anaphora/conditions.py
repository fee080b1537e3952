"""What a pattern can ask about a sentence's document and cluster, by binding a name."""

from collections.abc import Callable, Mapping
from functools import cached_property

from masc_dsl.editing.matches import Match
from masc_dsl.trees.tree import Word
from masc_engine.anaphora.common_ground import CommonGround
from masc_engine.anaphora.corroboration import Corroboration
from masc_engine.anaphora.discourse import Discourse
from masc_engine.anaphora.framing import Framing, framing
from masc_engine.anaphora.names import Namesakes
from masc_engine.anaphora.opinions import Opinions
from masc_engine.corpus.sentences import dateline_of
from masc_engine.corpus.topic import Topic
from masc_engine.hooks.anaphora import Condition, CueList
from masc_engine.runtime.batch import AnalysedSentence


class Background:
    """What is known of one cluster beyond its single sentences."""

    def __init__(self, topic: Topic, discourse: Discourse) -> None:
        self.discourse = discourse
        self.common_ground = CommonGround(topic.index)
        self.opinions = Opinions(topic.documents, discourse)
        self.corroboration = Corroboration(topic.index, discourse, self.opinions)
        self.namesakes = Namesakes(discourse)


class Situation:
    """One sentence in its cluster. Each answer is worked out when a match first asks for it."""

    def __init__(self, source: AnalysedSentence, background: Background) -> None:
        self.source, self.sentence, self.background = source, source.sentence, background

    def meets(self, match: Match) -> bool:
        words = self.source.tree.words
        return _CONDITIONS.keys().isdisjoint(match) or all(
            holds(self, words[match[name].head]) for name, holds in _CONDITIONS.items() if name in match
        )

    @cached_property
    def is_confirmed(self) -> bool:
        return self.background.corroboration.confirms(self.sentence)

    @cached_property
    def is_contested(self) -> bool:
        return bool(self.background.discourse.rebuttal(self.sentence)) and not self.is_confirmed

    @cached_property
    def framing(self) -> Framing:
        return framing(self.background.discourse, self.sentence, self.is_contested)

    @property
    def follows_speech(self) -> bool:
        discourse = self.background.discourse
        previous = (each for each in discourse.before(self.sentence)[-1:] if each.paragraph == self.sentence.paragraph)
        return any(discourse.cue(CueList.ATTRIBUTING).search(each.text) for each in previous)

    @property
    def passes_for_fact(self) -> bool:
        context = self.sentence.context
        return not context.speaker and not self.background.opinions.are_expected


_CONDITIONS: Mapping[Condition, Callable[[Situation, Word], bool]] = {  # the cheapest first
    Condition.LATER: lambda here, _: here.sentence.position > 0,
    Condition.IN_TURN: lambda here, _: bool(here.sentence.context.speaker),
    Condition.IN_NEWS: lambda here, _: bool(here.sentence.document.date or dateline_of(here.sentence.document)),
    Condition.AMONG_STORIES: lambda here, _: not here.background.common_ground.is_one_story,
    Condition.AFTER_SPEECH: lambda here, _: here.follows_speech,
    Condition.UNPROMPTED: lambda here, _: not here.framing.prompt,
    Condition.CONTESTED: lambda here, _: here.is_contested and not here.framing.rebuttal,
    Condition.AMONG_REPORTS: lambda here, _: here.passes_for_fact,
    Condition.IN_COMMENT: lambda here, _: here.background.opinions.is_comment(here.sentence.document),
    Condition.UNCONFIRMED: lambda here, _: not here.is_confirmed,
    Condition.NAMESAKE: lambda here, word: here.background.namesakes.is_shared(word.text),
}
