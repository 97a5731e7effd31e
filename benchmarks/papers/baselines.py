"""The methods that the papers compare themselves with.

All take ``fit(X, y, X_target)``, on sparse or dense rows, with ``y`` as labels or as a 0/1 matrix.
PooledSVM, FeatureReplication and PlainMKL also take ``y_target``, where -1 marks an unlabelled row.
KMM and TCA see the Gaussian kernel through a sample of landmarks, so their memory is linear in the rows.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.optimize import Bounds, minimize
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.kernel_approximation import Nystroem
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import LabelBinarizer
from sklearn.svm import LinearSVC
from sklearn.utils.extmath import row_norms

from jobextract.adaptation import OKCDA

LANDMARKS = 1000


@dataclass(eq=False, repr=False)
class SourceSVM(ClassifierMixin, BaseEstimator):
    """A linear SVM a class, on the source alone. The other baselines change its rows or their weights."""

    _: KW_ONLY
    C: float = 1.0
    class_weight: str | None = None

    def fit(self, X, y, X_target=None):
        return self._fit_each(X, y)

    def decision_function(self, X):
        rows = self._target_features(X)
        scores = np.column_stack([svm.decision_function(rows) for svm in self.svms_])
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, X):
        return self.binarizer_.inverse_transform(self.decision_function(X), threshold=0)

    def _target_features(self, X):
        return X

    def _fit_each(self, X, y, weights=None):
        self.svms_ = [self._svm(X, column, weights) for column in self._columns(y)]
        return self

    def _columns(self, y):
        self.binarizer_ = LabelBinarizer().fit(y)
        self.classes_ = self.binarizer_.classes_
        return self.binarizer_.transform(y).T

    def _svm(self, X, column, weights=None):
        svm = LinearSVC(C=self.C, class_weight=self.class_weight, tol=1e-2, max_iter=5000, random_state=0)
        return svm.fit(X, column, sample_weight=weights)


class TSVM(SourceSVM):
    """Transductive SVM: guesses the target's labels, and trusts the guesses more with every refit.

    The guesses keep the source's share of positives.
    """

    TRUST = (0.01, 0.03, 0.1, 0.3, 1.0)
    REFITS = 2  # at each level of trust

    def fit(self, X, y, X_target):
        self.svms_ = [self._transduce(X, column, X_target) for column in self._columns(y)]
        return self

    def _transduce(self, X, column, X_target):
        pooled, svm = _stack(X, X_target), self._svm(X, column)
        for trust in np.repeat(self.TRUST, self.REFITS):
            scores = svm.decision_function(X_target)
            guesses = scores > np.quantile(scores, 1 - column.mean())
            weights = np.repeat([1, trust], [len(column), len(guesses)])
            svm = self._svm(pooled, np.concatenate([column, guesses]), weights)
        return svm


@dataclass(eq=False, repr=False, kw_only=True)
class KMM(SourceSVM):
    """Kernel mean matching: weighs the source's rows so that their mean embedding nears the target's."""

    max_weight: float = 10.0
    random_state: int = 0

    def fit(self, X, y, X_target):
        pooled = _stack(X, X_target)
        embedding = Nystroem(
            gamma=_gamma(pooled), n_components=min(LANDMARKS, pooled.shape[0]), random_state=self.random_state
        )
        source = embedding.fit(pooled).transform(X).astype(np.float64)
        goal = len(source) * embedding.transform(X_target).mean(axis=0)

        def mismatch(weights):
            # The second term holds the mean weight near 1.
            miss, excess = weights @ source - goal, weights.sum() - len(source)
            return miss @ miss + excess**2, 2 * (source @ miss + excess)

        start, bounds = np.ones(len(source)), Bounds(0, self.max_weight)
        self.weights_ = minimize(mismatch, start, jac=True, bounds=bounds, options={"maxiter": 100}).x
        return self._fit_each(X, y, np.maximum(self.weights_, 1e-6))  # liblinear mishandles weights of 0


@dataclass(eq=False, repr=False, kw_only=True)
class TCA(SourceSVM):
    """Transfer component analysis: kernel components of high variance on which the means agree."""

    n_components: int = 30
    mu: float = 1e-3
    random_state: int = 0

    def fit(self, X, y, X_target):
        pooled = _stack(X, X_target)
        order = np.random.default_rng(self.random_state).permutation(pooled.shape[0])
        self.landmarks_ = pooled[order[:LANDMARKS]]
        self.gamma_ = _gamma(pooled)
        features = rbf_kernel(pooled, self.landmarks_, gamma=self.gamma_).astype(np.float64)
        self.mean_ = features.mean(axis=0)
        features -= self.mean_
        source, target = np.split(features, [X.shape[0]])
        gap = source.mean(axis=0) - target.mean(axis=0)
        variances, vectors = linalg.eigh(
            features.T @ features / len(features),
            np.outer(gap, gap) + self.mu * np.eye(len(gap)),
            subset_by_index=(max(len(gap) - self.n_components, 0), len(gap) - 1),
        )
        self.projection_ = vectors / np.sqrt(variances.sum())  # rows of about unit length
        return self._fit_each(source @ self.projection_, y)

    def _target_features(self, X):
        return (rbf_kernel(X, self.landmarks_, gamma=self.gamma_) - self.mean_) @ self.projection_


class PooledSVM(SourceSVM):
    """One SVM on the source and the labelled part of the target together."""

    def fit(self, X, y, X_target=None, y_target=None):
        X_few, y_few = _labelled(X, y, X_target, y_target)
        return self._fit_each(_stack(X, X_few), np.concatenate([y, y_few]))


class FeatureReplication(SourceSVM):
    """Every feature thrice: one copy that both domains share, and one for each alone."""

    def fit(self, X, y, X_target=None, y_target=None):
        X_few, y_few = _labelled(X, y, X_target, y_target)
        rows = _stack(_replicate(X, (1, 1, 0)), self._target_features(X_few))
        return self._fit_each(rows, np.concatenate([y, y_few]))

    def _target_features(self, X):
        return _replicate(X, (1, 0, 1))


class PlainMKL(OKCDA):
    """Multiple kernel learning on all labelled rows: OKCDA without its two-sample term."""

    def fit(self, X, y, X_target=None, y_target=None):
        X_few, y_few = _labelled(X, y, X_target, y_target)
        return super().fit(_stack(X, X_few), np.concatenate([y, y_few]))


def _labelled(X, y, X_target, y_target):
    if y_target is None:
        return X[:0], y[:0]
    known = (np.reshape(y_target, (len(y_target), -1)) != -1).all(axis=1)
    return X_target[known], np.asarray(y_target)[known]


def _replicate(X, copies):
    blocks = [sparse.csr_matrix(X if used else X.shape) for used in copies]
    return sparse.hstack(blocks, format="csr")


def _stack(top, bottom):
    return sparse.vstack([top, bottom], format="csr") if sparse.issparse(top) else np.vstack([top, bottom])


def _gamma(X):
    """1 over the rows' mean squared distance, as the package's kernels use by default."""
    mean = np.asarray(X.mean(axis=0)).ravel()
    return float(0.5 / (row_norms(X, squared=True).mean() - mean @ mean))
