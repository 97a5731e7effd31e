"""Fragments -> features -> field scores, and the model file that holds the weights."""
