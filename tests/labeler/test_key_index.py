import numpy as np
import pytest

from jobextract.labeler.features.hashing import KEY_BITS, VIEWS, Rows
from jobextract.labeler.stages.key_index import KeyIndex
from jobextract.labeler.stages.linear import Linear, column_table

EVERY_KEY = np.arange(1 << KEY_BITS, dtype=np.int32)
SOME_KEYS = np.random.default_rng(0).choice(EVERY_KEY, 50_000)


@pytest.mark.parametrize("keys", [EVERY_KEY[:0], EVERY_KEY[:70], EVERY_KEY[-33:], np.unique(SOME_KEYS)])
def test_the_index_agrees_with_a_full_table(keys):
    assert np.array_equal(KeyIndex(keys).places(EVERY_KEY), column_table(keys))


def test_a_stage_may_hold_its_keys_in_any_order():
    stage = Linear(np.array([900, 5, 31]), np.array([[1.0, 2.0, 4.0]]), np.zeros(1))
    rows = Rows(4, np.arange(4), np.array([5, 31, 32, 900], np.int32), np.ones(4), np.full(4, VIEWS - 1))
    assert stage.view_scores(rows).sum(axis=(1, 2)).tolist() == [2, 4, 0, 1]
