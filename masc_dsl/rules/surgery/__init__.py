"""Surgery on trees, for `rewrite` rules."""
