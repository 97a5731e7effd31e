"""Optimal kernel choice for domain adaptation: an SVM and the mix of kernels that it runs on."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from jobextract.adaptation._base import AdaptiveClassifier
from jobextract.adaptation._checks import check_choice, check_count, check_number, check_size
from jobextract.adaptation._kernel_weights import WeightProblem, gram_stack, two_sample_statistics
from jobextract.adaptation._kernels import base_kernels, default_gamma, pair_blocks
from jobextract.adaptation._labels import ClassWeight, Problems
from jobextract.adaptation._matrices import Array, Matrix, distinct_rows, stack_rows

DEFAULT_WIDTHS = (0.5, 1.0, 2.0)  # multiples of the rows' own gamma
TEST_ROWS = 1000  # from each domain, for the two-sample statistics


class OKCDA(AdaptiveClassifier):
    """Optimal kernel choice for domain adaptation (Dong et al.).

    Learns weights ``d ≥ 0`` of base kernels, shared by all classes, with one SVM a class::

        dᵀQd / 2 + tradeoff * (the SVMs' objective on the weighted sum of kernels)

    Q is the covariance of the kernels' two-sample statistics. Without a target that term is 0, and this
    is plain multiple kernel learning. Scores are ``K(X, support_vectors_) @ dual_coef_.T + intercept_``,
    where K sums, with ``kernel_weights_`` in this order: ``x·z``; ``exp(-gamma |x - z|²)`` for each of
    ``gammas_``; ``(x·z + 1) ** degree`` for each of ``degrees_``.

    Parameters
    ----------
    C : float
        The SVMs' price for errors.
    tradeoff : float
        The paper's λ.
    gammas : sequence of float, optional
        The Gaussian kernels; by default three around 1 over the rows' mean squared distance.
    degrees : sequence of float
        The polynomial kernels.
    constraint : "mmd" or "sum"
        "mmd" holds the mixed kernel's squared MMD fixed, so that a lower ``dᵀQd`` is a lower Type II
        error. "sum" holds the sum of the weights fixed, as the paper does.
    rescale : bool
        Whether to give the kernels equal variance and measure both terms against their starting values,
        so that ``C`` and ``tradeoff`` mean the same on any data. False is the paper's form.
    class_weight : "balanced" or dict, optional
        For an indicator matrix it weighs the 0s and the 1s within each column.
    max_samples : int
        More distinct labelled rows than this are sampled, the target's and those of rare classes first.
    max_iter : int
        The most steps on the kernel weights.
    random_state : int, RandomState or None
        Seeds the sampling.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
    gammas_, degrees_ : arrays
    kernel_weights_ : array of shape (1 + len(gammas_) + len(degrees_),)
    support_vectors_ : sparse or dense matrix of shape (n_support, n_features)
        Training rows, as they were given.
    dual_coef_ : array of shape (n_outputs, n_support)
        ``n_outputs`` is 1 for two classes, else ``n_classes``.
    intercept_ : array of shape (n_outputs,)
    objective_ : array of shape (n_iter_,)
        The objective at the start and after each improvement, as a share of the first.
    n_iter_ : int
    multilabel_ : bool
        Whether ``y`` was an indicator matrix.
    """

    def __init__(
        self,
        *,
        C: float = 5.0,
        tradeoff: float = 1.0,
        gammas: Sequence[float] | None = None,
        degrees: Sequence[float] = (2,),
        constraint: str = "mmd",
        rescale: bool = True,
        class_weight: ClassWeight = None,
        max_samples: int = 3000,
        max_iter: int = 10,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.tradeoff = tradeoff
        self.gammas = gammas
        self.degrees = degrees
        self.constraint = constraint
        self.rescale = rescale
        self.class_weight = class_weight
        self.max_samples = max_samples
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(
        self,
        X: Matrix,
        y: Any,
        X_target: Matrix | None = None,
        y_target: Any = None,
        sample_weight: Any = None,
    ) -> Self:
        """Learn from labelled source rows, and target rows of which a few may be labelled.

        Parameters
        ----------
        X : sparse or dense matrix of shape (n_samples, n_features)
        y : labels of shape (n_samples,), or a 0/1 matrix of shape (n_samples, n_classes)
        X_target : sparse or dense matrix of shape (n_target, n_features), optional
        y_target : array like ``y``, with n_target rows, optional
            -1 marks an unknown label, so no class may then be called -1.
        sample_weight : array of shape (n_samples,), optional
            For the source rows. With a 0/1 matrix it may have the shape of ``y``.
        """
        self._check_options()
        X, problems, X_target = self._read_input(X, y, X_target)
        rng = check_random_state(self.random_state)
        rows, signs, costs = self._training_set(X, problems, sample_weight, X_target, y_target, rng)

        gammas = np.multiply(DEFAULT_WIDTHS, default_gamma(rows)) if self.gammas is None else self.gammas
        self.gammas_, self.degrees_ = np.array(gammas, dtype=float), np.array(self.degrees, dtype=float)
        n_kernels = 1 + len(self.gammas_) + len(self.degrees_)
        n_test = 0 if X_target is None else min(X.shape[0], X_target.shape[0], TEST_ROWS)
        side = max(len(signs), 2 * n_test)
        check_size((n_kernels, side, side), "The base kernels", "Lower max_samples, or use fewer kernels.")
        squared_mmd, covariance = np.zeros(n_kernels), np.zeros((n_kernels, n_kernels))
        if X_target is not None:
            samples = stack_rows(*(part[rng.permutation(part.shape[0])[:n_test]] for part in (X, X_target)))
            squared_mmd, covariance = two_sample_statistics(gram_stack(samples, self.gammas_, self.degrees_))

        problem = WeightProblem(gram_stack(rows, self.gammas_, self.degrees_), signs, costs, covariance)
        variances = _feature_variances(problem.grams) if self.rescale else np.ones(n_kernels)
        # With no gap there is none to hold fixed, and the sum stands in.
        by_mmd = self.constraint == "mmd" and (squared_mmd > 1e-9 * variances).all()
        self.kernel_weights_, self.objective_ = problem.solve(
            1 / (n_kernels * variances),
            squared_mmd if by_mmd else variances,
            self.tradeoff,
            self.rescale,
            self.max_iter,
        )
        self.n_iter_ = len(self.objective_)
        duals, self.intercept_ = problem.svms(self.kernel_weights_)
        support = np.flatnonzero(duals.any(axis=0))
        self.support_vectors_, self.dual_coef_ = rows[support], duals[:, support]
        return self

    def _scores(self, X: Matrix) -> Array:
        scores = np.tile(self.intercept_, (X.shape[0], 1))
        for rows, products, distances in pair_blocks(X, self.support_vectors_):
            kernels = base_kernels(products, distances, self.gammas_, self.degrees_)
            for weight, kernel in zip(self.kernel_weights_, kernels, strict=True):
                scores[rows] += weight * (kernel @ self.dual_coef_.T)
        return scores

    def _training_set(
        self,
        X: Matrix,
        problems: Problems,
        sample_weight: Any,
        X_target: Matrix | None,
        y_target: Any,
        rng: np.random.RandomState,
    ) -> tuple[Matrix, Array, Array]:
        """The labelled rows of both domains, at most ``max_samples``, with their signs and costs."""
        n_source, row_weights = X.shape[0], problems.row_weights(sample_weight)
        if y_target is not None:
            if X_target is None:
                raise ValueError("y_target was given without X_target.")
            problems, known = problems.with_target(y_target, X_target.shape[0])
            X, row_weights = stack_rows(X, X_target), np.vstack([row_weights, known])
        costs = self.C * problems.costs(row_weights, self.class_weight)
        from_target = np.arange(len(costs)) >= n_source
        labelled = np.flatnonzero(costs.any(axis=1))
        X, signs, costs, from_target = (part[labelled] for part in (X, problems.signs, costs, from_target))
        # Repeated rows, such as boilerplate, would only use up the sample: one stands for all.
        firsts, which = distinct_rows(np.column_stack([distinct_rows(X)[1], signs, from_target]))
        merged_costs = np.column_stack([np.bincount(which, cost) for cost in costs.T])
        strata = distinct_rows(signs[firsts])[1]
        kept, stands_for = _level_sample(strata, from_target[firsts], self.max_samples, rng)
        return (
            X[firsts[kept]].astype(np.float64),
            signs[firsts[kept]],
            merged_costs[kept] * stands_for[:, None],
        )

    def _check_options(self) -> None:
        check_number("C", self.C)
        check_number("tradeoff", self.tradeoff)
        check_choice("constraint", self.constraint, ("mmd", "sum"))
        check_count("max_samples", self.max_samples)
        check_count("max_iter", self.max_iter)
        for name, values in (
            ("gammas", () if self.gammas is None else self.gammas),
            ("degrees", self.degrees),
        ):
            if np.ndim(values) != 1:
                raise ValueError(f"{name}={values!r} must be a sequence of numbers.")
            for place, value in enumerate(values):
                check_number(f"{name}[{place}]", value)


def _feature_variances(grams: Array) -> Array:
    """The rows' variance in each kernel's feature space, or 1 where they have none."""
    norms = np.diagonal(grams, axis1=1, axis2=2).mean(axis=1, dtype=np.float64)
    variances = norms - grams.mean(axis=(1, 2), dtype=np.float64)
    return np.where(variances > 1e-7 * norms, variances, 1.0)


def _level_sample(strata: Array, first: Array, limit: int, rng: np.random.RandomState) -> tuple[Array, Array]:
    """Up to ``limit`` row numbers: those marked ``first``, then one from each stratum in turn.

    Also returns how many rows each stands for, so that sampling leaves the classes' total costs alone.
    """
    strata = 2 * strata + first
    turn = np.empty(len(strata))
    for stratum in np.unique(strata):
        members = strata == stratum
        turn[members] = rng.permutation(members.sum())
    kept = np.sort(np.lexsort((turn, ~first))[:limit])
    return kept, np.bincount(strata)[strata[kept]] / np.bincount(strata[kept])[strata[kept]]
