"""Low-rank shared concept space: a classifier that leans on what two domains have in common."""

from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from jobextract.adaptation._base import AdaptiveClassifier
from jobextract.adaptation._checks import (
    check_choice,
    check_count,
    check_number,
    check_rows,
    check_shape,
    check_size,
)
from jobextract.adaptation._kernels import default_gamma, gaussian_gram, gaussian_sums
from jobextract.adaptation._labels import ClassWeight, Problems
from jobextract.adaptation._losses import LOSSES
from jobextract.adaptation._matrices import (
    Array,
    Matrix,
    column_means,
    distinct_rows,
    sample_indices,
    stack_rows,
)
from jobextract.adaptation._newton import AnchoredProblem
from jobextract.adaptation._propagation import METHODS, class_graphs, feature_graph, propagate
from jobextract.adaptation._subspace import shared_subspace

SMALL_PROBLEM = 10_000  # stored entries, up to which an exact solution costs milliseconds
EXACT_TOL = 1e-15


class LRSC(AdaptiveClassifier):
    """Low-rank shared concept space (Chen 2011, chapter 3).

    Learns weights ``w`` for each class and a subspace Θ together, by minimising::

        loss on the source + alpha |w - Θᵀv|² + beta_ |Θ (source mean - target mean)|²

    Scores are ``X @ coef_.T + intercept_``. In the kernel form a row's features are its similarities
    ``exp(-gamma_ |x - z|²)`` to the ``landmarks_``. Without a target this is a regularised classifier.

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
    kernel : "linear" or "rbf"
        Propagation and prior weights need "linear", since they speak of the input features.
    gamma : float, optional
        The width of "rbf"; by default 1 over the landmarks' mean squared distance.
    n_landmarks : int
        The most distinct rows, sampled from both domains, that "rbf" compares a row with.
    class_weight : "balanced" or dict, optional
        For an indicator matrix it weighs the 0s and the 1s within each column.
    tol : float, optional
        The solver stops when its steps gain less than this share of the objective. By default small
        problems are solved to rounding error, and others to 0.01 (0.0001 for "hinge" and "absolute").
    random_state : int, RandomState or None
        Seeds the choice of landmarks. The linear form uses no randomness.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
    coef_ : array of shape (n_outputs, n_features), or (n_outputs, n_landmarks) for "rbf"
        The weights that prediction uses. ``n_outputs`` is 1 for two classes, else ``n_classes``.
    intercept_ : array of shape (n_outputs,)
    components_ : array of shape (rank, coef_.shape[1])
        Θ.
    landmarks_ : sparse or dense matrix of shape (n_landmarks, n_features)
        Training rows, as they were given; only for "rbf".
    gamma_ : float
        Only for "rbf".
    beta_ : float
        ``beta`` on the objective's own scale: times ``alpha`` and the first round's mean ``|w|²``, over
        the squared distance between the domains' means.
    objective_ : array of shape (rounds run,)
        The objective after each round. It never rises.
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
        kernel: str = "linear",
        gamma: float | None = None,
        n_landmarks: int = 2000,
        class_weight: ClassWeight = None,
        tol: float | None = None,
        random_state: Any = 0,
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
        self.kernel = kernel
        self.gamma = gamma
        self.n_landmarks = n_landmarks
        self.class_weight = class_weight
        self.tol = tol
        self.random_state = random_state

    def fit(
        self,
        X: Matrix,
        y: Any,
        X_target: Matrix | None = None,
        sample_weight: Any = None,
        *,
        prior_coef: Any = None,
        prior_intercept: Any = None,
        coef_init: Any = None,
        intercept_init: Any = None,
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
            An earlier model. The first round starts from it and is pulled towards it instead of zero,
            the more so with a larger ``alpha``. Features that ``X`` lacks keep their old weights.
        coef_init, intercept_init : arrays of the same shapes, optional
            Where the solver starts, if not at the prior. Weights near the answer save it steps.
        propagation_mask : bool array of shape (n_features,), optional
            The features that propagation may link, such as the words.
        """
        self._check_options()
        if not (self.propagation is None and prior_coef is None and coef_init is None):
            self._check_linear("Propagation, coef_init and prior_coef need")
        X, problems, X_target = self._read_input(X, y, X_target)
        row_weights = problems.row_weights(sample_weight)
        presence = row_weights.max(axis=1)
        if self.kernel == "rbf":
            self._choose_landmarks(X, presence > 0, X_target)
            X = gaussian_gram(X, self.landmarks_, self.gamma_)
        source_mean = column_means(X, presence)
        target_mean = source_mean if X_target is None else self._mean_features(X_target)
        # Similarities are all alike and far from 0, which would stall the solver and distort alpha.
        origin, scale = _standardise(X, presence) if self.kernel == "rbf" else (np.zeros(X.shape[1]), 1.0)

        zeros = np.zeros((problems.signs.shape[1], X.shape[1] + 1))
        prior = _joined(zeros, prior_coef=prior_coef, prior_intercept=prior_intercept)
        start = _joined(prior, coef_init=coef_init, intercept_init=intercept_init)
        costs = problems.costs(row_weights, self.class_weight)
        weights = self._alternate(X, problems.signs, costs, (source_mean - target_mean) / scale, prior, start)
        self.coef_ = weights[:, :-1] / scale
        self.intercept_ = weights[:, -1] - self.coef_ @ origin
        if self.predict_from == "shared":
            self._replace_coef(self.coef_ @ self.components_.T @ self.components_, source_mean)
        if self.propagation is not None and X_target is not None:
            self._replace_coef(self._propagated(X_target, source_mean, propagation_mask), target_mean)
        return self

    def implied_prior(
        self, X: Matrix, y: Any, coef: Any, intercept: Any, sample_weight: Any = None
    ) -> tuple[Array, Array]:
        """The ``prior_coef`` and ``prior_intercept`` from which a fit to these rows gives these weights.

        They hold what an earlier model learned from rows that are no longer at hand. A fit from them to
        these rows and further ones changes the model only by what the further ones add.
        """
        self._check_options()
        self._check_linear("implied_prior needs")
        X, problems = check_rows(X, "X"), Problems.from_labels(y)
        costs = problems.costs(problems.row_weights(sample_weight), self.class_weight)
        prior = _joined(np.zeros((costs.shape[1], X.shape[1] + 1)), coef=coef, intercept=intercept)
        for weights, signs, cost in zip(prior, problems.signs.T, costs.T, strict=True):
            problem = AnchoredProblem(X, signs, cost, LOSSES[self.loss], float(self.alpha), weights)
            weights += problem.linearise(weights, problem.margins(weights))[0] / (2 * self.alpha)
        return prior[:, :-1], prior[:, -1]

    def _scores(self, X: Matrix) -> Array:
        if self.kernel == "rbf":
            return np.asarray(gaussian_sums(X, self.landmarks_, self.gamma_, self.coef_.T) + self.intercept_)
        return np.asarray(X @ self.coef_.T + self.intercept_)

    def _choose_landmarks(self, X: Matrix, present: Array, X_target: Matrix | None) -> None:
        pooled = X[present] if X_target is None else stack_rows(X[present], X_target)
        distinct, _ = distinct_rows(pooled)
        chosen = distinct[
            sample_indices(len(distinct), self.n_landmarks, check_random_state(self.random_state))
        ]
        check_size((X.shape[0], len(chosen)), "The kernel features", "Lower n_landmarks, or sample the rows.")
        self.landmarks_ = pooled[chosen]
        self.gamma_ = default_gamma(self.landmarks_) if self.gamma is None else float(self.gamma)

    def _mean_features(self, X: Matrix) -> Array:
        if self.kernel == "rbf":
            return gaussian_sums(self.landmarks_, X, self.gamma_, np.full(X.shape[0], 1 / X.shape[0]))
        return column_means(X)

    def _alternate(
        self, X: Matrix, signs: Array, costs: Array, gap: Array, prior: Array, start: Array
    ) -> Array:
        """Minimise over the weights and the subspace in turn. Returns ``w``, intercepts last."""
        loss, weights, anchors, history = LOSSES[self.loss], start, prior.copy(), list[float]()
        signs, costs = np.ascontiguousarray(signs.T), np.ascontiguousarray(costs.T)
        # Each problem sees its row of `anchors`, which the subspace step rewrites in place.
        problems = [
            AnchoredProblem(X, sign, cost, loss, float(self.alpha), anchor)
            for sign, cost, anchor in zip(signs, costs, anchors, strict=True)
        ]
        tol = self.tol or (EXACT_TOL if X.size <= SMALL_PROBLEM else loss.loose_tol)
        for _ in range(self.n_rounds if gap.any() else 1):
            weights = np.array([p.solve(w, tol) for p, w in zip(problems, weights, strict=True)])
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

    def _check_linear(self, what_needs: str) -> None:
        if self.kernel != "linear":
            raise ValueError(f"{what_needs} kernel='linear', not {self.kernel!r}.")

    def _check_options(self) -> None:
        check_choice("loss", self.loss, LOSSES)
        check_choice("predict_from", self.predict_from, ("shared", "full"))
        check_choice("propagation", self.propagation, (None, *METHODS))
        check_choice("graph", self.graph, ("single", "per-class"))
        check_number("alpha", self.alpha)
        check_number("beta", self.beta, zero_allowed=True)
        check_number("propagation_strength", self.propagation_strength, zero_allowed=True)
        check_count("n_rounds", self.n_rounds)
        check_count("n_neighbors", self.n_neighbors)
        if self.n_components is not None:
            check_count("n_components", self.n_components)
        check_choice("kernel", self.kernel, ("linear", "rbf"))
        check_count("n_landmarks", self.n_landmarks)
        for name, value in (("gamma", self.gamma), ("tol", self.tol)):
            if value is not None:
                check_number(name, value)


def _standardise(features: Array, weights: Array) -> tuple[Array, float]:
    """Centre dense rows and scale them to a mean squared length of 1, in place. Returns what was used."""
    mean = column_means(features, weights)
    features -= mean
    scale = float(np.sqrt(np.average(np.einsum("ij,ij->i", features, features), weights=weights))) or 1.0
    features /= scale
    return mean, scale


def _joined(default: Array, **coef_and_intercept: Any) -> Array:
    """Weights with their intercepts last. The keywords name the two in errors; None keeps the default."""
    weights = default.copy()
    for part, (name, given) in zip(
        (weights[:, :-1], weights[:, -1]), coef_and_intercept.items(), strict=True
    ):
        if given is not None:
            part[:] = check_shape(name, given, part.shape)
    return weights
