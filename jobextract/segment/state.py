"""Find an ad that exists only in the JSON state of a page's scripts."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jobextract.segment.dom import Element
from jobextract.segment.embedded import Json, Posting, first_json, json_objects

# For each JobPosting property, the keys that applications keep it under: lower case, without separators.
STATE_KEYS = {
    "title": "jobtitle title postingtitle positiontitle jobname position name".split(),
    "hiringOrganization": "hiringorganization companyname company employername employer organization".split(),
    "jobLocation": "joblocation locationname location locations primarylocation city".split(),
    "datePosted": "dateposted posteddate postedat postedon publishedat publisheddate publicationdate".split(),
    "validThrough": "validthrough closingdate deadline".split(),
    "employmentType": "employmenttype jobtype worktype".split(),
    "jobLocationType": """joblocationtype workplacetype workplace workmode workmodel workarrangement
        remotetype remotestatus remotepolicy locationtype""".split(),
    "isRemote": "isremote remote telecommuting".split(),
    "salaryCurrency": "salarycurrency currency".split(),
    "baseSalary": "basesalary salary salarytext salaryrange compensation".split(),
}
_NAME_KEYS = ("name", "label", "text", "displayName", "title", "city")
_TEXT_KEY = re.compile(
    "description|content|body|responsibilities|duties|requirements|qualifications|benefits"
)
_TITLE_KEYS = frozenset(STATE_KEYS["title"])
_STATE_START = re.compile(r"[=(]\s{0,9}(?=\{\s{0,99}\")|JSON\.parse\((?=\")")
_MOST_STARTS = 8
_SHORTEST_DESCRIPTION = 120


def state_postings(scripts: list[Element]) -> Iterator[Posting]:
    """Each object in the scripts that has a title and a long text, as a JobPosting."""
    for script in scripts:
        for state in _states(script.text):
            for item in json_objects(state):
                posting = _as_posting(item)
                if posting:
                    yield Posting(posting, script)


def _states(script: str) -> Iterator[Any]:
    if script.lstrip()[:1] in "{[":
        yield first_json(script)
        return
    for _, start in zip(range(_MOST_STARTS), _STATE_START.finditer(script), strict=False):
        text = script[start.end() :]
        if text[0] == '"':  # the state is a JSON string inside JSON.parse(...)
            try:
                text = json.JSONDecoder().raw_decode(text)[0]
            except ValueError:
                continue
        yield first_json(text)


def _as_posting(item: Json) -> Json | None:
    long_texts = [
        key for key, text in item.items() if isinstance(text, str) and len(text) > _SHORTEST_DESCRIPTION
    ]
    texts = dict.fromkeys(item[key] for key in long_texts if _TEXT_KEY.search(key.lower()))
    if not texts:
        return None
    by_key = {key.lower().replace("_", "").replace("-", ""): value for key, value in item.items() if value}
    if _TITLE_KEYS.isdisjoint(by_key):
        return None
    posting = {
        name: next((by_key[key] for key in keys if key in by_key), None) for name, keys in STATE_KEYS.items()
    }
    for name in ("hiringOrganization", "jobLocation"):
        posting[name] = _named(posting[name])
    # A description often comes twice, as HTML and as plain text.
    marked_up = [text for text in texts if "</" in text or "&lt;" in text]
    return {**posting, "description": "\n".join(marked_up or texts)}


def _named(value: Any) -> Any:
    """An object as its name, whichever key the application keeps that under."""
    values = value if isinstance(value, list) else [value]
    return [
        next(filter(None, map(item.get, _NAME_KEYS)), item) if isinstance(item, dict) else item
        for item in values
    ]
