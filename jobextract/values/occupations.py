"""The unit groups of ISCO-08, the International Labour Organization's classification of occupations."""

from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("isco08.tsv")


@cache
def group_names() -> dict[str, str]:
    """Each unit group's name, by its four digits."""
    lines = TABLE.read_text("utf-8").splitlines()
    return {line[:4]: line[5:] for line in lines if not line.startswith("#")}


@cache
def unit_groups() -> tuple[str, ...]:
    """The codes in rising order, which numbers a model's outputs."""
    return tuple(sorted(group_names()))
