"""Read the opening of each story: which sentences tell news, and whom an opening pronoun stands for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import Match, matches
from masc_dsl.editing.templates import Writing
from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.headlines.scoring import HeadlineSettings, LeadSentence
from masc_engine.hooks.headlines import HeadlinePattern, HeadlineRole
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import needs


class Opening(NamedTuple):
    """One of a story's first sentences, parsed and judged."""

    lead: LeadSentence
    tree: Tree
    has_news: bool
    is_background: bool  # a later sentence with no news of its own, which the present tense would pass off as news
    standing: float  # what it gains for telling news, less the charges for a scene and for coming late
    subject: Match | None  # of `named-subject`
    pronoun: Match | None  # of `pronoun-subject`


def read_openings(
    lead: Sequence[LeadSentence], rules: RuleSet, parser: Parser, settings: HeadlineSettings
) -> Iterator[Opening]:
    sentences = [each.sentence for each in lead]
    trees = parser.under(rules).parse([sentence.text for sentence in sentences], entities="ent" in needs(rules))
    batch = Batch(rules, trees, parser, sentences)

    def found(pattern: HeadlinePattern) -> dict[int, Match]:
        return dict(matches(rules.patterns[pattern], *batch.view("spacy")))

    news, scenes, sequels = map(found, (HeadlinePattern.NEWS, HeadlinePattern.SCENE, HeadlinePattern.SEQUEL))
    subjects, pronouns = map(found, (HeadlinePattern.NAMED_SUBJECT, HeadlinePattern.PRONOUN_SUBJECT))
    for at, (each, outline) in enumerate(zip(lead, batch.outlines, strict=True)):
        position = each.sentence.position
        faults = (at in scenes) + (at in sequels and position > 0)
        lateness = settings.later + settings.position * position if position else 0
        yield Opening(
            each,
            outline.tree,
            has_news=at in news and (not position or not faults),
            is_background=bool(position and faults and at not in news),
            standing=settings.news * (at in news) - settings.scene * faults - lateness,
            subject=subjects.get(at),
            pronoun=pronouns.get(at),
        )


def naming(before: Opening, opening: Opening) -> Cut | None:
    """The edit that prints the subject of one sentence for the pronoun that is the subject of the next."""
    name, match = before.subject, opening.pronoun
    if not name or not match or (HeadlineRole.PERSON in name) != (HeadlineRole.PERSON in match):
        return None
    first, last = name[HeadlineRole.FIRST].head, name[HeadlineRole.LAST].head
    run, pronoun = Run(before.tree, first, last + 1, source=before.lead.sentence), match[HeadlineRole.PRONOUN].head
    writing = Writing(((pronoun, (run,)),), changed=WordSet.of(pronoun), touched=WordSet.of(pronoun))
    return Cut(HeadlinePattern.PRONOUN_SUBJECT.value, writing=writing)
