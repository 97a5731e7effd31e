"""The kinds of stage: arrays of weights, and how they turn features into scores."""
