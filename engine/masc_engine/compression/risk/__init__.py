"""How likely a cut is to break its sentence, to mislead, or to lose the point."""
