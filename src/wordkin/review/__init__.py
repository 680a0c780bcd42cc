"""Suggestions, and what people decide about them."""
