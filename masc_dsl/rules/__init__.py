"""Rule files: their syntax, the linking of their names, and the rules that result."""
