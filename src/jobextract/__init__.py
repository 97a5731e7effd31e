"""Turn saved job pages into clean records, offline."""

__version__ = "0.1.0"
