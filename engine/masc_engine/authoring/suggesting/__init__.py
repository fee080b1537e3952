"""`suggest`: from sentences and their compressions to a rule file. `suggestion.py` has the steps in order."""
