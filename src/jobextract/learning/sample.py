"""The labelled feature rows that a model carries, so that it can be adapted with no corpus at hand."""

import io
import zipfile
import zlib
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jobextract.errors import JobExtractError
from jobextract.labeler.hashing import Floats

MOST_ROWS = 20_000


@dataclass(frozen=True)
class Sample:
    """Rows over a model's sentence keys, in no order and with no trace of their page."""

    X: sparse.csr_array
    targets: Floats  # (rows, outputs): 1, 0 or NaN for unknown
    weights: Floats  # how many of the corpus's rows each stands for

    def capped(self, seed: int = 0) -> "Sample":
        """At most MOST_ROWS of the rows, shuffled."""
        chosen = np.random.default_rng(seed).permutation(len(self.targets))[:MOST_ROWS]
        return Sample(
            self.X[chosen], self.targets[chosen], self.weights[chosen] * len(self.targets) / len(chosen)
        )

    def pack(self) -> bytes:
        file = io.BytesIO()
        X = self.X.sorted_indices()
        np.savez_compressed(
            file,
            indptr=X.indptr,
            indices=X.indices,
            values=X.data.astype(np.float16),
            targets=self.targets.astype(np.float16),
            weights=self.weights.astype(np.float16),
        )
        return file.getvalue()

    @classmethod
    def unpack(cls, packed: bytes, columns: int) -> "Sample":
        try:
            with np.load(io.BytesIO(packed), allow_pickle=False) as file:
                values, targets, weights = (
                    file[name].astype(np.float32) for name in ("values", "targets", "weights")
                )
                X = sparse.csr_array((values, file["indices"], file["indptr"]), shape=(len(targets), columns))
                X.check_format(full_check=True)
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise JobExtractError("the model's sample of labelled rows is damaged") from error
        return cls(X, targets, weights)
