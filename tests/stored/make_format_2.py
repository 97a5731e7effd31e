"""How format-2's model, evidence and scores were made, by the first release that wrote that format:

    python tests/stored/make_format_2.py

To keep the file small, the networks are narrow. All else is as released.
"""

import json
from functools import partial
from pathlib import Path

import jobextract
from jobextract.learning import networks, train_lists, train_singles
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS

HERE = Path(__file__).parent
FOLDER = HERE / "format-2"
SAMPLES = HERE.parents[1] / "corpora" / "pages.labels.jsonl"

if __name__ == "__main__":
    narrow = partial(networks.fit_network, units=8, members=1, penalty=0.3, steps=1500)
    train_lists.fit_network = train_singles._fit_chooser = train_singles._fit_gate = lambda *rows, **_: (
        narrow(*rows)
    )
    jobextract.train([SAMPLES] * 2).save(path := FOLDER / "model.npz")
    rows = [
        {"page": page.stem, "field": found.field, "value": found.value, "confidence": found.confidence}
        for page in sorted((HERE / "format-1" / "plain").glob("*.html"))
        for found in jobextract.extract(page, model=path, explain=True).evidence
        if found.field.removesuffix("_text") in (*SINGLE_FIELDS, *LIST_FIELDS, "is_job")
    ]
    path.with_suffix(".evidence.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    scores = jobextract.evaluate(FOLDER / "pages.labels.jsonl", model=path).fields
    f1 = {field: round(scores[field].f1, 2) for field in ("title", "company", "duty", "requirement")}
    (FOLDER / "scores.json").write_text(json.dumps(f1) + "\n", "utf-8")
