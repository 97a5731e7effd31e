"""The labelled feature rows that a model carries, so that it can be adapted with no corpus at hand."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jobextract.errors import JobExtractError
from jobextract.labeler.features.hashing import Floats, Ints

MOST_ROWS = 60_000


@dataclass(frozen=True)
class Sample:
    """Rows over a model's sentence keys, in no order and with no trace of their page."""

    X: sparse.csr_array
    targets: Floats  # (rows, outputs): 1, 0 or NaN for unknown
    weights: Floats  # how many of the corpus's rows each stands for

    @classmethod
    def joined(cls, parts: Sequence["Sample"]) -> "Sample":
        return cls(
            sparse.vstack([part.X for part in parts], format="csr"),
            np.concatenate([part.targets for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def positives(self) -> Ints:
        return np.asarray(self.targets == 1, int)

    def costs(self) -> Floats:
        """How much each target counts in a fit: its row's weight, or 0 if it is unknown."""
        return np.where(np.isnan(self.targets), 0, self.weights[:, None])

    def capped(self, seed: int = 0, most: int = MOST_ROWS) -> "Sample":
        """At most `most` rows, shuffled. Heavy rows are likelier to stay, and stand in for those that go."""
        random = np.random.default_rng(seed)
        priority = self.weights / (1 - random.random(len(self.weights)))
        ranked = np.argsort(-priority, kind="stable")
        floor = priority[ranked[most]] if len(ranked) > most else 0
        chosen = random.permutation(ranked[:most])
        return Sample(self.X[chosen], self.targets[chosen], np.maximum(self.weights[chosen], floor))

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
