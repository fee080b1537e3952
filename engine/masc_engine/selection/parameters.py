"""The numbers that decide what the default method chooses, and in what order. They were set by reading summaries."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ShortlistParameters:
    words: int = 600  # its size
    words_per_word: int = 6  # what each word of the limit adds to that
    usual_length: int = 40  # a longer sentence may be trimmed to this
    overhead: int = 6  # words; it keeps scraps from looking rich
    decay: float = 0.8  # of a concept's weight, each time that a shortlisted sentence has it
    considered: int = 4  # times the shortlist's size


@dataclass(frozen=True, slots=True)
class ReaderParameters:
    already_read: float = 0.5  # what is left of the weight of a concept that the reader has met as often as it occurs
    news: float = 1.25  # in an update, for a concept that is in a document's first sentence
    off_query: float = 0.1  # what a narrow query leaves of the weight of a concept that has nothing to do with it
    neighbour: float = 0.3  # of a sentence's relevance, which passes to the next


@dataclass(frozen=True, slots=True)
class ScoreParameters:
    """Costs and bonuses are counted in words of usual worth."""

    word: float = 0.02  # what any word is worth: a fuller summary is the better one
    blemish: float = 3
    flaw: float = 15  # where flawed candidates must be taken
    short: int = 14  # a sentence of fewer words seldom says enough by itself
    scrap: float = 0.6  # the cost of each word by which it falls short of that
    term: float = 0.35  # the worth of a term against that of a pair that is as likely
    opening_grades: tuple[float, ...] = (0.6, 0.7, 0.8, 0.9)  # of the fitness of the best opening sentence
    opening: float = 6  # the worth of each grade that the summary's opening sentence reaches
    stale: float = 0.75  # the share of its pairs that the reader has met, above which a candidate is no news
    stale_figures: float = 0.4  # that share, for one whose figures the reader has all met
    same_fact: float = 0.4  # of the content of the slighter of two candidates
    same_words: float = 0.8


@dataclass(frozen=True, slots=True)
class OpeningParameters:
    """Each weight adds to the logarithm of a sentence's fitness to open the summary.

    They began as a least-squares fit to the likeness of a sentence to the opening words of people's summaries.
    """

    gist: float = 2  # its likeness to the cluster and the query
    spread: float = 3  # how many of the documents have its words
    worth: float = 0.4  # of its concepts, against the usual
    title: float = 0.65  # the share of the query's title that it has
    subject: float = 0.15  # the cluster's subject is among its first words
    definition: float = 0.4  # and it says what that is
    event: float = -0.15
    origin: float = 0.45  # its event lies before the first document
    length: float = 0.13  # for the root of its length
    lone_name: float = -0.12  # for each name that no other document has
    later_sentence: float = -0.13
    later_document: float = -0.17
    leaning: float = -0.7  # on its context
    scrap: float = -0.1  # for each word by which it falls short
    short: int = 14
    subject_words: int = 4
    long: int = 30  # words; more add nothing
    focus: float = 10  # how much more the words of a narrow query count


@dataclass(frozen=True, slots=True)
class OrderParameters:
    same_topic: float = 0.14  # the mean likeness of two groups of sentences
    same_document: float = 0.15  # what it adds to the likeness of two sentences
    # What is left of a sentence's fitness to open the summary:
    follows: float = 0.8  # if it follows another of the summary in their document
    later_event: float = 0.7  # if it is later than one other event of the summary; further ones cost less each
    few: int = 6  # sentences; a shorter summary has less need of an opening, and keeps more strictly to time
    opening: OpeningParameters = OpeningParameters()


@dataclass(frozen=True, slots=True)
class AspectParameters:
    """For the parts of a query and the sections of a document. Worths are counted in words of usual worth."""

    fewest: int = 2  # parts or sections; one alone is the whole
    query: float = 1  # times its share of the limit: what each part is worth
    most: float = 40  # that a part can be worth
    many: int = 10  # documents, among which the words of a narrative turn up by chance
    narrative: float = 2  # so the most that a part of one is then worth; the concept model weighs its words too
    answer: float = 0.6  # the share of the best match for a part, from which a sentence answers it
    section: float = 25  # for one of usual length
    list: float = 8
    again: float = 0.25  # what is left of the worth for a second sentence
    shortlisted: int = 3  # sentences for each aspect
    words_each: int = 10  # of the limit, for each aspect that adds to the shortlist
    overhead: int = 10  # words; it keeps scraps from looking rich


@dataclass(frozen=True, slots=True)
class StoryParameters:
    span_of_days: int = 90  # a cluster that spans more is told by months
    one_story: float = 0.5  # the share of events among the sentences, from which they go by time alone
    dates: float = 0.05  # of the limit, which is kept for dates that the sentences could do without
    followed: int = 12  # sentences for which later reports are looked up
    compared: int = 2  # of the likeliest reports for each, besides the latest
    retold: float = 0.65  # the share of its words that an earlier report needs, to be the first of the same event
    related: float = 0.5  # the share of a sentence's words that another needs, to bear on it
    kindred: float = 0.2  # what a word for the same count, or for an outcome, adds to that share
    alike: float = 0.6  # the share from which any difference between the two counts
    outcome: float = 6  # words of usual worth, for a sentence that supersedes another


@dataclass(frozen=True, slots=True)
class Parameters:
    shortlist: ShortlistParameters = ShortlistParameters()
    reader: ReaderParameters = ReaderParameters()
    scores: ScoreParameters = ScoreParameters()
    order: OrderParameters = OrderParameters()
    aspects: AspectParameters = AspectParameters()
    story: StoryParameters = StoryParameters()
