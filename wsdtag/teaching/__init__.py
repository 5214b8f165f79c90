"""Senses taught by example, laid over a trained model."""
