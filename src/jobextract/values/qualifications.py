"""What an ad asks of the applicant: the least education and experience."""

from jobextract.values.education import education_level, names_degree
from jobextract.values.experience import experience_years, names_years

__all__ = ["education_level", "experience_years", "names_degree", "names_years"]
