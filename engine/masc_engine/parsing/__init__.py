"""From sentences to trees."""
