"""How large an input may be. Each limit is far above real pages, and is stated in docs/inputs.md."""

from jobextract.errors import PageError

MB = 1_000_000

MAX_FILE_BYTES = 50 * MB  # one saved page, with the images that are inlined in it
MAX_PAGE_SIZE = 10 * MB  # its markup without those images, or one row of a table
MAX_TAGS = 150_000  # a parsed element or attribute takes far more memory than its markup
MAX_ATTRIBUTES = 400_000
MAX_TEXT_LINES = 100_000
MAX_JSON_SIZE = 200 * MB  # one object around all the rows, which has to be parsed whole
MAX_JSON_VALUES = 2_000_000  # the objects and arrays in it
MAX_PDF_PAGES = 100
MAX_PDF_CHARACTERS = 300_000
MAX_ARCHIVE_DEPTH = 4  # layers of packing; a .tar.gz is two
UNPACK_ALLOWANCE = 200 * MB
MAX_UNPACK_RATIO = 500  # pages compress about 5 to 1, and a run of one byte 1,000 to 1


def too_large(what: str, limit: int) -> PageError:
    return PageError(f"the {what} is larger than the limit of {limit // MB} MB")


class UnpackBudget:
    """The bytes that one input file may still unpack to, over all the archives nested in it."""

    def __init__(self) -> None:
        self._left = UNPACK_ALLOWANCE

    def earn(self, packed_bytes: int) -> None:
        self._left += packed_bytes * MAX_UNPACK_RATIO

    def spend(self, unpacked_bytes: int) -> None:
        self._left -= unpacked_bytes
        if self._left < 0:
            raise PageError(
                f"the archive unpacks to more than the limit of {MAX_UNPACK_RATIO} times its size"
            )
