"""A first stage on a weighted sum of kernels, as OKCDA learns it."""

from dataclasses import dataclass

import numpy as np

from jobextract.labeler.hashing import Floats
from jobextract.labeler.kernel import Kernel


@dataclass(frozen=True)
class KernelMix(Kernel):
    """The landmarks are support vectors, and `gamma` holds a width for each Gaussian."""

    degrees: Floats  # of the polynomial kernels
    kernel_weights: Floats  # the linear kernel's, then the Gaussians', then the polynomials'

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_weights.shape != (1 + len(self.gamma) + len(self.degrees),):
            raise ValueError("the kernels and their weights do not belong together")

    def _likeness(self, products: Floats, distances: Floats) -> Floats:
        kernels = [
            products,
            *(np.exp(-gamma * distances) for gamma in self.gamma.tolist()),
            *((products + 1) ** degree for degree in self.degrees.tolist()),
        ]
        return np.asarray(np.tensordot(self.kernel_weights, kernels, axes=1))
