"""A headline for each document, within a limit of bytes."""
