"""From the text of a rule file or a pattern to data."""
