"""Labels as one-against-the-rest problems, and scores back to labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import column_or_1d

from jobextract.adaptation._checks import check_shape
from jobextract.adaptation._matrices import Array, Matrix, to_dense

ClassWeight = str | dict[Any, float] | None


@dataclass(frozen=True)
class Problems:
    """One yes-or-no problem a class, but a single one for two classes."""

    classes: Array
    signs: Array  # (n_samples, n_problems), +1 or -1
    multilabel: bool

    @classmethod
    def from_labels(cls, y: Matrix) -> "Problems":
        check_classification_targets(y)
        y = to_dense(y)
        if y.ndim == 2 and y.shape[1] > 1:
            if type_of_target(y) != "multilabel-indicator" or not np.isin(y, (0, 1)).all():
                raise ValueError("y with several columns must hold only 0 and 1.")
            return cls(np.arange(y.shape[1]), np.where(y == 1, 1.0, -1.0), multilabel=True)
        classes, codes = np.unique(column_or_1d(y, warn=True), return_inverse=True)
        if len(classes) < 2:
            raise ValueError("y holds only one class, but must hold 2 or more.")
        positives = [1] if len(classes) == 2 else np.arange(len(classes))
        return cls(classes, np.where(codes[:, None] == positives, 1.0, -1.0), multilabel=False)

    def row_weights(self, sample_weight: Any) -> Array:
        """``sample_weight`` checked, with a column a problem."""
        if sample_weight is None:
            return np.ones_like(self.signs)
        shapes = [self.signs.shape[:1], self.signs.shape] if self.multilabel else [self.signs.shape[:1]]
        weights = check_shape("sample_weight", sample_weight, *shapes)
        if weights.min() < 0 or not weights.any():
            raise ValueError("sample_weight must not be negative, nor all zero.")
        return np.broadcast_to(weights.reshape(len(weights), -1), self.signs.shape)

    def costs(self, row_weights: Array, class_weight: ClassWeight) -> Array:
        """What each row's loss is multiplied by in each problem."""
        if class_weight is None:
            return row_weights
        positive = self.signs > 0
        if self.multilabel:
            columns = zip(positive.T.astype(int), row_weights.T, strict=True)
            return np.column_stack([_weigh(np.arange(2), *column, class_weight) for column in columns])
        codes = positive[:, 0].astype(int) if len(self.classes) == 2 else positive.argmax(axis=1)
        costs = _weigh(self.classes, codes, row_weights[:, 0], class_weight)
        return np.broadcast_to(costs[:, None], self.signs.shape)


def _weigh(classes: Array, codes: Array, weights: Array, class_weight: ClassWeight) -> Array:
    if class_weight == "balanced":
        # Unlike scikit-learn's, this allows an empty class: a rare label may miss a fold.
        totals = np.bincount(codes, weights, minlength=len(classes))
        factors = np.divide(totals.mean(), totals, out=np.zeros_like(totals), where=totals > 0)
    else:
        factors = compute_class_weight(class_weight, classes=classes, y=classes)
    return np.asarray(weights * factors[codes])


def flatten_binary(scores: Array) -> Array:
    """scikit-learn gives two classes one flat score."""
    return scores[:, 0] if scores.shape[1] == 1 else scores


def best_class(scores: Array, classes: Array) -> Array:
    return np.asarray(classes[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)])
