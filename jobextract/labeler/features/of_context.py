"""What the second stage sees of a fragment: its scores beside those of its neighbours, list and section."""

import numpy as np

from jobextract.labeler.features.blocks import DenseBlocks
from jobextract.labeler.features.bounds import columns, totals
from jobextract.labeler.features.fragment_table import FragmentTable
from jobextract.labeler.features.hashing import Floats, Ints
from jobextract.labeler.features.survey import bodies, joined_depths
from jobextract.labeler.stages.linear import first_guess
from jobextract.segment import Zone

_WINDOWS = (1, 3, 8, 25)
_HEADING_WEIGHT = 0.1  # headings would only dilute the evidence of the sentences around them
_SMOOTHING = 0.3  # fragments of no field that are added to every span
_FAINT_GUESS = 0.1  # a page's best guess at a field counts for little when it is no better than this


class Context:
    """First-stage scores, of shape (fragments, views, outputs), and the groups that the fragments form."""

    def __init__(self, view_scores: Floats, layout: FragmentTable) -> None:
        self.view_scores, self.layout = view_scores, layout
        counted = 1.0 - (1 - _HEADING_WEIGHT) * layout.is_heading[:, None]
        self.guesses = first_guess(view_scores)
        self.evidence = np.concatenate([self.guesses * counted, counted], axis=1)
        self.totals = totals(self.evidence)
        self.row, is_first = layout.pages.rows, layout.pages.place == 0
        self.page = layout.pages.start, layout.pages.end
        starts_section = _changes(layout.section) | is_first
        kinds = (layout.within(Zone.ITEM), layout.tag, layout.is_heading)
        self.section = _bounds(starts_section)
        self.run = _bounds(np.logical_or.reduce([starts_section, *map(_changes, kinds)]))
        self.line = _bounds(_changes(layout.line) | is_first)


CONTEXT_BLOCKS = DenseBlocks[Context]()


@CONTEXT_BLOCKS.block("own scores@1")
def _own_scores(seen: Context) -> Floats:
    views = seen.view_scores
    return np.concatenate([views.reshape(len(views), -1), views.sum(axis=1), seen.evidence[:, :-1]], axis=1)


@CONTEXT_BLOCKS.block("neighbours@1")
def _neighbours(seen: Context) -> Floats:
    row, (page_start, page_end) = seen.row, seen.page
    (line_start, line_end), (run_start, run_end) = seen.line, seen.run
    section_start, section_end = seen.section
    spans = [
        (line_start, row),
        (row + 1, line_end),
        (run_start, row),
        (row + 1, run_end),
        (run_start, run_end),
        (section_start, section_end),
        (section_start[np.maximum(section_start - 1, page_start)], section_start),
        (section_end, section_end[np.minimum(section_end, page_end - 1)]),
        (page_start, section_start),
        (section_end, page_end),
        *((np.maximum(row - width, page_start), row) for width in _WINDOWS),
        *((row + 1, np.minimum(row + 1 + width, page_end)) for width in _WINDOWS),
    ]
    starts, ends = (np.array(side).T.copy() for side in zip(*spans, strict=True))
    *outputs, counted = seen.totals.T.copy()
    sizes = counted[ends] - counted[starts] + _SMOOTHING
    means = np.empty((*sizes.shape, len(outputs)), np.float32)
    for column, output in enumerate(outputs):  # one at a time, as NumPy is slow along a short last axis
        means[:, :, column] = (output[ends] - output[starts]) / sizes
    return means.reshape(len(row), -1)


@CONTEXT_BLOCKS.block("sizes@1")
def _sizes(seen: Context) -> Floats:
    layout, listed = seen.layout, seen.totals[:, -2]
    sizes = columns(
        layout.word_count,
        seen.row - seen.section[0],
        seen.section[1] - seen.row,
        seen.run[1] - seen.run[0],
        seen.line[1] - seen.line[0],
        np.maximum(layout.depth - layout.shared_depth, 0),
        listed[:-1] - listed[seen.page[0]],
        listed[seen.page[1]] - listed[1:],
    )
    return np.asarray(np.log1p(np.abs(sizes)) / 2)


@CONTEXT_BLOCKS.block("shape@1")
def _shape(seen: Context) -> Floats:
    return np.concatenate([seen.layout.shape, seen.layout.ending[:, None] == (1, 2)], axis=1)


@CONTEXT_BLOCKS.block("page@1")
def _page(seen: Context) -> Floats:
    """Whether a fragment lies in the ad's body, what the page has of each field, and how it compares."""
    pages, guesses = seen.layout.pages, seen.guesses
    starts, ends = bodies(guesses[:, -1], pages)
    joined = joined_depths(seen.layout, pages.rows - pages.spread((starts + ends) // 2))
    body_depth = pages.spread(np.min([joined[starts], joined[ends], seen.layout.depth[starts]], axis=0))
    parts = [
        columns(joined >= body_depth, np.log1p(np.maximum(body_depth - joined, 0))),
        pages.spread(np.log1p(pages.sums(guesses > 0.5)) / 3),
        guesses / pages.spread(pages.maxima(guesses) + _FAINT_GUESS),
    ]
    return np.concatenate(parts, axis=1)


def _changes(values: Ints) -> Ints:
    return np.concatenate([[True], values[1:] != values[:-1]])


def _bounds(starts_group: Ints) -> tuple[Ints, Ints]:
    """For each fragment, where its group of consecutive fragments starts and ends."""
    edges = np.append(np.flatnonzero(starts_group), len(starts_group))
    group = starts_group.cumsum() - 1
    return edges[group], edges[group + 1]
