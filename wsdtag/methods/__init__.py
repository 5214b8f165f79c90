"""Ways to score a word's senses: one small protocol, and a file per method."""
