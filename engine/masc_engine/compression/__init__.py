"""From trees to candidates."""
