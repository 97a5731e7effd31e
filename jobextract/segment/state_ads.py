"""Find an ad that exists only in the state of a page's application."""

import html
from collections.abc import Iterator
from typing import Any

from jobextract.patterns import on_first_use
from jobextract.segment.dom import Element
from jobextract.segment.embedded import Posting
from jobextract.segment.linked_data import Graph, is_posting
from jobextract.segment.loose_json import Json, json_objects
from jobextract.segment.state import decoded, states

# For each JobPosting property, the keys that applications keep it under: lower case, without separators.
STATE_KEYS = {
    "title": "jobtitle title postingtitle positiontitle jobname position name".split(),
    "hiringOrganization": "hiringorganization companyname company employername employer organization".split(),
    "jobLocation": "joblocation locationname location locations primarylocation city".split(),
    "jobLocationType": """joblocationtype workplacetype workplacetypes workplace locationtype workmode
        workmodel workarrangement remotetype remotestatus remotepolicy""".split(),
    "datePosted": "dateposted posteddate postedat postedon publishedat publisheddate publicationdate".split(),
    "validThrough": "validthrough closingdate deadline".split(),
    "employmentType": "employmenttype jobtype worktype".split(),
    "salaryCurrency": "salarycurrency currency".split(),
    "baseSalary": "basesalary salary salarytext salaryrange compensation".split(),
}
# Boards set the second for hybrid jobs too, so these count only where no key names the mode.
_MODE_FLAGS = {"Hybrid": ("ishybrid", "hybrid"), "TELECOMMUTE": ("isremote", "remote", "telecommuting")}
_NAMED = ("hiringOrganization", "jobLocation", "jobLocationType", "employmentType")
_NAME_KEYS = ("name", "label", "text", "displayName", "title", "city")
_TEXT_KEY = on_first_use(
    "description|content|body|responsibilities|duties|requirements|qualifications|benefits"
)
_LIST_KEYS = ("responsibilities", "duties", "requirements", "qualifications", "benefits")
_TITLE_KEYS = frozenset(STATE_KEYS["title"])
_SHORTEST_DESCRIPTION = 120
_MOST_CHARACTERS = 5_000_000  # of long texts, which a state may refer to again and again


def state_postings(root: Element) -> Iterator[Posting]:
    """Each object in the page's state that has a title and a long text, as a JobPosting."""
    characters = 0
    for state, element in states(root):
        pending = [state]
        while pending:
            for item in json_objects(pending.pop()):
                long_texts = {
                    key: text
                    for key, text in item.items()
                    if isinstance(text, str) and len(text) > _SHORTEST_DESCRIPTION
                }
                characters += sum(map(len, long_texts.values()))
                if characters > _MOST_CHARACTERS:
                    return
                pending += filter(None, map(decoded, long_texts.values()))  # JSON in a string
                if long_texts and is_posting(item) and "description" in long_texts and "title" in item:
                    yield Posting(Graph([]).plain(item), element)
                elif (long_texts or not item.keys().isdisjoint(_LIST_KEYS)) and (
                    posting := _as_posting(item, long_texts)
                ):
                    yield Posting(posting, element)


def _as_posting(item: Json, long_texts: dict[str, str]) -> Json | None:
    texts = dict.fromkeys(text for key, text in long_texts.items() if _TEXT_KEY.search(key.lower()))
    # A description often comes twice, as HTML and as plain text.
    marked_up = [text for text in texts if "</" in text or "&lt;" in text]
    parts = [*(marked_up or texts), *filter(None, (_as_list(key, item.get(key)) for key in _LIST_KEYS))]
    if not parts:
        return None
    by_key = {key.lower().replace("_", "").replace("-", ""): value for key, value in item.items() if value}
    if _TITLE_KEYS.isdisjoint(by_key):
        return None
    posting = {
        name: next((by_key[key] for key in keys if key in by_key), None) for name, keys in STATE_KEYS.items()
    }
    flagged = (mode for mode, keys in _MODE_FLAGS.items() if any(by_key.get(key) is True for key in keys))
    posting["jobLocationType"] = posting["jobLocationType"] or next(flagged, None)
    return {**posting, **{name: _named(posting[name]) for name in _NAMED}, "description": parts}


def _as_list(key: str, value: Any) -> str:
    """A list of texts as HTML, under its key as a heading."""
    texts = [text for text in value if isinstance(text, str)] if isinstance(value, list) else []
    items = "".join(f"<li>{html.escape(text)}</li>" for text in texts)
    return items and f"<h3>{key.title()}</h3><ul>{items}</ul>"


def _named(value: Any) -> Any:
    """An object as its name, whichever key the application keeps that under."""
    values = value if isinstance(value, list) else [value]
    return [
        next(filter(None, map(item.get, _NAME_KEYS)), item) if isinstance(item, dict) else item
        for item in values
    ]
