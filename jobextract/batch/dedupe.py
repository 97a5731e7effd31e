"""Telling repeats of one ad."""

import re

from jobextract.record import LIST_FIELDS, Job

WORD = re.compile(r"\w+")


def fingerprint(job: Job) -> str | None:
    """What copies of an ad share, wherever and whenever they were saved. None for a page that is no ad.

    Case, spacing and punctuation do not count. The same text for another place or pay is another ad.
    """
    import hashlib  # loads OpenSSL, which a run without --dedupe can do without

    if not job.is_job:
        return None
    sentences = [sentence for field in LIST_FIELDS for sentence in getattr(job, field)]
    facts = [job.title, job.company, job.location, job.salary_min, job.salary_max]
    # With no text to compare, only an address or a reference shows two records to be one ad.
    identity = " ".join(sentences) or job.url or job.job_id
    if not identity:
        return None
    words = "|".join(" ".join(WORD.findall(str(part or "").casefold())) for part in [*facts, identity])
    return hashlib.blake2b(words.encode(), digest_size=12).hexdigest()
