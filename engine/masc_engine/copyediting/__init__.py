"""A document in, and the same document out with the edits that rules make."""
