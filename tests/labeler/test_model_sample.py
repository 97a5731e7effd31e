import pickle

import numpy as np

from jobextract import load_model
from jobextract.labeler.model import SHIPPED


def test_the_shipped_sample_is_whole_though_read_late():
    with np.load(SHIPPED) as file:
        stored = file["sample"].tobytes()
    shipped = load_model()
    assert stored and shipped.sample == shipped.with_stages({}).sample == stored
    assert pickle.loads(pickle.dumps(shipped)).sample == stored


def test_a_loaded_model_outlives_its_file(tmp_path):
    load_model().save(path := tmp_path / "mine.npz")
    mine = load_model(path)
    path.unlink()
    assert mine.sample == load_model().sample
