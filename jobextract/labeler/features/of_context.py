"""What the second stage sees of a fragment: its scores beside those of its neighbours, list and section."""

import numpy as np

from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.of_sentences import FragmentTable
from jobextract.labeler.stages.network import sigmoid
from jobextract.segment import Zone

_WINDOWS = (1, 3, 8, 25)


def context_inputs(view_scores: Floats, layout: FragmentTable) -> Floats:
    """One row a fragment, from first-stage scores of shape (fragments, views, outputs)."""
    count = len(view_scores)
    scores = view_scores.sum(axis=1)
    # Headings would only dilute the evidence of the sentences around them.
    counted = 1.0 - 0.9 * layout.is_heading[:, None]
    evidence = np.concatenate([sigmoid(3 * scores) * counted, counted], axis=1)
    totals = np.concatenate([np.zeros((1, evidence.shape[1])), evidence.cumsum(axis=0)])

    place = np.arange(count)
    item = layout.within(Zone.ITEM)
    starts_run = (
        _changes(layout.section) | _changes(item) | _changes(layout.tag) | _changes(layout.is_heading)
    )
    section_start, section_end = _bounds(_changes(layout.section))
    run_start, run_end = _bounds(starts_run)
    line_start, line_end = _bounds(_changes(layout.line))
    spans = [
        (line_start, place),
        (place + 1, line_end),
        (run_start, place),
        (place + 1, run_end),
        (run_start, run_end),
        (section_start, section_end),
        (section_start[np.maximum(section_start - 1, 0)], section_start),
        (section_end, section_end[np.minimum(section_end, count - 1)]),
        (place * 0, section_start),
        (section_end, place * 0 + count),
        *((np.maximum(place - width, 0), place) for width in _WINDOWS),
        *((place + 1, np.minimum(place + 1 + width, count)) for width in _WINDOWS),
    ]
    starts, ends = np.array(spans).transpose(1, 2, 0)
    sums = totals[ends] - totals[starts]
    means = sums[:, :, :-1] / (sums[:, :, -1:] + 0.3)

    sizes = (
        layout.word_count,
        place - section_start,
        section_end - place,
        run_end - run_start,
        line_end - line_start,
        np.maximum(layout.depth - layout.shared_depth, 0),
        totals[:-1, -2],
        totals[-1, -2] - totals[1:, -2],
    )
    columns = [
        view_scores.reshape(count, -1),
        scores,
        evidence[:, :-1],
        means.reshape(count, -1),
        np.log1p(np.abs(np.array(sizes).T)) / 2,
        layout.shape(),
        layout.ending[:, None] == (1, 2),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _changes(values: Ints) -> Ints:
    return np.concatenate([[True], values[1:] != values[:-1]])


def _bounds(starts_group: Ints) -> tuple[Ints, Ints]:
    """For each fragment, where its group of consecutive fragments starts and ends."""
    edges = np.append(np.flatnonzero(starts_group), len(starts_group))
    group = starts_group.cumsum() - 1
    return edges[group], edges[group + 1]
