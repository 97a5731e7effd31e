"""One page as the report holds it: a row for the table, and packed parts that open on demand."""

import base64
import json
import zlib
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from jobextract.export.review.slim import slim_html
from jobextract.export.review.values import Json, label_values, offers
from jobextract.fields.assemble import fill
from jobextract.fields.sheet import Sheet
from jobextract.labeler.labelling import Labelling
from jobextract.labeler.reading import Reading
from jobextract.record import LIST_FIELDS
from jobextract.segment import Document, Zone, segment
from jobextract.sources import Page

if TYPE_CHECKING:
    from jobextract.pipeline import Analysis

# Shown, but not corrected: labels have no place for them.
OTHER_KEYS = "city region country work_mode closing_date job_id language saved_date url".split()
NEAR_MISS = 0.15  # a sentence that was left out with this probability is pointed out


def entry_of(page: Page, analysis: "Analysis", today: date | None) -> Json:
    """`today` is what the page's relative dates count from."""
    job, labelling = analysis.job, analysis.labelling
    kind = "failed" if job.error else "ad" if job.is_job else "not_ad"
    entry: Json = {"source": job.source or "", "kind": kind, "values": {}, "lists": {}}
    if job.error:
        return entry | {"error": job.error}
    document = segment(page.html)
    detail: Json = {"fragments": [], "offers": {}}
    if labelling:
        if not job.is_job:
            analysis = _read_as_ad(document, analysis, labelling, today)
        entry["values"] = label_values(analysis.job, analysis.grounds)
        for key, _, basis in analysis.grounds:
            if key in LIST_FIELDS:
                entry["lists"].setdefault(basis.fragment, []).append(key)
        detail["fragments"] = _fragments(analysis, labelling)
        detail["offers"] = offers(analysis.job, analysis.fragments, labelling, today)
    record = job.to_dict()
    detail["others"] = {key: record[key] for key in OTHER_KEYS if record[key]}
    html = slim_html(page.html, document)
    carried = {"url": job.url, "saved_date": today and today.isoformat(), "html": html}
    return entry | {"detail": _packed(detail), "carried": _packed(carried)}


def _read_as_ad(
    document: Document, analysis: "Analysis", labelling: Labelling, today: date | None
) -> "Analysis":
    """What the record would be, so that a reviewer who calls the page an ad does not start from nothing."""
    sheet = Sheet(values={"language": analysis.job.language})
    ad = fill(sheet, Reading(document, analysis.job.url), labelling, today)
    job = replace(analysis.job, **sheet.values)
    return replace(analysis, job=job, fragments=document.fragments, grounds=sheet.grounds, ad=ad)


def _fragments(analysis: "Analysis", labelling: Labelling) -> list[Json]:
    in_ad = {id(fragment) for fragment in analysis.ad}
    listed = {value for key, value, _ in analysis.grounds if key in LIST_FIELDS}
    odds = labelling.lists[:, : len(LIST_FIELDS)]
    found, line = [], -1
    for fragment, likeliest, chance in zip(
        analysis.fragments, odds.argmax(axis=1).tolist(), odds.max(axis=1).tolist(), strict=True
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
