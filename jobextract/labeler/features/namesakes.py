"""What the rest of the page says of a value: who else bears the name, and what kind of place it is."""

import re
from functools import cached_property, lru_cache

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import Mention, MentionType, Source
from jobextract.segment import Zone
from jobextract.values.places.gazetteer import look_up

_MOST_TEXT = 50_000  # characters in which a name's repeats are counted
_MAIL_HOST = re.compile(r"@([\w.-]{3,40})")
_NOT_LETTERS = re.compile(r"[\W_]+")
_PLACE_PART = re.compile(r"[^,;|/()·•–-]+")
_MOST_PLACE_PARTS = 4
_LEAST_MERIT = -1.5
_SITE_SOURCES = (Source.SITE_NAME, Source.LOGO)
_SITE_ZONES = Zone.MENU | Zone.FOOTER | Zone.DIALOG | Zone.CONTROL


class Namesakes:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._mentions = survey, survey.page.mentions

    def inputs(self, field: str, best: list[int], merit: Floats) -> Floats:
        """One row for each of the mentions in `best`."""
        mentions = [self._mentions[index] for index in best]
        if mentions[0].kind is not MentionType.NAME:
            return self._of_figures(mentions)
        keys = [mention.key for mention in mentions]
        holds = np.array([key in other != key for key in keys for other in keys]).reshape(len(keys), -1)
        lead = np.maximum(merit[best] - _LEAST_MERIT, 0)
        related = [(lead * relation).max(axis=1) for relation in (holds, holds.T)]
        row = {"title": self._of_title, "company": self._of_company}.get(field, self._of_place)
        return np.column_stack([*related, np.array(list(map(row, mentions)), np.float32)])

    def _of_title(self, mention: Mention) -> tuple[float, ...]:
        text = mention.text.lower()
        return (
            *self._repeats(text),
            len(text) / len(self._page_title) if text in self._page_title else 0,
            self._page_title.startswith(text),
            _share_in(text, self._page_title),
            _share_in(text, self._address),
            _share_in(text, self._ad_text),
        )

    def _of_company(self, mention: Mention) -> tuple[float, ...]:
        text, key = mention.text.lower(), mention.key
        first_word = text.removeprefix("the ").partition(" ")[0]
        return (
            *self._repeats(text),
            min(self._ad_text.count(first_word), 9) ** 0.5 / 2,
            any(key in host or (len(first_word) > 2 and first_word in host) for host in self._mail_hosts),
            any(key in name or name in key for name in self._site_names),
            # "Marketing" and "Us" also stand in lower case; a name does not.
            mention.text != text and f" {text} " in self._cased_text,
            self._page_title.endswith(text),
            self._page_title.startswith(text),
            bool(self._mail_hosts),
        )

    def _of_place(self, mention: Mention) -> tuple[float, ...]:
        first, *kinds = _place_kinds(mention.text)
        before = mention.before.rstrip().rpartition(" ")[2]
        in_prose = mention.source >= Source.PROSE
        return (
            *self._repeats(first),
            *kinds,
            first in self._page_title,
            first in self._address,
            # "University of Ghana" and "Boston Children's" are names.
            in_prose and (before.istitle() or (before == "of" and not mention.before.islower())),
            in_prose and mention.after[:1] == " " and mention.after[1:2].isupper(),
        )

    def _of_figures(self, mentions: list[Mention]) -> Floats:
        days = [day.toordinal() if m.date and (day := m.date.day("GB")) else 0 for m in mentions]
        earliest = min(filter(None, days), default=0)
        rows = [
            (
                day > 0 and day == earliest,
                day > 0 and day == max(days),
                np.log1p(day - earliest) / 5 if day else 0,
                len(mention.before.split()) ** 0.5 / 3,
                len(mention.after.split()) ** 0.5 / 3,
                len(mention.text) ** 0.5 / 4,
            )
            for mention, day in zip(mentions, days, strict=True)
        ]
        return np.array(rows, np.float32)

    def _repeats(self, text: str) -> list[float]:
        """How often the ad itself has the text, and how often the site around it."""
        return [min(part.count(text), 9) ** 0.5 / 2 for part in (self._ad_text, self._site_text)]

    @cached_property
    def _texts(self) -> tuple[str, str]:
        parts: tuple[list[str], list[str]] = ([], [])
        fragments = self._survey.page.document.fragments
        for fragment, in_region in zip(fragments, self._survey.in_region.tolist(), strict=True):
            parts[not in_region or fragment.zones & _SITE_ZONES > 0].append(fragment.text)
        return " \n ".join(parts[0])[:_MOST_TEXT], " \n ".join(parts[1])[:_MOST_TEXT]

    @cached_property
    def _cased_text(self) -> str:
        return self._texts[0]

    @cached_property
    def _ad_text(self) -> str:
        return self._texts[0].lower()

    @cached_property
    def _site_text(self) -> str:
        return self._texts[1].lower()

    @cached_property
    def _page_title(self) -> str:
        return self._survey.page.document.embedded.meta_text("title").lower()

    @cached_property
    def _address(self) -> str:
        return (self._survey.page.url or "").lower().partition("//")[2].partition("/")[2]

    @cached_property
    def _mail_hosts(self) -> list[str]:
        return [_NOT_LETTERS.sub("", host) for host in _MAIL_HOST.findall(self._ad_text + self._site_text)]

    @cached_property
    def _site_names(self) -> set[str]:
        return {m.key for m in self._mentions if m.source in _SITE_SOURCES or "©" in m.before}


def _share_in(text: str, other: str) -> float:
    words = [word for word in _NOT_LETTERS.split(text) if len(word) > 2]
    return sum(map(other.__contains__, words)) / len(words) if words else 0


@lru_cache(maxsize=2000)
def _place_kinds(text: str) -> tuple[str, float, float, float, float, float, float]:
    """The first part of a place, in lower case; then what that part can be, and what the others can."""
    parts = [part for part in map(str.strip, _PLACE_PART.findall(text)) if part][:_MOST_PLACE_PARTS] or [text]
    first, *others = map(look_up, parts)
    return (
        parts[0].lower(),
        bool(first and first.country),
        bool(first and first.regions),
        first.cities[0].size / 6 if first and first.cities else 0,
        bool(first and first.is_everyday_word),
        any(other and other.is_area for other in others),
        any(other and other.cities and not other.is_area for other in others),
    )
