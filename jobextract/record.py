"""The record that a page becomes, and the one table that describes its fields."""

from dataclasses import asdict, dataclass, fields, replace
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

Period = Literal["hour", "day", "week", "fortnight", "month", "year"]
WorkMode = Literal["remote", "hybrid", "onsite"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship"]
EducationLevel = Literal["secondary", "vocational", "associate", "bachelor", "master", "doctorate"]
Seniority = Literal["entry", "mid", "senior", "manager", "executive"]
Origin = Literal["embedded", "labeler", "rule", "label"]
ValueType = Literal["text", "number", "boolean", "date", "list", "evidence"]
# How a label file gives a field, which also decides how it is scored and corrected.
LabelForm = Literal["value", "set", "spellings", "pieces", "phrases", "codes", "salary", "post_date"]


@dataclass(frozen=True, slots=True)
class Field:
    """What the pipeline, the writers, label files, `evaluate` and the review page know of one key."""

    made_by: str | None = None  # "module.function" in jobextract.fields; keys that share one come together
    label: LabelForm | None = None
    learned: Literal["single", "list"] | None = None  # by the labeler: one mention a page, or sentences
    # These follow from the key's name and annotation.
    name: str = ""
    type: ValueType = "text"
    choices: tuple[str, ...] = ()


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


_PLACE, _PAY, _DAY = Field("place.location"), Field("pay.salary"), Field("days.post_date")
_SENTENCES = Field("lists.sentences", "pieces", "list")


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    """What one page says about its main job. Unknown is None, or empty for a list."""

    source: str | None = None
    url: str | None = None
    job_id: Annotated[str | None, Field("identity.job_id", "spellings")] = None
    saved_date: date | None = None
    language: Annotated[str | None, Field("verdict.language")] = None
    is_job: Annotated[bool | None, Field("verdict.is_job")] = None
    title: Annotated[str | None, Field("singles.names", "spellings", "single")] = None
    company: Annotated[str | None, Field("singles.names", "spellings", "single")] = None
    location: Annotated[str | None, Field("place.location", "spellings", "single")] = None
    locations: Annotated[tuple[str, ...], _PLACE] = ()
    city: Annotated[str | None, _PLACE] = None
    region: Annotated[str | None, _PLACE] = None
    country: Annotated[str | None, Field("country.country", "value")] = None
    work_mode: Annotated[WorkMode | None, Field("terms.work_mode", "value")] = None
    salary: Annotated[str | None, Field("pay.salary", "salary", "single")] = None
    salary_min: Annotated[float | None, _PAY] = None
    salary_max: Annotated[float | None, _PAY] = None
    salary_currency: Annotated[str | None, _PAY] = None
    salary_period: Annotated[Period | None, _PAY] = None
    salary_annual_min: Annotated[float | None, _PAY] = None
    salary_annual_max: Annotated[float | None, _PAY] = None
    salary_pro_rata: Annotated[bool | None, _PAY] = None
    post_date: Annotated[date | None, Field("days.post_date", "post_date", "single")] = None
    post_date_text: Annotated[str | None, _DAY] = None
    closing_date: Annotated[date | None, Field("days.closing_date", "value")] = None
    employment_type: Annotated[tuple[EmploymentType, ...], Field("terms.employment_type", "set")] = ()
    education: Annotated[tuple[str, ...], _SENTENCES] = ()
    experience: Annotated[tuple[str, ...], _SENTENCES] = ()
    duty: Annotated[tuple[str, ...], _SENTENCES] = ()
    requirement: Annotated[tuple[str, ...], _SENTENCES] = ()
    benefit: Annotated[tuple[str, ...], _SENTENCES] = ()
    education_level: Annotated[EducationLevel | None, Field("asks.education_level", "value")] = None
    experience_years: Annotated[float | None, Field("asks.experience_years", "value")] = None
    error: str | None = None
    closed: Annotated[bool | None, Field("verdict.closed", "value")] = None
    region_code: Annotated[str | None, _PLACE] = None
    fingerprint: Annotated[str | None, Field("fingerprint.fingerprint")] = None
    preferred: Annotated[tuple[str, ...], Field("profile.preferred", "pieces")] = ()
    skill: Annotated[tuple[str, ...], Field("profile.skill", "phrases")] = ()
    seniority: Annotated[Seniority | None, Field("profile.seniority", "value")] = None
    occupation: Annotated[str | None, Field("profile.occupation", "codes")] = None
    occupation_name: Annotated[str | None, Field("profile.occupation")] = None
    # Filled only on request, with `with_text` and `explain`.
    text: str | None = None
    evidence: tuple[Evidence, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record in JSON's types, with `text` and `evidence` only where they were asked for."""
        asked = [key for key in OPTIONAL_KEYS if getattr(self, key) is not None]
        return {key: _plain(getattr(self, key)) for key in (*RECORD_KEYS, *asked)}


_VALUE_TYPES: dict[object, ValueType] = {float: "number", bool: "boolean", date: "date", Evidence: "evidence"}


def _described(name: str, annotation: Any) -> Field:
    field = Field()
    if get_origin(annotation) is Annotated:
        annotation, field = get_args(annotation)
    if get_origin(annotation) in (Union, UnionType):
        [annotation] = set(get_args(annotation)) - {NoneType}
    is_list = get_origin(annotation) is tuple
    item = get_args(annotation)[0] if is_list else annotation
    value_type = _VALUE_TYPES.get(item, "list" if is_list else "text")
    return replace(field, name=name, type=value_type, choices=get_args(item))


FIELDS = {key.name: _described(key.name, key.type) for key in fields(Job)}
OPTIONAL_KEYS = ("text", "evidence")
RECORD_KEYS = tuple(name for name in FIELDS if name not in OPTIONAL_KEYS)
LABELLED_KEYS = tuple(name for name, field in FIELDS.items() if field.label)
SINGLE_FIELDS = tuple(name for name, field in FIELDS.items() if field.learned == "single")
LIST_FIELDS = tuple(name for name, field in FIELDS.items() if field.learned == "list")


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [asdict(item) if isinstance(item, Evidence) else item for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
