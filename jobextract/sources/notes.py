"""What a user should know of how the inputs were read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

SHOWN = 5  # of each kind of note


@dataclass
class ColumnUse:
    """Which columns of one table gave which keys."""

    source: str
    served: dict[str, dict[str, None]] = field(default_factory=dict)  # for each key, its columns in order
    likely: dict[str, str] = field(default_factory=dict)  # filled columns without a role, each with a key
    absent: dict[str, str] = field(default_factory=dict)  # named by the user, and in no row
    has_text: bool = False

    def account(self) -> str:
        return ", ".join(f"{key}={' or '.join(list(names)[:SHOWN])}" for key, names in self.served.items())

    def doubts(self) -> Iterator[str]:
        for key, name in self.absent.items():
            yield f"{self.source}: there is no column '{name}' for {key}."
        if self.served and not self.has_text:
            yield f"{self.source}: no column was read as the ad's text; name one with --text-column."
        served = set(self.served)
        served |= {"salary"} if served & {"salary_min", "salary_max"} else set()
        served |= {"location"} if "city" in served else set()
        if unused := [(key, name) for name, key in self.likely.items() if key not in served][:SHOWN]:
            names, (key, name) = ", ".join(name for _, name in unused), unused[0]
            option = f"{key}={name}" if name.isidentifier() else f'"{key}={name}"'
            yield f"{self.source}: likely columns not used: {names}. Use one as in: --column {option}"


@dataclass
class Notes:
    other_files: Counter[str] = field(default_factory=Counter)  # by their suffix
    lacking_extras: Counter[str] = field(default_factory=Counter)  # files, by the advice on installing it
    earlier_exports: int = 0
    crawl_records: Counter[str] = field(default_factory=Counter)  # passed over, by their kind
    _tables: list[ColumnUse] = field(default_factory=list)
    _doubts: dict[str, list[str]] = field(default_factory=dict)  # the first few of each kind
    _counts: Counter[str] = field(default_factory=Counter)

    def guessed_encoding(self, source: str | None, encoding: str) -> None:
        self._doubt(
            "guessed encodings",
            f"{source}: it is not valid UTF-8 and names no encoding, so it was read as {encoding}, by "
            "a guess. If letters or currency signs are wrong, give --encoding, as windows-1252 or utf-8.",
        )

    def undecoded_bytes(self, source: str | None, encoding: str) -> None:
        self._doubt(
            "undecoded bytes",
            f"{source}: bytes that are not valid in --encoding {encoding} became �, from this row on.",
        )

    def unclear_date(self, source: str, day: str) -> None:
        self._doubt(
            "unclear dates",
            f"{source}: nothing shows whether dates such as {day} have the day or the month first, "
            "so each follows its job's country. Write them as YYYY-MM-DD to be sure.",
        )

    def unread_part(self, source: str | None, what: str) -> None:
        self._doubt("parts that were not read", f"{source}: passed over {what}.")

    def pass_over_record(self, kind: str) -> None:
        self.crawl_records[kind] += 1

    def table_read(self, use: ColumnUse) -> None:
        """Tables that were read alike are reported once."""
        if use.served and all(use.account() != table.account() for table in self._tables):
            if len(self._tables) < SHOWN:
                self._tables.append(use)
            else:
                self._counts["other columns"] += 1
        for doubt in use.doubts():
            self._doubt("notes on columns", doubt)

    def lines(self) -> Iterator[str]:
        for table in self._tables:
            yield f"{table.source}: read {table.account()}."
        if more := self._counts["other columns"]:
            yield f"And {_counted(more, 'more table')} with other columns."
        yield from self.doubts()
        if files := self.other_files:
            suffixes = ", ".join(suffix or "no extension" for suffix, _ in files.most_common(SHOWN))
            yield f"Passed over {_counted(files.total(), 'file')} of other kinds ({suffixes})."
        if self.earlier_exports:
            yield f"Passed over {_counted(self.earlier_exports, 'earlier export')} of jobextract."
        if records := self.crawl_records:
            kinds = ", ".join(f"{kind}: {count:,}" for kind, count in records.most_common())
            yield f"Passed over {_counted(records.total(), 'WARC record')} ({kinds})."

    def doubts(self) -> Iterator[str]:
        """The lines that say that a record may be wrong or missing."""
        for kind, lines in self._doubts.items():
            yield from lines
            if more := self._counts[kind] - len(lines):
                yield f"And {more:,} more with {kind}."
        for advice, count in self.lacking_extras.items():
            yield f"Passed over {_counted(count, 'file')}. {advice}"

    def _doubt(self, kind: str, line: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= SHOWN:
            self._doubts.setdefault(kind, []).append(line)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
