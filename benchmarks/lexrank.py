"""The peer: sumy's LexRank.  `python benchmarks/lexrank.py CLUSTERS.jsonl > SUMMARIES.jsonl`

It takes the best-rated sentences that fit in the cluster's limit, and gives them in the order of the documents.
The sentences are this project's, without datelines and bylines, so it needs none of NLTK's data.
"""

import json
import sys
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from masc_engine.corpus.documents import Document
from masc_engine.corpus.sentences import split_sentences


class Words(NLTKWordTokenizer):
    def to_words(self, sentence):
        return tuple(word for word in self.tokenize(sentence) if word[0].isalpha())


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
    summarizer, tokenizer = LexRankSummarizer(Stemmer("english")), Words()
    summarizer.stop_words = get_stop_words("english")
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        for cluster in map(json.loads, lines):
            texts = (split_sentences(Document("", each["text"])) for each in cluster["documents"])
            document = ObjectDocumentModel(Paragraph(Sentence(each.text, tokenizer) for each in own) for own in texts)
            sentences = summarizer(document, within(cluster["words"]))
            print(json.dumps({"id": cluster["id"], "summary": "\n".join(map(str, sentences))}))


if __name__ == "__main__":
    main()
