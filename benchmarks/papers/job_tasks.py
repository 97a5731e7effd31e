"""Job ads as the thesis's extraction task: a row a fragment, a 0/1 column a list field."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.metrics import precision_recall_fscore_support
from sklearn.preprocessing import normalize

from benchmarks.industries import ads_of
from jobextract.labeler.features.of_sentences import PHRASE_VIEW, WORD_VIEW
from jobextract.learning.matrices import common_keys, matrix
from jobextract.record import LIST_FIELDS

TUNING_TARGET = "mixed"  # ads of other industries, which no table scores
LABELLED_ADS = 10


class JobTask(NamedTuple):
    X: Any
    y: Any
    X_target: Any
    y_target: Any
    target_ad: Any  # for each target row, the number of its ad
    is_text: Any  # for each column, whether it comes from the fragment's own words

    def words_only(self) -> "JobTask":
        """Without the headings and the layout, which the thesis does not use."""
        X, X_target = (normalize(rows[:, self.is_text]) for rows in (self.X, self.X_target))
        return self._replace(X=X, X_target=X_target, is_text=self.is_text[self.is_text])


@cache
def job_task(source: str, target: str) -> JobTask:
    """The labeler's first-stage features that three ads or more use, in rows of unit length."""
    pages = [ad.features.sentence_rows for ad in ads_of(source) + ads_of(target)]
    keys = common_keys(enumerate(pages))
    text_keys = np.concatenate([page.key[np.isin(page.view, (WORD_VIEW, PHRASE_VIEW))] for page in pages])
    X, y, _ = _fragments(source, keys)
    return JobTask(X, y, *_fragments(target, keys), np.isin(keys, text_keys))


def field_scores(method, task: JobTask, seed: int = 0):
    """Precision, recall and F on the target, of shape (3, fields), with none of its labels given."""
    options = {"propagation_mask": task.is_text} if getattr(method, "propagation", None) else {}
    model = _seeded(method, seed).fit(task.X, task.y, task.X_target, **options)
    return _scores(model, task.X_target, task.y_target)


def field_scores_with_labels(method, task: JobTask, seed: int = 0):
    """The same on the rest of the target, when a few of its ads are labelled."""
    ads = np.random.default_rng(seed).choice(np.unique(task.target_ad), LABELLED_ADS, replace=False)
    given = np.isin(task.target_ad, ads)
    revealed = np.where(given[:, None], task.y_target, -1)
    model = _seeded(method, seed).fit(task.X, task.y, task.X_target, revealed)
    return _scores(model, task.X_target[~given], task.y_target[~given])


def samples(method) -> bool:
    """Whether the seed matters. Linear LRSC has one, but no use for it."""
    options = method.get_params()
    return "random_state" in options and options.get("kernel") != "linear"


def _fragments(folder, keys):
    """The rows, labels and ad numbers of the fragments whose five labels are all known."""
    ads = ads_of(folder)
    pages = [ad.features.sentence_rows for ad in ads]
    X = sparse.csr_matrix(normalize(matrix(pages, keys)))
    y = np.concatenate([ad.sentence_targets[:, : len(LIST_FIELDS)] for ad in ads])
    ad_numbers = np.repeat(np.arange(len(ads)), [page.count for page in pages])
    known = ~np.isnan(y).any(axis=1)
    return X[known], y[known].astype(int), ad_numbers[known]


def _seeded(method, seed):
    return clone(method).set_params(random_state=seed) if samples(method) else clone(method)


def _scores(model, X, y):
    predicted = model.decision_function(X) > 0
    return np.array(precision_recall_fscore_support(y, predicted, zero_division=0)[:3])
