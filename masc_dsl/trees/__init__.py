"""Sentences as trees, one at a time and as columns, and the files that hold them."""
