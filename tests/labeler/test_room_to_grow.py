"""Features and fields can be added without breaking a stored model."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import jobextract
from jobextract.labeler.features.lexicon import lexicon_of
from jobextract.labeler.features.signature import Signature

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored/format-1"
PAGE = ROOT / "corpora/pages/accounting/senior-accountant.html"

NEW_BLOCK = """

@CONTEXT_BLOCKS.block("place@1")
def _place(seen):
    pages = seen.layout.pages
    return (pages.place / pages.spread(pages.sizes))[:, None]
"""
NEW_RULE = """
from jobextract.fields.draft import Basis


def title_words(draft):
    draft.put("title_words", len(draft.get("title").split()), Basis("rule", 0.9))
"""
RUN = """
import json, sys, pathlib, jobextract
from jobextract.learning.examples import Example
from jobextract.labels.files import read_labels
from jobextract.learning.train_lists import train_lists
page, model, labels = map(pathlib.Path, sys.argv[1:])
new = train_lists([Example.of(item) for item in read_labels(labels) if item.is_ad][:2])
print(json.dumps({
    "record": jobextract.extract(page, model=model, explain=True).to_dict(),
    "scored": list(jobextract.evaluate(labels, model=model).fields),
    "outputs": new.context_signature.outputs,
    "blocks": new.context_signature.blocks,
}))
"""


def insert(path, before, text):
    source = path.read_text("utf-8")
    assert source.count(before) == 1
    path.write_text(source.replace(before, text + before), "utf-8")


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """What a copy of the package gives, once it has a new block, list field and rule-made field."""
    folder = tmp_path_factory.mktemp("grown")
    package = shutil.copytree(ROOT / "jobextract", folder / "jobextract")
    with (package / "labeler/features/of_context.py").open("a") as file:
        file.write(NEW_BLOCK)
    insert(package / "learning/design.py", '"own scores@1"', '"place@1", ')
    (package / "fields/wordy.py").write_text(NEW_RULE)
    entries = """    schedule: Annotated[tuple[str, ...], _SENTENCES] = ()
    title_words: Annotated[float | None, Field("wordy.title_words", "value")] = None
"""
    insert(package / "record.py", "    # Filled only on request", entries)
    label = {"html": PAGE.read_text("utf-8"), "title_words": 2, "duty": jobextract.extract(PAGE).duty}
    (folder / "one.labels.jsonl").write_text(json.dumps(label))
    command = [sys.executable, "-c", RUN, PAGE, STORED / "model.npz", "one.labels.jsonl"]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)


def test_an_old_model_gives_its_old_scores_beside_a_new_block_and_list_field(grown):
    assert "schedule" in grown["outputs"]
    assert "place@1" in grown["blocks"]
    record = dict(grown["record"])
    assert (record.pop("schedule"), record.pop("title_words")) == ([], 2)
    record["evidence"] = [item for item in record["evidence"] if item["field"] != "title_words"]
    assert record == jobextract.extract(PAGE, model=STORED / "model.npz", explain=True).to_dict()


def test_a_rule_made_field_takes_a_module_and_a_table_entry(grown):
    assert grown["record"]["title_words"] == 2
    assert "title_words" in grown["scored"]


def test_a_model_keeps_its_own_tables(tmp_path):
    model = jobextract.load_model(STORED / "model.npz")
    tables = model.design.lexicon.tables | {"glossary": {"benefits": "you will do"}}
    replace(model, design=replace(model.design, lexicon=lexicon_of(tables))).save(tmp_path / "other.npz")
    own, other = (jobextract.extract(PAGE, model=m, explain=True) for m in (model, tmp_path / "other.npz"))
    assert own.evidence != other.evidence


def test_the_header_names_stages_outputs_and_features(tmp_path):
    jobextract.load_model(STORED / "model.npz").save(tmp_path / "model.npz")
    with np.load(tmp_path / "model.npz") as file:
        context = json.loads(file["header"].tobytes())["stages"]["context"]
    assert (context["kind"], context["outputs"][2]) == ("network", "duty")
    assert ["neighbours@1", 108] in context["features"]


@pytest.mark.parametrize(
    ("blocks", "widths", "message"),
    [(("neighbours@99",), (176,), "newer jobextract"), (("neighbours@1",), (108,), "damaged")],
)
def test_features_that_do_not_fit_are_named_on_loading(tmp_path, blocks, widths, message):
    model = jobextract.load_model(STORED / "model.npz")
    signature = Signature(model.design.stages["context"].outputs, blocks, widths)
    model.with_stages({}, {"context": signature}).save(tmp_path / "model.npz")
    with pytest.raises(jobextract.JobExtractError, match=message):
        jobextract.load_model(tmp_path / "model.npz")
