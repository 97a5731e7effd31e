"""Where each mention stands: in the ad's own region or the site's, among facts, links or contact details."""

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import MentionType, Source
from jobextract.segment import Zone

_NEAR, _AROUND = 1, 4  # fragments on either side
_SHORT_LINE = 8  # words
_MOSTLY_PLACES = 3  # quarters of a mention's words
_OPENING_SENTENCES = 3


def settings(survey: Survey) -> Floats:
    """One row a mention."""
    page = survey.page
    traits, signs, count = page.traits, page.design.lexicon.signs, len(page.mentions)
    words = page.mention_view
    columns = [
        traits.of_fragments(_of_fragments(survey)),
        *(signs.in_texts(part, count) for part in (words.text, words.before)),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _of_fragments(survey: Survey) -> Floats:
    page, ad = survey.page, survey.ad
    layout, traits = page.layout, page.traits
    count, words = len(layout.tag), layout.word_count
    place, is_short = np.arange(count), words <= _SHORT_LINE
    in_body, in_region = survey.in_body, survey.in_region

    # What each fragment offers. Row -1 takes the mentions of embedded data.
    offers = np.zeros((count + 1, 5), np.float32)
    is_line = (traits.source >= Source.LINE) & (traits.source <= Source.PART)
    kinds = (
        traits.kind == MentionType.SALARY,
        traits.kind == MentionType.DATE,
        is_line & (traits.shapes[:, 1] >= _MOSTLY_PLACES),
        is_line & (survey.score("title" + PHRASE) > 0),
        is_line & (survey.score("company" + PHRASE) > 0),
    )
    mention, kind = np.array(kinds).T.nonzero()
    offers[traits.fragment[mention], kind] = 1
    local = np.column_stack(
        [
            offers[:-1],
            page.fragment_signs * is_short[:, None],
            layout.within(Zone.LINK),
            ~is_short,
            page.has_address,
        ]
    )
    totals = np.concatenate(
        [np.zeros((1, local.shape[1]), np.float32), local.cumsum(axis=0, dtype=np.float32)]
    )
    near, around = (
        totals[np.minimum(place + reach + 1, count)] - totals[np.maximum(place - reach, 0)] - local
        for reach in (_NEAR, _AROUND)
    )
    sentences = (in_region & ~is_short).cumsum()
    own = (
        in_body,
        in_region,
        np.log1p(words) / 3,
        survey.in_field[:, -1],
        in_region & ~is_short & (sentences <= _OPENING_SENTENCES),
        in_region & (sentences == 0),
        in_region & (sentences == sentences[-1]),
        np.log1p(np.abs(place - ad.title)) / 5,
        np.log1p(count - place) / 5,
        np.log1p(page.lookalikes) / 3,
        layout.is_repeated,
        page.has_address,
    )
    heading = np.maximum.accumulate(place * layout.is_heading)
    under = page.fragment_signs[heading] * (heading < place)[:, None]
    return np.column_stack([np.array(own).T, page.fragment_signs, under, np.sqrt(near), np.sqrt(around) / 2])
