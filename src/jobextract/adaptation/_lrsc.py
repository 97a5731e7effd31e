"""Low-rank shared concept space: a classifier that leans on what two domains have in common."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from jobextract.adaptation._checks import check_choice, check_count, check_number, check_rows, check_shape
from jobextract.adaptation._labels import ClassWeight, Problems, best_class, flatten_binary
from jobextract.adaptation._losses import LOSSES
from jobextract.adaptation._matrices import FLOATS, Array, Matrix, column_means
from jobextract.adaptation._newton import AnchoredProblem
from jobextract.adaptation._propagation import METHODS, class_graphs, feature_graph, propagate
from jobextract.adaptation._subspace import shared_subspace


class LRSC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Low-rank shared concept space (Chen 2011, chapter 3).

    Learns weights ``w`` for each class and a subspace Θ together, by minimising::

        loss on the source + alpha |w - Θᵀv|² + beta_ |Θ (source mean - target mean)|²

    Scores are ``X @ coef_.T + intercept_``. Without a target this is a regularised linear classifier.

    Parameters
    ----------
    loss : "squared_hinge", "hinge", "logistic", "squared" or "absolute"
    alpha : float
        Regularisation; ``1 / (2 C)`` in an SVM's terms.
    beta : float
        The price of the gap between the domains, relative to the first round's weights: near 0 the gap
        is ignored, and well above 1 the shared part scores both domains alike on average.
    n_components : int, optional
        The most rows that Θ may have. It never needs more than one a class, which is the default.
    n_rounds : int
        Alternations between ``w`` and Θ. Each also weakens the regularisation, so keep them few.
        Without a target there is one.
    predict_from : "shared" or "full"
        Whether ``coef_`` comes from ``Θᵀv`` or from ``w``.
    propagation : None, "first-order" or "exact"
        How to spread the weights over the target's feature graph; see :func:`propagate`.
    propagation_strength : float
    graph : "single" or "per-class"
        :func:`feature_graph` or :func:`class_graphs`.
    n_neighbors : int
        Links from each feature in the graph.
    class_weight : "balanced" or dict, optional
        For an indicator matrix it weighs the 0s and the 1s within each column.
    tol : float
        The solver stops when its steps gain less than this share of the objective.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
    coef_ : array of shape (n_outputs, n_features)
        The weights that prediction uses. ``n_outputs`` is 1 for two classes, else ``n_classes``.
    intercept_ : array of shape (n_outputs,)
    components_ : array of shape (rank, n_features)
        Θ.
    beta_ : float
        ``beta`` on the objective's own scale.
    objective_ : array of shape (rounds run,)
        The objective after each round.
    multilabel_ : bool
        Whether ``y`` was an indicator matrix.
    """

    def __init__(
        self,
        *,
        loss: str = "squared_hinge",
        alpha: float = 0.5,
        beta: float = 1.0,
        n_components: int | None = None,
        n_rounds: int = 2,
        predict_from: str = "shared",
        propagation: str | None = None,
        propagation_strength: float = 0.5,
        graph: str = "single",
        n_neighbors: int = 10,
        class_weight: ClassWeight = None,
        tol: float = 1e-2,
    ) -> None:
        self.loss = loss
        self.alpha = alpha
        self.beta = beta
        self.n_components = n_components
        self.n_rounds = n_rounds
        self.predict_from = predict_from
        self.propagation = propagation
        self.propagation_strength = propagation_strength
        self.graph = graph
        self.n_neighbors = n_neighbors
        self.class_weight = class_weight
        self.tol = tol

    def fit(
        self,
        X: Matrix,
        y: Any,
        X_target: Matrix | None = None,
        sample_weight: Any = None,
        *,
        prior_coef: Any = None,
        prior_intercept: Any = None,
        propagation_mask: Any = None,
    ) -> Self:
        """Learn from labelled source rows and unlabelled target rows.

        Parameters
        ----------
        X : sparse or dense matrix of shape (n_samples, n_features)
        y : labels of shape (n_samples,), or a 0/1 matrix of shape (n_samples, n_classes)
        X_target : sparse or dense matrix of shape (n_target, n_features), optional
        sample_weight : array of shape (n_samples,), optional
            With a 0/1 matrix it may have the shape of ``y``; a 0 then marks a label as unknown.
        prior_coef, prior_intercept : arrays shaped like ``coef_`` and ``intercept_``, optional
            An earlier model. The first round starts from it and is pulled towards it instead of zero.
        propagation_mask : bool array of shape (n_features,), optional
            The features that propagation may link, such as the words.
        """
        self._check_options()
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=FLOATS, multi_output=True)
        if X_target is not None:
            X_target = check_rows(X_target, "X_target", X.shape[1])
        problems = Problems.from_labels(y)
        self.classes_, self.multilabel_ = problems.classes, problems.multilabel
        row_weights = problems.row_weights(sample_weight)
        prior = _prior_weights(prior_coef, prior_intercept, problems.signs.shape[1], X.shape[1])

        source_mean = column_means(X, row_weights.max(axis=1))
        target_mean = source_mean if X_target is None else column_means(X_target)
        costs = problems.costs(row_weights, self.class_weight)
        weights = self._alternate(X, problems.signs, costs, source_mean - target_mean, prior)

        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        if self.predict_from == "shared":
            self._replace_coef(self.coef_ @ self.components_.T @ self.components_, source_mean)
        if self.propagation is not None and X_target is not None:
            self._replace_coef(self._propagated(X_target, source_mean, propagation_mask), target_mean)
        return self

    def decision_function(self, X: Matrix) -> Array:
        """Scores of shape (n_samples, n_classes), or (n_samples,) for two classes."""
        check_is_fitted(self, "coef_")
        X = validate_data(self, X, accept_sparse="csr", dtype=FLOATS, reset=False)
        return flatten_binary(X @ self.coef_.T + self.intercept_)

    def predict(self, X: Matrix) -> Array:
        """A label a row, or a 0/1 matrix if ``y`` was one."""
        scores = self.decision_function(X)
        return (scores > 0).astype(int) if self.multilabel_ else best_class(scores, self.classes_)

    def _alternate(self, X: Matrix, signs: Array, costs: Array, gap: Array, prior: Array) -> Array:
        """Minimise over the weights and the subspace in turn. Returns ``w``, intercepts last."""
        loss, weights, anchors, history = LOSSES[self.loss], prior.copy(), prior.copy(), list[float]()
        signs, costs = np.ascontiguousarray(signs.T), np.ascontiguousarray(costs.T)
        # Each problem sees its row of `anchors`, which the subspace step rewrites in place.
        problems = [
            AnchoredProblem(X, sign, cost, loss, float(self.alpha), anchor)
            for sign, cost, anchor in zip(signs, costs, anchors, strict=True)
        ]
        for _ in range(self.n_rounds if gap.any() else 1):
            weights = np.array([p.solve(w, self.tol) for p, w in zip(problems, weights, strict=True)])
            coef = weights[:, :-1]
            if not history:  # fixed from here on, or the rounds would not share one objective
                scale = self.alpha * np.sum(coef**2) / len(coef) / (gap @ gap) if gap.any() else 0
                self.beta_ = float(self.beta * scale)
            self.components_ = shared_subspace(coef, gap, self.alpha, self.beta_, self.n_components)
            anchors[:, :-1] = coef @ self.components_.T @ self.components_
            fit = sum(p.value(w, p.margins(w)) for p, w in zip(problems, weights, strict=True))
            history.append(fit + self.beta_ * np.sum((self.components_ @ gap) ** 2))
        self.objective_ = np.array(history)
        return weights

    def _propagated(self, X_target: Matrix, source_mean: Array, mask: Any) -> Array:
        linking: dict[str, Any] = {"n_neighbors": self.n_neighbors, "mask": mask}
        spreading: dict[str, Any] = {"strength": self.propagation_strength, "method": self.propagation}
        if self.graph == "single":
            return propagate(self.coef_, feature_graph(X_target, **linking), **spreading)
        graphs = class_graphs(X_target, self.coef_, source_mean, **linking)
        return np.array([propagate(*pair, **spreading) for pair in zip(self.coef_, graphs, strict=True)])

    def _replace_coef(self, coef: Array, mean_row: Array) -> None:
        """Change the weights but not the score of ``mean_row``, so that 0 stays the threshold."""
        self.intercept_ = self.intercept_ + (self.coef_ - coef) @ mean_row
        self.coef_ = coef

    def _check_options(self) -> None:
        check_choice("loss", self.loss, LOSSES)
        check_choice("predict_from", self.predict_from, ("shared", "full"))
        check_choice("propagation", self.propagation, (None, *METHODS))
        check_choice("graph", self.graph, ("single", "per-class"))
        check_number("alpha", self.alpha)
        check_number("beta", self.beta, zero_allowed=True)
        check_number("propagation_strength", self.propagation_strength, zero_allowed=True)
        check_number("tol", self.tol)
        check_count("n_rounds", self.n_rounds)
        check_count("n_neighbors", self.n_neighbors)
        if self.n_components is not None:
            check_count("n_components", self.n_components)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = True
        return tags


def _prior_weights(coef: Any, intercept: Any, n_outputs: int, n_features: int) -> Array:
    prior = np.zeros((n_outputs, n_features + 1))
    if coef is not None:
        prior[:, :-1] = check_shape("prior_coef", coef, (n_outputs, n_features))
    if intercept is not None:
        prior[:, -1] = check_shape("prior_intercept", intercept, (n_outputs,))
    return prior
