"""A multi-document summarizer that runs on .trim rules."""
