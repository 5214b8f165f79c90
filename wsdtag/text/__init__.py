"""Sentences, tokens, lemmas and multiwords from raw text."""
