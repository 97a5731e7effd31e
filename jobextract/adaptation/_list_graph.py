"""A feature graph for short rows that stand in lists, and Laplacian propagation over it."""

from typing import Any

import numpy as np
from scipy import sparse

from jobextract.adaptation._checks import check_number, check_rows, check_shape
from jobextract.adaptation._matrices import Array, Matrix


class ListGraph:
    """Links the features that share a row or a list of rows.

    The thesis links features that share a row, which says little when a row is one short sentence. Here a
    walk goes from a feature to one of its rows, perhaps on to another row of that list, and then to one of
    that row's features. The adjacency and the random-walk Laplacian are::

        A = Bᵀ C K R⁻¹ B        L = I - D⁻¹ A

    B is 1 where a row has a feature, and R holds its rows' sums. K mixes each row with its list's mean. C
    takes off the mean of all rows, which says nothing of any feature. D holds each feature's number of rows,
    plus ``prior_rows``. A is applied and never formed, so the cost is linear in the non-zeros of ``X``.

    Parameters
    ----------
    X : sparse or dense matrix of shape (n_samples, n_features)
    lists : array of shape (n_samples,)
        Rows with equal values are one list.
    own_share : float
        The part of K, from 0 to 1, that stays in a row. At 1 the lists play no part.
    prior_rows : float
        A feature in this many rows is taken to be half average.
    mask : bool array of shape (n_features,), optional
        The features that may be linked. The others get no evidence.
    """

    def __init__(
        self, X: Matrix, lists: Any, *, own_share: float = 0.4, prior_rows: float = 5.0, mask: Any = None
    ) -> None:
        check_number("own_share", own_share, zero_allowed=True)
        check_number("prior_rows", prior_rows)
        if own_share > 1:
            raise ValueError(f"own_share={own_share!r} must be at most 1.")
        occurs = sparse.csr_array(check_rows(X, "X") != 0, dtype=np.float32)
        n_samples, n_features = occurs.shape
        if np.shape(lists) != (n_samples,):
            raise ValueError(f"lists has shape {np.shape(lists)}, but must have {(n_samples,)}.")
        if mask is not None:
            occurs.data *= (check_shape("mask", mask, (n_features,)) != 0)[occurs.indices]
            occurs.eliminate_zeros()
        self._occurs, self._own_share = occurs, own_share
        self._row_sums = np.maximum(occurs.sum(axis=1), 1)[:, None]
        self._degrees = (occurs.sum(axis=0) + np.float32(prior_rows))[:, None]
        _, self._list_of_row, sizes = np.unique(lists, return_inverse=True, return_counts=True)
        shares = (1 / sizes).astype(np.float32)[self._list_of_row]
        self._list_means = sparse.csr_array((shares, (self._list_of_row, np.arange(n_samples))))

    def seeds(self, row_values: Array) -> Array:
        """How far above their mean the values lie in each feature's rows: ``D⁻¹ Bᵀ C values``.

        ``row_values``, such as a classifier's probabilities, have shape (n_samples, n_outputs), and the
        result (n_features, n_outputs).
        """
        return self._to_features(_check_table("row_values", row_values, self._occurs.shape[0]))

    def propagate(self, seeds: Array, *, strength: float = 7 / 3, tol: float = 1e-3) -> Array:
        """``(1 + strength) (I + strength L)⁻¹ seeds``: each feature keeps its own, and gains from its links.

        ``seeds`` has shape (n_features, n_outputs). The series that gives the inverse converges for any
        strength, and is summed until a term is under ``tol`` of the largest seed.
        """
        check_number("strength", strength, zero_allowed=True)
        check_number("tol", tol)
        term = _check_table("seeds", seeds, self._occurs.shape[1])
        total, negligible = term.copy(), tol * np.abs(term).max()
        while np.abs(term).max() > negligible:
            term = strength / (1 + strength) * self._step(term)
            total += term
        return total

    def _step(self, of_features: Array) -> Array:
        """``D⁻¹ A`` times these columns."""
        of_rows = self._occurs @ of_features / self._row_sums
        of_lists = (self._list_means @ of_rows)[self._list_of_row]
        return self._to_features(self._own_share * of_rows + (1 - self._own_share) * of_lists)

    def _to_features(self, of_rows: Array) -> Array:
        return np.asarray(self._occurs.T @ (of_rows - of_rows.mean(axis=0)) / self._degrees)


def _check_table(name: str, values: Array, length: int) -> Array:
    table = np.asarray(check_rows(values, name))
    if len(table) != length:
        raise ValueError(f"{name} has {len(table)} rows, but must have {length}.")
    return table
