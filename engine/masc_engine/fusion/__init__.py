"""MultiGen: find what several documents say in different words, and say it once."""
