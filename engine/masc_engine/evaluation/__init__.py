"""ROUGE as NIST computed it, and the statistics that go with it."""
