"""The papers' data sets, as source and target matrices with labels from 0 up."""

import gzip
import json
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from benchmarks.shared import DATA

# Each topic has two newsgroups: one for the source and one for the target.
TOPICS = {
    "car": ("rec.autos", "rec.motorcycles"),
    "ball game": ("rec.sport.baseball", "rec.sport.hockey"),
    "hardware": ("comp.sys.ibm.pc.hardware", "comp.sys.mac.hardware"),
    "os": ("comp.windows.x", "comp.os.ms-windows.misc"),
    "religion": ("soc.religion.christian", "talk.religion.misc"),
    "politics": ("talk.politics.mideast", "talk.politics.misc"),
    "rec": ("rec.sport.hockey", "rec.motorcycles"),
    "sci": ("sci.crypt", "sci.med"),
    "talk": ("talk.politics.mideast", "talk.politics.guns"),
}
# Which of each topic's groups is the source's, in a cycle over the topics.
FORWARD, BACKWARD, CROSSED = (0,), (1,), (0, 1)
THESIS_NEWSGROUPS = {
    "NG1": (("car", "ball game"), FORWARD),
    "NG2": (("hardware", "os"), FORWARD),
    "NG3": (("religion", "politics"), FORWARD),
    "NG4": (("car", "ball game", "hardware", "os"), FORWARD),
    "NG5": (("car", "ball game", "hardware", "os"), BACKWARD),
    "NG6": (("car", "ball game", "religion", "politics"), FORWARD),
    "NG7": (("car", "ball game", "religion", "politics"), BACKWARD),
    "NG8": (("car", "ball game", "hardware", "os", "religion", "politics"), FORWARD),
    "NG9": (("car", "ball game", "hardware", "os", "religion", "politics"), BACKWARD),
}
DONG_NEWSGROUPS = {"rec/sci": (("rec", "sci"), FORWARD), "rec/talk": (("rec", "talk"), FORWARD)}
# Settings are chosen here: on pairings that are in no table, and on articles that NG1-9 never draw.
TUNING_NEWSGROUPS = {
    "crossed rec": (("car", "ball game"), CROSSED),
    "crossed comp": (("hardware", "os"), CROSSED),
    "crossed talk": (("religion", "politics"), CROSSED),
    "crossed all": (("car", "ball game", "hardware", "os", "religion", "politics"), CROSSED),
}
TUNING_ARTICLES = 200  # of each group
NEWSGROUPS = THESIS_NEWSGROUPS | DONG_NEWSGROUPS | TUNING_NEWSGROUPS
REUTERS_FEATURES = {"OrgsPeople": 4771, "OrgsPlaces": 4415, "PeoplePlaces": 4562}
SPAM_FEATURES = 206_908
SPAM_USERS = {"user0/user1": (0, 1), "user1/user2": (1, 2), "user2/user0": (2, 0)}


def _tf_idf(rows):
    # log1p, as Reuters comes with weights below 1.
    return TfidfTransformer().fit_transform(rows.log1p())


WEIGHTINGS = {
    "counts": lambda rows: rows,
    "unit length": normalize,
    "binary": lambda rows: normalize(rows.sign()),
    "tf-idf": _tf_idf,
    "20 topics": lambda rows: normalize(TruncatedSVD(20, random_state=0).fit_transform(_tf_idf(rows))),
}


class Task(NamedTuple):
    X: Any
    y: Any
    X_target: Any
    y_target: Any


def newsgroups(name: str, seed: int, per_group: int | None = 400, weighting: str = "tf-idf") -> Task:
    """A random draw of articles from each newsgroup; all of them if ``per_group`` is None."""
    topics, sides = NEWSGROUPS[name]
    counts, members = _article_counts()
    pool = slice(None)
    if name not in DONG_NEWSGROUPS:
        pool = slice(TUNING_ARTICLES) if name in TUNING_NEWSGROUPS else slice(TUNING_ARTICLES, None)
    pairs = [(TOPICS[topic][side], TOPICS[topic][1 - side]) for topic, side in zip(topics, cycle(sides))]
    rng = np.random.default_rng(seed)
    parts = []
    for domain in zip(*pairs, strict=True):
        drawn = [rng.permutation(members[group][pool])[:per_group] for group in domain]
        parts += [counts[np.concatenate(drawn)], np.repeat(range(len(drawn)), [len(d) for d in drawn])]
    return _weigh(Task(*parts), weighting)


def reuters(name: str, seed: int, weighting: str = "unit length") -> Task:
    """A fixed split, already weighted. The seed only shuffles the rows, which come sorted by class."""
    rng = np.random.default_rng(seed)
    parts = []
    for side in ("source", "target"):
        X, y = _svmlight(f"reuters.{name}.{side}.svm.gz", REUTERS_FEATURES[name])
        order = rng.permutation(len(y))
        parts += [X[order], y[order]]
    return _weigh(Task(*parts), weighting)


def spam(name: str, weighting: str = "tf-idf") -> Task:
    source, target = (_svmlight(f"spam.user{user}.svm.gz", SPAM_FEATURES) for user in SPAM_USERS[name])
    return _weigh(Task(*source, *target), weighting)


def thesis_task(name: str, seed: int) -> Task:
    return reuters(name, seed) if name in REUTERS_FEATURES else newsgroups(name, seed)


def dong_task(name: str, weighting: str) -> Task:
    """Every row is used, so only the choice of labelled target rows varies with the seed."""
    return spam(name, weighting) if name in SPAM_USERS else newsgroups(name, 0, None, weighting)


def reveal_labels(task: Task, per_class: int, seed: int):
    """The target's labels with all but ``per_class`` of each class hidden as -1."""
    rng = np.random.default_rng(seed)
    revealed = np.full_like(task.y_target, -1)
    for label in np.unique(task.y_target):
        revealed[rng.choice(np.flatnonzero(task.y_target == label), per_class, replace=False)] = label
    return revealed


def _weigh(task: Task, weighting: str) -> Task:
    """Weigh both domains together, over the words that are in three rows or more."""
    rows = sparse.vstack([task.X, task.X_target], format="csr").astype(np.float64)
    rows = WEIGHTINGS[weighting](rows[:, rows.getnnz(axis=0) >= 3])
    return task._replace(X=rows[: len(task.y)], X_target=rows[len(task.y) :])


@cache
def _article_counts():
    """Word counts of every article, and each group's row numbers in a fixed random order."""
    with gzip.open(_path("20news.jsonl.gz"), "rt", encoding="utf-8") as lines:
        articles = [json.loads(line) for line in lines]
    words = CountVectorizer(stop_words="english", token_pattern=r"\b[a-z]{2,}\b")
    counts = words.fit_transform(article["text"] for article in articles)
    groups = np.array([article["group"] for article in articles])
    rng = np.random.default_rng(0)  # the file is in order of date
    return counts, {group: rng.permutation(np.flatnonzero(groups == group)) for group in np.unique(groups)}


@cache
def _svmlight(file_name: str, n_features: int):
    X, y = load_svmlight_file(_path(file_name), n_features=n_features, zero_based=False)
    return X, (y > 0).astype(int)


def _path(file_name: str) -> Path:
    path = DATA / "benchmarks" / file_name
    if not path.is_file():
        raise SystemExit(f"This benchmark needs ../shared/data/benchmarks/{file_name}, which is missing.")
    return path
