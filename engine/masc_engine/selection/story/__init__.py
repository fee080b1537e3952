"""A summary as a dated story: when each thing happened, and what later reports made of it."""
