"""Clear references: a sentence taken out of its document must still say who, what and when."""
