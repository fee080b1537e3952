"""The one evaluator behind `match` and `deps`."""
