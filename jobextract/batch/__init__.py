"""Many pages: in this process, on local cores or on a cluster, and always in input order."""

from jobextract.batch.many import extract_many

__all__ = ["extract_many"]
