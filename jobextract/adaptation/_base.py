"""What the three classifiers share: their input, their tags and the step from scores to labels."""

from abc import ABC, abstractmethod
from typing import Any

from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from jobextract.adaptation._checks import check_rows
from jobextract.adaptation._labels import Problems
from jobextract.adaptation._matrices import FLOATS, Array, Matrix


class AdaptiveClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    def decision_function(self, X: Matrix) -> Array:
        """Scores of shape (n_samples, n_classes), or (n_samples,) for two classes."""
        check_is_fitted(self, "intercept_")
        scores = self._scores(validate_data(self, X, accept_sparse="csr", dtype=FLOATS, reset=False))
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, X: Matrix) -> Array:
        """A label a row, or a 0/1 matrix if ``y`` was one."""
        scores = self.decision_function(X)
        if self.multilabel_:
            return (scores > 0).astype(int)
        best = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_.take(best)

    @abstractmethod
    def _scores(self, X: Matrix) -> Array:
        """Scores of checked rows, of shape (n_samples, n_outputs)."""

    def _read_input(
        self, X: Matrix, y: Any, X_target: Matrix | None
    ) -> tuple[Matrix, Problems, Matrix | None]:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=FLOATS, multi_output=True)
        problems = Problems.from_labels(y)
        self.classes_, self.multilabel_ = problems.classes, problems.multilabel
        return X, problems, None if X_target is None else check_rows(X_target, "X_target", X.shape[1])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = True
        return tags
