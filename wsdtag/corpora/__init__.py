"""Labelled text: SemCor, WordNet's examples, treebanks and Raganato files."""
