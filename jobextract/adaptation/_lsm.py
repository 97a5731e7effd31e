"""Location and scatter matching: classify along the directions in which two domains look alike."""

from typing import Any, Self

import numpy as np
from scipy import linalg

from jobextract.adaptation._base import AdaptiveClassifier
from jobextract.adaptation._checks import check_count, check_number, check_size
from jobextract.adaptation._labels import ClassWeight
from jobextract.adaptation._losses import LOSSES
from jobextract.adaptation._matrices import Array, Matrix, leading_directions, moments, stack_rows
from jobextract.adaptation._newton import AnchoredProblem

SVM_TOL = 1e-10  # the last classifier has about one input a class, so precision is cheap


class LSM(AdaptiveClassifier):
    """Location and scatter matching (Chen 2011, chapter 5).

    Reduces the rows by SVD, drops the directions in which the domains' means and covariances differ
    most, keeps of the rest those that predict the labels, and trains a linear SVM on them. Every step
    is linear, so scores are ``X @ coef_.T + intercept_``. Without a target nothing is dropped.

    Parameters
    ----------
    n_singular : int
        Wider rows are first reduced to this many leading singular directions of both domains.
    n_components : int, optional
        The thesis's p: how many directions to keep. A shift of the mean takes up two of the
        ``n_singular + 1``, and by default all the others stay.
    mean_weight : float
        The thesis's λ: how much the means count beside the covariances.
    ridge : float
        Added to the diagonal of both covariances, as a share of the mean variance.
    alpha : float
        Regularisation of the least-squares step that learns M.
    C : float
        The final SVM's price for errors.
    class_weight : "balanced" or dict, optional
        Applies to the final SVM. For an indicator matrix it weighs the 0s and the 1s within each column.
    random_state : int, RandomState or None
        Seeds the SVD.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
    coef_ : array of shape (n_outputs, n_features)
        ``n_outputs`` is 1 for two classes, else ``n_classes``.
    intercept_ : array of shape (n_outputs,)
    components_ : array of shape (at most n_outputs, n_features)
        The learned projection, Θ = M Φ_p, on the input features.
    mismatch_ : array of shape (reduced width + 1,)
        Each direction's share of the symmetric Stein's loss, ascending. The first p were kept.
    multilabel_ : bool
        Whether ``y`` was an indicator matrix.
    """

    def __init__(
        self,
        *,
        n_singular: int = 200,
        n_components: int | None = None,
        mean_weight: float = 10.0,
        ridge: float = 1e-3,
        alpha: float = 10.0,
        C: float = 1.0,
        class_weight: ClassWeight = None,
        random_state: Any = 0,
    ) -> None:
        self.n_singular = n_singular
        self.n_components = n_components
        self.mean_weight = mean_weight
        self.ridge = ridge
        self.alpha = alpha
        self.C = C
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X: Matrix, y: Any, X_target: Matrix | None = None, sample_weight: Any = None) -> Self:
        """Learn from labelled source rows and unlabelled target rows.

        Parameters
        ----------
        X : sparse or dense matrix of shape (n_samples, n_features)
        y : labels of shape (n_samples,), or a 0/1 matrix of shape (n_samples, n_classes)
        X_target : sparse or dense matrix of shape (n_target, n_features), optional
        sample_weight : array of shape (n_samples,), optional
            With a 0/1 matrix it may have the shape of ``y``; a 0 then marks a label as unknown.
        """
        self._check_options()
        X, problems, X_target = self._read_input(X, y, X_target)
        row_weights = problems.row_weights(sample_weight)

        basis = self._reduction(X if X_target is None else stack_rows(X, X_target))
        source = X @ basis.T
        mean, scatter = moments(source, row_weights.max(axis=1))
        source -= mean
        if X_target is None:
            matched, self.mismatch_ = np.eye(len(basis)), np.zeros(len(basis) + 1)
        else:
            matched = self._match(scatter, *moments(X_target @ basis.T - mean))
        projection = (
            predictive_directions(source @ matched.T, problems.signs, row_weights, self.alpha) @ matched
        )

        costs = problems.costs(row_weights, self.class_weight)
        weights = self._fit_svms(source @ projection.T, problems.signs, costs)
        self.components_ = projection @ basis
        self.coef_ = weights[:, :-1] @ self.components_
        self.intercept_ = weights[:, -1] - weights[:, :-1] @ projection @ mean
        return self

    def _scores(self, X: Matrix) -> Array:
        return np.asarray(X @ self.coef_.T + self.intercept_)

    def _reduction(self, pooled: Matrix) -> Array:
        width = min(self.n_singular, pooled.shape[1])
        check_size((max(pooled.shape), width), "The reduced rows", "Lower n_singular, or sample the rows.")
        if width == pooled.shape[1]:
            return np.eye(width)
        return leading_directions(pooled, width, self.random_state)

    def _match(self, source_scatter: Array, shift: Array, target_scatter: Array) -> Array:
        """Orthonormal rows that span Φ_p."""
        width = len(shift)
        if self.n_components is not None and self.n_components > width + 1:
            raise ValueError(f"n_components={self.n_components} must be at most {width + 1} for these rows.")
        variance = np.trace(source_scatter + target_scatter) / (2 * width)
        floor = self.ridge * (variance or 1.0) * np.eye(width)
        border = np.append(self.mean_weight * shift, 1)
        ratios, vectors = linalg.eigh(
            linalg.block_diag(target_scatter + floor, 0) + np.outer(border, border),
            linalg.block_diag(source_scatter + floor, 1),
        )
        ratios = np.maximum(ratios, np.finfo(float).eps)
        mismatch = (ratios + 1 / ratios - 2) / 4
        order = np.argsort(mismatch, kind="stable")
        self.mismatch_ = mismatch[order]
        # The last coordinate multiplies a constant, which the intercept takes over.
        kept = vectors[:-1, order[: self.n_components or max(width - 1, 1)]]
        return np.asarray(linalg.orth(kept).T)

    def _fit_svms(self, rows: Array, signs: Array, costs: Array) -> Array:
        origin, loss = np.zeros(rows.shape[1] + 1), LOSSES["squared_hinge"]
        return np.array(
            [
                AnchoredProblem(rows, sign, cost, loss, 1 / (2 * self.C), origin).solve(origin, SVM_TOL)
                for sign, cost in zip(signs.T, costs.T, strict=True)
            ]
        )

    def _check_options(self) -> None:
        check_count("n_singular", self.n_singular)
        if self.n_components is not None:
            check_count("n_components", self.n_components)
        check_number("mean_weight", self.mean_weight, zero_allowed=True)
        for name in ("ridge", "alpha", "C"):
            check_number(name, getattr(self, name))


def predictive_directions(rows: Array, signs: Array, row_weights: Array, alpha: float) -> Array:
    """M: the generalised eigenvectors of ``(XᵀY YᵀX, XᵀX + alpha I)`` whose eigenvalues are not 0.

    ``rows`` are centred. Each vector is scaled to give them about unit variance.
    """
    weights = row_weights.max(axis=1)
    # Centring each label over the rows where it is known keeps an unknown label from counting as a no.
    label_means = (row_weights * signs).sum(axis=0) / np.maximum(
        row_weights.sum(axis=0), np.finfo(float).tiny
    )
    cross = rows.T @ (row_weights * (signs - label_means))
    total = (rows.T * weights) @ rows + alpha * np.eye(rows.shape[1])
    values, vectors = linalg.eigh(cross @ cross.T, total)
    return np.asarray(vectors[:, values > 1e-10 * values.max(initial=0)].T[::-1] * np.sqrt(weights.sum()))
