"""The edit layer: what rules do to a sentence, and how the result is mended and written."""
