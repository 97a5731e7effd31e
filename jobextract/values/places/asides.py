"""What stands among a job's places and is none of them: places that it excludes, and time zones."""

import re

from jobextract.languages import alternation

_EXCLUDED = re.compile(
    rf"(?<=\W)(?i:{alternation('places.exclusions')})[.:]?[ -](?:[a-z]+:? ){{0,4}}(?![a-z])"
    rf"([^;|()\[\]]{{1,200}})"
)
_REACH = 60  # characters from the word that excludes to its first place
# EST is also Estonia's code. Two letters are mostly a state's or a country's, so they need more to go by.
_ZONE_CODE = r"[ECMP][SD]T|[CE]ES?T|GMT|UTC|[BIJK]ST|A[ECW][SD]T|NZ[SD]T|SGT|HKT|ET"
_ZONE_NAME, _TIME = alternation("places.time_zones"), alternation("places.times")
_TIME_ZONE = re.compile(
    rf"\b(?:(?:{_ZONE_CODE})(?: ?[+−-] ?\d\d?)?(?i: {_TIME})?|(?:[CMP]T|(?i:{_ZONE_NAME}))(?i: {_TIME})"
    rf"|(?<=ET[/-])[CMP]T|[CMP]T(?=[/-]ET)|(?<=\()(?:PT|A[SD]T|AKST|HST|[CEW][AE]T|SAST|(?i:{_ZONE_NAME}))(?=\))|(?i:{_TIME})"
    rf"|(?<=[,-] )(?i:{_ZONE_NAME})$)\b"
)


def without_asides(text: str) -> str:
    """The text with blanks for them, so that every offset stays valid."""
    return _TIME_ZONE.sub(_blank, _EXCLUDED.sub(_blank, text))


def without_exclusions(text: str) -> str:
    return _EXCLUDED.sub(_blank, text)


def not_excluded(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans of places but for those that are excluded. "Outside Sales, Dallas" excludes none."""
    for match in _EXCLUDED.finditer(text, max(spans[0][0] - _REACH, 0), spans[-1][1]):
        if any(start == match.start(1) for start, _ in spans):
            spans = [span for span in spans if not match.start() <= span[0] < match.end()]
    return spans


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
