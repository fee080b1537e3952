"""From candidates to a summary."""
