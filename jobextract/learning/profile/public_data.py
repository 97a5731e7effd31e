"""Read the taxonomies and public labelled sets, which docs/occupations.md credits. No test split is read."""

import csv
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from jobextract.learning.profile.train_occupations import Codes

# How much a title counts: an official name, another name, and one of O*NET's rarer ones.
OFFICIAL, ALTERNATIVE, RARE = 2.0, 0.7, 0.4
MATCH_WEIGHTS = {"exactMatch": 6, "exactISCO": 6, "closeMatch": 2}  # in the crosswalk; a looser match has 1
LEAST_SHARE = 0.1  # of an O*NET occupation's matches, for a unit group to inherit its titles
SPAN_SETS = ("skillspan", "green")
_EXAMPLES = re.compile(r"classified here:(.*?)(?:Some related|Note|$)", re.DOTALL)

Coded = tuple[str, Codes]


class PublicData:
    """The files in the folders `occupations` and `skills` of `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def table(self, name: str) -> list[dict[str, str]]:
        with gzip.open(self._folder / f"{name}.csv.gz", "rt", encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def span_sentences(self, name: str, split: str) -> list[dict[str, Any]]:
        with gzip.open(self._folder / "skills" / f"{name}.jsonl.gz") as lines:
            return [row for row in map(json.loads, lines) if row["split"] == split]

    @cached_property
    def unit_groups(self) -> dict[str, dict[str, str]]:
        return {row["isco"]: row for row in self.table("occupations/isco08_groups") if len(row["isco"]) == 4}

    def english_titles(self) -> Iterator[Coded]:
        for row in self._coded("esco_occupations_en"):
            yield row["label"], {row["isco"]: OFFICIAL}
            yield from ((name, {row["isco"]: ALTERNATIVE}) for name in row["alt_labels"].splitlines())
        for row in self._coded("isco08_index"):
            title, _, remark = row["title"].partition(":")  # as in "Farmer, cattle: market production"
            yield (
                f"{' '.join(reversed(title.split(', ')))},{remark}",
                {row["isco"]: OFFICIAL / (1 + bool(remark))},
            )
        for code, row in self.unit_groups.items():
            examples = "".join(_EXAMPLES.findall(row["description"])).splitlines()
            names = filter(None, (name.strip(" -") for name in [row["label"], *examples]))
            yield from ((name, {code: OFFICIAL}) for name in names)
        for row in self.table("occupations/onet_titles"):
            if shares := self._crosswalk.get(row["soc"]):
                weight = 1.0 if row["kind"] == "reported" else RARE
                yield row["title"], {code: weight * share for code, share in shares.items()}

    def other_titles(self) -> list[Coded]:
        """In ESCO's six other languages. A label may give both genders, with a slash between."""
        rows = self._coded("esco_labels_6lang")
        return [(name, {row["isco"]: ALTERNATIVE}) for row in rows for name in row["label"].split("/")]

    def board_titles(self, split: str = "dev") -> list[Coded]:
        return [
            (row["title"], {row["isco"]: 1.0})
            for row in self._coded("jobbert_titles")
            if row["split"] == split
        ]

    def descriptions(self) -> Iterator[Coded]:
        for code, row in self.unit_groups.items():
            yield row["description"].partition("Some related")[0], {code: 3.0}
        for row in self._coded("esco_occupations_en"):
            yield f"{row['label']}. {row['description']}", {row["isco"]: 1.0}
        tasks = defaultdict(list)
        for row in self.table("occupations/onet_tasks"):
            tasks[row["soc"]].append(row["task"])
        for soc, shares in self._crosswalk.items():
            yield " ".join(tasks[soc]), {code: 2 * share for code, share in shares.items()}

    def tools(self) -> list[str]:
        return [row["name"].removesuffix(" software") for row in self.table("skills/onet_technology")]

    def phrase_lists(self) -> dict[str, list[str]]:
        """Lists whose members are more likely, or less, to be skills."""
        rows = self.table("skills/esco_skills_en")
        skills = [
            name.partition(" (")[0] for row in rows for name in (row["label"], *row["alt_labels"].split("|"))
        ]
        sentences = [row for name in SPAN_SETS for row in self.span_sentences(name, "train")]
        return {
            "skills": skills,
            "objects of skills": [skill.partition(" ")[2] for skill in skills],
            "tools": [
                part for tool in self.tools() for part in (tool, tool.partition(" ")[2], tool.split()[-1])
            ],
            "labelled spans": [
                " ".join(row["tokens"][start:end])
                for row in sentences
                for start, end in (*row["skill"], *row.get("knowledge", ()))
            ],
            "job titles": [row["title"] for row in self.table("occupations/onet_titles")],
        }

    def sentences(self) -> Iterator[str]:
        yield from (row["task"] for row in self.table("occupations/onet_tasks"))
        yield from (row["description"] for row in self.table("occupations/esco_occupations_en"))
        yield from (row["label"] for row in self.table("skills/esco_skills_en"))
        yield from (
            " ".join(row["tokens"]) for name in SPAN_SETS for row in self.span_sentences(name, "train")
        )

    def _coded(self, name: str) -> list[dict[str, str]]:
        return [row for row in self.table(f"occupations/{name}") if row["isco"] in self.unit_groups]

    @cached_property
    def _crosswalk(self) -> dict[str, Codes]:
        """For each O*NET occupation, the unit groups that it matches, with their shares."""
        matches: dict[str, Counter[str]] = defaultdict(Counter)
        for row in self._coded("onet_esco_crosswalk"):
            matches[row["soc"]][row["isco"]] += MATCH_WEIGHTS.get(row["match"], 1)
        return {
            soc: {code: share for code, count in own.items() if (share := count / own.total()) > LEAST_SHARE}
            for soc, own in matches.items()
        }
