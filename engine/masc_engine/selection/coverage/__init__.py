"""The default method: cover the concepts that a person's summary would most likely hold."""
