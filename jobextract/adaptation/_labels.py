"""Labels as one-against-the-rest problems, and scores back to labels."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import column_or_1d

from jobextract.adaptation._checks import check_shape
from jobextract.adaptation._matrices import Array, Matrix, to_dense

ClassWeight = str | dict[Any, float] | None
UNKNOWN = -1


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
        return cls(classes, _signs(codes, len(classes)), multilabel=False)

    def with_target(self, y_target: Any, n_rows: int) -> tuple["Problems", Array]:
        """These problems with the target's rows appended, and which of their signs are known."""
        # Objects, or a list that mixes names with -1 would turn the -1 into a name.
        labels = y_target.toarray() if sparse.issparse(y_target) else np.array(y_target, dtype=object)
        shape = (n_rows, len(self.classes)) if self.multilabel else (n_rows,)
        if labels.shape != shape:
            raise ValueError(f"y_target has shape {labels.shape}, but must have {shape}.")
        code_of = {0: 0, 1: 1} if self.multilabel else {c: i for i, c in enumerate(self.classes.tolist())}
        if UNKNOWN in code_of:
            raise ValueError("y has a class -1, which in y_target marks an unknown label. Rename that class.")
        code_of[UNKNOWN] = UNKNOWN
        try:
            codes = np.reshape([code_of[label] for label in labels.ravel().tolist()], shape)
        except KeyError as error:
            raise ValueError(f"y_target holds {error}, which is neither a label of y nor -1.") from None
        signs = np.where(codes == 1, 1.0, -1.0) if self.multilabel else _signs(codes, len(self.classes))
        known = np.broadcast_to((codes != UNKNOWN).reshape(n_rows, -1), signs.shape)
        return replace(self, signs=np.vstack([self.signs, signs])), known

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


def _signs(codes: Array, n_classes: int) -> Array:
    positives = [1] if n_classes == 2 else np.arange(n_classes)
    return np.where(codes[:, None] == positives, 1.0, -1.0)


def _weigh(classes: Array, codes: Array, weights: Array, class_weight: ClassWeight) -> Array:
    if class_weight == "balanced":
        # Unlike scikit-learn's, this allows an empty class: a rare label may miss a fold.
        totals = np.bincount(codes, weights, minlength=len(classes))
        factors = np.divide(totals.mean(), totals, out=np.zeros_like(totals), where=totals > 0)
    else:
        factors = compute_class_weight(class_weight, classes=classes, y=classes)
    return np.asarray(weights * factors[codes])
