"""The terms of a job: where the work is done, and what kind of employment it is."""

from jobextract.values.employment import employment_types
from jobextract.values.work_modes import work_mode

__all__ = ["employment_types", "work_mode"]
