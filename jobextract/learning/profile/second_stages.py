"""Fit the networks that weigh a shortlist of spans or of unit groups."""

import numpy as np

from jobextract.labeler.features.hashing import Floats
from jobextract.labeler.stages.network import Network
from jobextract.learning.networks import BATCH, fit_network

PENALTY = 0.02
FEWEST_STEPS = 500


def fit_second_stage(inputs: Floats, targets: Floats, *, units: int, passes: int, members: int) -> Network:
    steps, weights = max(passes * len(inputs) // BATCH, FEWEST_STEPS), np.ones(len(inputs))
    return fit_network(inputs, targets, weights, units=units, penalty=PENALTY, steps=steps, members=members)
