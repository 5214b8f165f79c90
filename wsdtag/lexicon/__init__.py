"""WordNet compiled for look-up: senses, counts, inflection and multiwords."""
