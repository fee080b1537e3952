"""Running one job over many items: here, in several processes, or on many machines."""
