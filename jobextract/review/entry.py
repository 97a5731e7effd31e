"""One page as the report holds it: its record, and packed parts that open on demand."""

import base64
import json
import zlib
from dataclasses import replace

from jobextract.fields.draft import Ground
from jobextract.labeler.scores import PageScores
from jobextract.labels.applying import MADE_KEYS, as_labelled, as_no_ad
from jobextract.labels.checks import FIRST_FIELDS
from jobextract.labels.files import Labelled
from jobextract.labels.forms import LEADERS, Values
from jobextract.labels.matching import page_id
from jobextract.options import Options
from jobextract.pipeline import Extraction, extraction_of
from jobextract.record import LABELLED_KEYS, LIST_FIELDS, Job
from jobextract.review.offers import offers
from jobextract.review.slim import slim_html
from jobextract.segment import Zone, segment
from jobextract.segment.fragments import xpath_of
from jobextract.sources import Page
from jobextract.values.places.regions import region_name

NEAR_MISS = 0.15  # a sentence that was left out with this probability is pointed out


def entry_of(page: Page, extraction: Extraction, options: Options, labelled: Labelled | None) -> Values:
    """`record` is the page read as an ad, and `otherwise` its record if it is none."""
    job = extraction.job
    entry: Values = {"source": job.source or "", "kind": "ad" if job.is_job else "not_ad"}
    if job.error:
        return entry | {
            "kind": "failed",
            "error": job.error,
            "record": {},
            "otherwise": _filled(job.to_dict()),
        }
    otherwise = as_no_ad(job.to_dict())
    detail: Values = {"fragments": [], "offers": {}, "grounds": {}}
    if draft := extraction.draft:
        if not job.is_job:  # so that a reviewer who calls it an ad does not start from nothing
            as_ad = replace(options, assume_ads=True)
            extraction = extraction_of(page, draft.scores.model, as_ad, features=draft.features)
        detail = _detail(extraction)
    if labelled:
        entry["given"] = _work_of(labelled, extraction.job)
        otherwise = otherwise if labelled.is_ad else as_labelled(job, labelled).to_dict()
    regions = [extraction.job.region_code, labelled and entry["given"]["record"]["region_code"]]
    today = page.saved_date or options.as_of
    html = slim_html(page.html, draft.document if draft else segment(page.html))
    return entry | {
        "id": page_id(page),
        "regionNames": _filled({code: region_name(code) for code in regions if code}),
        "record": _filled(extraction.job.to_dict() | {"is_job": True}),
        "otherwise": _filled(otherwise),
        "detail": _packed(detail),
        "carried": _packed(
            _filled({"url": job.url, "saved_date": today and today.isoformat()}) | {"html": html}
        ),
    }


def _work_of(labelled: Labelled, ad: Job) -> Values:
    """A label as the page's work.js keeps what a reviewer did."""
    record = (as_labelled(ad, labelled) if labelled.is_ad else ad).to_dict()
    known = list(filter(labelled.knows, LABELLED_KEYS))
    return {
        "kind": labelled.label["kind"],
        "checked": labelled.is_checked and (not labelled.is_ad or FIRST_FIELDS.issubset(known)),
        "known": known,
        "changed": labelled.review.get("changed", ""),
        "record": {key: record[key] for key in MADE_KEYS} | {"is_job": True},
    }


def _detail(extraction: Extraction) -> Values:
    draft = extraction.draft
    assert draft
    grounds: dict[str, list[Values]] = {}
    for ground in extraction.grounds:
        grounds.setdefault(LEADERS.get(ground[0], ground[0]), []).append(_ground(ground))
    return {"fragments": _fragments(extraction, draft.scores), "offers": offers(draft), "grounds": grounds}


def _ground(ground: Ground) -> Values:
    _, value, basis = ground
    is_unseen = basis.fragment < 0 and basis.element is not None
    return {
        "text": str(value),
        "origin": basis.origin,
        "confidence": round(basis.confidence, 2),
        "fragment": basis.fragment,
        "xpath": xpath_of(basis.element) if is_unseen else None,
    }


def _fragments(extraction: Extraction, scored: PageScores) -> list[Values]:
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
            "nearMiss": is_near_miss and LIST_FIELDS[likeliest],
        }
        found.append({name: trait for name, trait in traits.items() if trait})
        line = fragment.line
    return found


def _filled(values: Values) -> Values:
    return {key: value for key, value in values.items() if value not in (None, [])}


def _packed(value: Values) -> str:
    return base64.b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()
