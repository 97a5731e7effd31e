"""The papers' experiments, one module a table. Run them from the project root with ``python -m``."""
