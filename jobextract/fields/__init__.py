"""Scored fragments and mentions -> one value a field."""
