"""Faults that can be found in a rule file without running it."""
