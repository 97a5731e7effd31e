"""Amounts of money, their currencies and periods, and whether they are a job's pay."""
