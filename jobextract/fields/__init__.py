"""Scored fragments and mentions -> one value a field.

The table in record.py names the function here that makes each key. Such a function takes a `Draft`, gets
the other keys that it needs from it, and puts its own on it.
"""
