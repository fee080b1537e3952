"""Words and text, before any parse."""
