"""The record that a page becomes, and its small value types."""

from dataclasses import asdict, dataclass, fields
from datetime import date
from typing import Any, Literal

Period = Literal["hour", "day", "week", "fortnight", "month", "year"]
WorkMode = Literal["remote", "hybrid", "onsite"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship"]
EducationLevel = Literal["secondary", "vocational", "associate", "bachelor", "master", "doctorate"]
Origin = Literal["embedded", "labeler", "rule"]

# The fields that the labeler gives to fragments: one value a page, or a list of sentences.
SINGLE_FIELDS = ("title", "company", "location", "salary", "post_date")
LIST_FIELDS = ("education", "experience", "duty", "requirement", "benefit")


@dataclass(frozen=True, slots=True, kw_only=True)
class Salary:
    """Pay as an ad states it. "Up to" leaves `min` empty, and "from" leaves `max` empty."""

    text: str
    min: float | None
    max: float | None
    currency: str | None = None
    period: Period | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """Where one value came from. A list field has one for each of its items."""

    field: str
    value: str
    origin: Origin
    confidence: float
    xpath: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    """What one page says about its main job. Unknown is None, or empty for a list."""

    source: str | None = None
    url: str | None = None
    job_id: str | None = None
    saved_date: date | None = None
    language: str | None = None
    is_job: bool | None = None
    title: str | None = None
    company: str | None = None
    location: str | None = None
    locations: tuple[str, ...] = ()
    city: str | None = None
    region: str | None = None
    country: str | None = None
    work_mode: WorkMode | None = None
    salary: str | None = None
    salary_min: float | None = None
    salary_max: float | None = None
    salary_currency: str | None = None
    salary_period: Period | None = None
    salary_annual_min: float | None = None
    salary_annual_max: float | None = None
    salary_pro_rata: bool | None = None
    post_date: date | None = None
    post_date_text: str | None = None
    closing_date: date | None = None
    employment_type: tuple[EmploymentType, ...] = ()
    education: tuple[str, ...] = ()
    experience: tuple[str, ...] = ()
    duty: tuple[str, ...] = ()
    requirement: tuple[str, ...] = ()
    benefit: tuple[str, ...] = ()
    education_level: EducationLevel | None = None
    experience_years: float | None = None
    error: str | None = None
    # Filled only on request, with `with_text` and `explain`.
    text: str | None = None
    evidence: tuple[Evidence, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record in JSON's types, with `text` and `evidence` only where they were asked for."""
        asked = [key for key in OPTIONAL_KEYS if getattr(self, key) is not None]
        return {key: _plain(getattr(self, key)) for key in (*RECORD_KEYS, *asked)}


OPTIONAL_KEYS = ("text", "evidence")
RECORD_KEYS = tuple(field.name for field in fields(Job) if field.name not in OPTIONAL_KEYS)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [asdict(item) if isinstance(item, Evidence) else item for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
