"""`masc-dsl train`: one sub-command for each learned part."""

from cyclopts import App

from masc_engine.cli.app import add_commands

PARTS: dict[str, tuple[str, str]] = {
    # name: (module and function in masc_engine.cli, help)
    "coverage": ("train_coverage:train_coverage", "Fit the default summarizer's weights of concepts."),
    "ranker": ("train_ranker:train_ranker", "Fit the ranker of compressions."),
    "hmm": ("train_hmm:train_hmm", "Count the language models of HMM Hedge."),
    "headlines": ("train_headlines:train_headlines", "Fit the salience of words for headlines."),
    "similarity": ("train_similarity:train_similarity", "Fit the classifier of similar passages."),
    "paraphrases": ("train_paraphrases:train_paraphrases", "Extract paraphrases from a word-aligned corpus."),
}

train = App(
    name="train",
    help="Refit a learned part.\n\nExample:\n\n    masc-dsl train ranker compressions.jsonl -o ranker.json",
)
add_commands(train, PARTS)
