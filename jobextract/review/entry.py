"""One page as the report holds it: a row for the table, and packed parts that open on demand."""

import base64
import json
import zlib
from datetime import date

from jobextract.labeler.scores import PageScores
from jobextract.options import Options
from jobextract.pipeline import Extraction, extraction_of
from jobextract.record import LIST_FIELDS
from jobextract.review.slim import slim_html
from jobextract.review.values import Json, label_values, offers
from jobextract.segment import Zone, segment
from jobextract.sources import Page

# Shown, but not corrected: labels have no place for them.
OTHER_KEYS = "city region country work_mode closing_date job_id language saved_date url".split()
NEAR_MISS = 0.15  # a sentence that was left out with this probability is pointed out


def entry_of(page: Page, extraction: Extraction, today: date | None) -> Json:
    """`today` is what the page's relative dates count from."""
    job, scored = extraction.job, extraction.scored
    kind = "failed" if job.error else "ad" if job.is_job else "not_ad"
    entry: Json = {"source": job.source or "", "kind": kind, "values": {}, "lists": {}}
    if job.error:
        return entry | {"error": job.error}
    document = segment(page.html)
    detail: Json = {"fragments": [], "offers": {}}
    if scored:
        if not job.is_job:
            extraction = _read_as_ad(page, scored, today)
        entry["values"] = label_values(extraction.job, extraction.grounds)
        for key, _, basis in extraction.grounds:
            if key in LIST_FIELDS:
                entry["lists"].setdefault(basis.fragment, []).append(key)
        detail["fragments"] = _fragments(extraction, scored)
        detail["offers"] = offers(extraction.job, extraction.fragments, scored, today)
    record = job.to_dict()
    detail["others"] = {key: record[key] for key in OTHER_KEYS if record[key]}
    html = slim_html(page.html, document)
    carried = {"url": job.url, "saved_date": today and today.isoformat(), "html": html}
    return entry | {"detail": _packed(detail), "carried": _packed(carried)}


def _read_as_ad(page: Page, scored: PageScores, today: date | None) -> Extraction:
    """What the record would be, so that a reviewer who calls the page an ad does not start from nothing."""
    return extraction_of(page, scored.model, Options(as_of=today, assume_ads=True), features=scored.page)


def _fragments(extraction: Extraction, scored: PageScores) -> list[Json]:
    in_ad = {id(fragment) for fragment in extraction.ad}
    listed = {value for key, value, _ in extraction.grounds if key in LIST_FIELDS}
    odds = scored.lists[:, : len(LIST_FIELDS)]
    found, line = [], -1
    for fragment, likeliest, chance in zip(
        extraction.fragments, odds.argmax(axis=1).tolist(), odds.max(axis=1).tolist(), strict=True
    ):
        is_near_miss = chance >= NEAR_MISS and fragment.text not in listed
        traits = {
            "text": fragment.text,
            "valueStart": fragment.value_start,
            "inAd": id(fragment) in in_ad,
            "isHeading": fragment.is_heading,
            "isItem": bool(fragment.zones & Zone.ITEM),
            "runsOn": fragment.line == line,
            "confidence": round(chance, 2),
            "nearMiss": is_near_miss and LIST_FIELDS[likeliest],
        }
        found.append({name: trait for name, trait in traits.items() if trait})
        line = fragment.line
    return found


def _packed(value: Json) -> str:
    return base64.b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()
