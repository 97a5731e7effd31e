import json

import jobextract
from jobextract.labels.files import read_labels
from jobextract.learning.examples import Example
from jobextract.learning.train_terms import FEWEST_VALUES, with_terms

AD = "<h1>Yard Hand</h1><p>{}</p><h2>Duties</h2><ul><li>Sweep the yard</li><li>Stack the pallets</li></ul>"
# The shipped model takes neither for a work mode.
TELLING, IDLE = (
    "Our pallets are distributed to all of the shops in town.",
    "We sell on-site parking to shops nearby.",
)


def trained(tmp_path, count):
    lines = [
        json.dumps(
            {"file": f"{number}{mode}", "html": AD.format(text), "fields": ["work_mode"], "work_mode": mode}
        )
        for number in range(count)
        for text, mode in ((TELLING, "remote"), (IDLE, None))
    ]
    path = tmp_path / "modes.labels.jsonl"
    path.write_text("\n".join(lines))
    return with_terms(jobextract.load_model(), [Example.of(labelled) for labelled in read_labels(path)])


def modes(model):
    return [
        jobextract.extract(AD.format(text), model=model, assume_ads=True).work_mode
        for text in (TELLING, IDLE)
    ]


def test_page_labels_teach_which_phrase_tells_the_mode(tmp_path):
    trained(tmp_path, FEWEST_VALUES).save(tmp_path / "model.npz")
    assert modes(None) == [None, None]
    assert modes(tmp_path / "model.npz") == ["remote", None]


def test_a_few_labels_leave_the_shipped_stage(tmp_path):
    assert trained(tmp_path, 3).stages["terms.work_mode"] is jobextract.load_model().stages["terms.work_mode"]
