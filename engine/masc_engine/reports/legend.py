"""What the features, risks and columns of a report mean, in a line each."""

from collections.abc import Iterable

_MEANINGS = {
    # The parts of a score under the default method, and under fusion.
    "concepts": "Its words and pairs of words, each by how likely a person is to put it in a summary",
    "fullness": "A little for each word, so that the summary fills its room",
    "scrap": "A cost for being too short to say much",
    "outcome": "It tells how something turned out that earlier reports left open",
    # selection/features.py
    "position": "How far down its document it stands",
    "length": "Its number of words",
    "compression": "How good a compression its compressor takes it for",
    "first-sentence": "It opens its document",
    "cuts": "How many edits were made to it",
    "risk": "The chance that its cuts have spoilt it",
    "blemishes": "Words that read badly out of their document, such as “However”",
    "relevance": "How close its words are to the query, or without one, to all the documents",
    "narrow-relevance": "The same, as far as the query concerns only a small part of the documents",
    "centrality": "How close its words are to those of all the documents",
    "document-relevance": "How close its document is to the query, or without one, to all the documents",
    "document-on-query": "How close its document is to the query, if there is one",
    "lone-names": "Names that no other document has, which mark an anecdote",
    "document-centrality": "How close its document is to all the documents",
    "already-read": "The share of its pairs of words that the reader has met",
    "language-model": "How usual its sequence of words is in the documents",
    "from-document": "How many sentences were already taken from its document",
    "redundancy": "How well the summary so far predicts its words, summed over them",
    "redundancy-per-word": "How well the summary so far predicts its words, on average",
    "redundancy-share": "The share of its words that repeat the summary so far",
    "summary-model": "How frequent its words are in the summary so far",
    "same-fact": "A sentence of the summary says much the same",
    "new-central-words": "Words that many documents use and the summary lacks",
    "new-central-pairs": "Pairs of words that many documents use and the summary lacks",
    "new-relevant-pairs": "Pairs of words that stand near the query's, and that the summary lacks",
    "new-common-pairs": "Pairs of function words that the summary lacks",
    # The compressors' own. A name that starts with a colon follows that of a rule.
    ":count": "How often that rule applied",
    ":depth": "How deep in the tree its cuts lie, summed",
    "hmm:probability": "HMM Hedge's log probability for each word",
    "hmm:clumps": "The runs of words that were kept",
    "hmm:gaps": "The words that were skipped between those runs",
    # Risk
    "broken": "It is no longer English",
    "misleading": "It says what its source does not",
    "pointless": "It has lost what its source was written to say",
    # The columns of `stats`
    "matches": "The places where the rule's pattern matches",
    "words saved": "The words that go if all of this rule's cuts are made, and no other rule's",
    "vetoes": "For a trim, its cuts that a guard forbids. For a guard, the cuts that it forbids",
    "ms": "Processor time for matching, in milliseconds",
    "precision": "The share of its cuts of which the gold compression drops every word",
}


def meanings(names: Iterable[str]) -> dict[str, str]:
    """A feature that a user has added has none, and is left out."""
    general = (name if name in _MEANINGS else f":{name.rpartition(':')[2]}" for name in names)
    return {"RULE" * name.startswith(":") + name: _MEANINGS[name] for name in general if name in _MEANINGS}
