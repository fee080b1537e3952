"""The peer: sumy's LexRank, as its manual sets it up.  `python benchmarks/lexrank.py CLUSTERS.jsonl > SUMMARIES.jsonl`

It takes the best-rated sentences that fit in the cluster's limit, and gives them in the order of the documents.
"""

import json
import sys
from pathlib import Path

from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words


def within(words):
    """What sumy takes in place of a number of sentences."""

    def fitting(ranked):
        chosen, room = [], words
        for rated in ranked:
            if room >= words / 20 and (length := len(str(rated.sentence).split())) <= room:
                chosen.append(rated)
                room -= length
        return chosen

    return fitting


def main() -> None:
    summarizer, tokenizer = LexRankSummarizer(Stemmer("english")), Tokenizer("english")
    summarizer.stop_words = get_stop_words("english")
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        for cluster in map(json.loads, lines):
            text = "\n\n".join(document["text"] for document in cluster["documents"])
            sentences = summarizer(PlaintextParser.from_string(text, tokenizer).document, within(cluster["words"]))
            print(json.dumps({"id": cluster["id"], "summary": "\n".join(map(str, sentences))}))


if __name__ == "__main__":
    main()
