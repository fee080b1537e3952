"""The .trim language: trees, syntax, static checks, matching and editing."""
