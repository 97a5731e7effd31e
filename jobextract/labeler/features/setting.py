"""Where each mention stands: in the ad's own region or the site's, among facts, links or contact details."""

import numpy as np

from jobextract.labeler.features.bounds import Mask, columns, totals
from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.features.signature import PHRASE
from jobextract.labeler.features.survey import Survey
from jobextract.labeler.mentions.mention import MentionType
from jobextract.segment import Zone

_NEAR, _AROUND = 1, 4  # fragments on either side
_SHORT_LINE = 8  # words
_MOSTLY_PLACES = 3  # quarters of a mention's words
_OPENING_SENTENCES = 3


def settings(survey: Survey) -> Floats:
    """One row a mention."""
    stack = survey.stack
    traits, signs, count = stack.traits, stack.design.lexicon.signs, len(stack.mentions)
    words = stack.mention_view
    parts = [
        traits.of_fragments(_of_fragments(survey)),
        *(signs.in_texts(part, count) for part in (words.text, words.before)),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _of_fragments(survey: Survey) -> Floats:
    stack = survey.stack
    layout, signs = stack.layout, stack.fragment_signs
    pages, words = layout.pages, layout.word_count
    is_short = words <= _SHORT_LINE
    in_body, in_region = survey.in_body, survey.in_region
    is_prose = in_region & ~is_short
    sentences = pages.running_counts(is_prose)
    own = columns(
        in_body,
        in_region,
        np.log1p(words) / 3,
        survey.in_field[:, -1],
        is_prose & (sentences <= _OPENING_SENTENCES),
        in_region & (sentences == 0),
        in_region & (sentences == sentences[pages.end - 1]),
        np.log1p(np.abs(survey.past_title)) / 5,
        np.log1p(pages.end - pages.rows) / 5,
        np.log1p(stack.lookalikes) / 3,
        layout.is_repeated,
        stack.has_address,
    )
    heading = np.maximum(pages.latest(layout.is_heading), pages.start)
    under = signs.take(heading, axis=0) * (heading < pages.rows)[:, None]
    offers = _offers(survey, is_short)
    running = totals(offers)
    near, around = (
        running.take(np.minimum(pages.rows + reach + 1, pages.end), axis=0)
        - running.take(np.maximum(pages.rows - reach, pages.start), axis=0)
        - offers
        for reach in (_NEAR, _AROUND)
    )
    parts = [own, signs, under, np.sqrt(near, dtype=np.float32), np.sqrt(around, dtype=np.float32) / 2]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _offers(survey: Survey, is_short: Mask) -> Mask:
    """What each fragment holds that tells of the lines around it."""
    stack, traits = survey.stack, survey.stack.traits
    is_line = traits.is_on_line
    kinds = columns(
        traits.kind == MentionType.SALARY,
        traits.kind == MentionType.DATE,
        is_line & (traits.shapes[:, 1] >= _MOSTLY_PLACES),
        is_line & (survey.score("title" + PHRASE) > 0),
        is_line & (survey.score("company" + PHRASE) > 0),
    )
    mention, kind = kinds.nonzero()
    values = np.zeros((len(is_short) + 1, kinds.shape[1]), bool)  # row -1 takes those of embedded data
    values[traits.fragment[mention], kind] = True
    others = columns(stack.layout.within(Zone.LINK) > 0, ~is_short, stack.has_address)
    return np.concatenate([values[:-1], (stack.fragment_signs > 0) & is_short[:, None], others], axis=1)
