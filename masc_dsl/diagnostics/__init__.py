"""The catalogue of faults in rule files and patterns, and the suggestions that go with them."""
