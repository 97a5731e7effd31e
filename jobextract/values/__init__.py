"""Grammars that turn a piece of text into a normalised value. Pure functions on strings."""
