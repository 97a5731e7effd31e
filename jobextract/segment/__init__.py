"""Page -> fragments with their DOM context, and the data embedded beside them."""

from jobextract.segment.document import Document, segment
from jobextract.segment.fragments import Fragment
from jobextract.segment.markup import Zone

__all__ = ["Document", "Fragment", "Zone", "segment"]
