"""Translating: what people have translated, and a model that drafts the rest."""
