"""F1, its breakdowns, and comparisons between systems."""
