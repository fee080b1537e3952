"""From files to clusters, documents and sentences."""
