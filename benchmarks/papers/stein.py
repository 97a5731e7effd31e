"""Thesis Figures 4.2 and 4.3: Stein's loss as the samples grow, and as one of them is rotated."""

import numpy as np

from benchmarks.papers.report import Table, main, seeds
from jobextract.adaptation import mmd, symmetric_stein_loss

# A Gaussian's mean and covariance, and its exact loss against the standard normal.
GAUSSIANS = {
    "variance 2": ([0], [[2]], 0.125),
    "two dimensions": ([0.5, -0.5], [[0.5, 0.1], [0.1, 0.3]], 1.2),
}
VARIANCES = np.array([0.2, 1.0])  # of the rotated sample
KERNEL_WIDTH = 0.1


def convergence(quick: bool) -> Table:
    table = Table("Figure 4.2, Stein's loss by sample size", spread=True)
    sizes, rng = (10, 100, 1000, 10_000, 100_000), np.random.default_rng(0)
    for name, (mean, covariance, exact) in GAUSSIANS.items():
        for size in sizes:
            for _ in range(3 if quick else 100):
                samples = rng.normal(size=(size, len(mean))), rng.multivariate_normal(mean, covariance, size)
                table.add(name, f"{size:,}", symmetric_stein_loss(*samples, ridge=0))
        table.add(name, "exact", exact)
        table.require(name, f"{sizes[-1]:,}", at_least=0.97 * exact, at_most=1.03 * exact)
    return table


def rotation(quick: bool) -> Table:
    table = Table("Figure 4.3, the gap between a sample and its rotation")
    ratio = VARIANCES[0] / VARIANCES[1]
    for degrees in range(0, 181, 90 if quick else 30):
        column, cos, sin = f"{degrees}°", np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        for seed in seeds(quick):
            sample = np.random.default_rng(seed).normal(scale=np.sqrt(VARIANCES), size=(1000, 2))
            sample -= sample.mean(axis=0)
            turned = sample @ [[cos, sin], [-sin, cos]]
            table.add("Stein's loss", column, symmetric_stein_loss(sample, turned, ridge=0))
            table.add("Gaussian MMD", column, mmd(sample, turned, kernel="rbf", gamma=0.5 / KERNEL_WIDTH**2))
            table.add("linear MMD", column, mmd(sample, turned))
        exact = (ratio + 1 / ratio - 2) * sin**2 / 2
        table.add("Stein's loss, exact", column, exact)
        table.require("Stein's loss", column, at_least=exact - 0.25, at_most=exact + 0.25)
    return table


def run(quick: bool) -> list[Table]:
    return [convergence(quick), rotation(quick)]


if __name__ == "__main__":
    main(run, __doc__)
