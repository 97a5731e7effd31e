"""How often `parse_salary` agrees with publishers' own parsed pay: python -m benchmarks.salaries

Publishers store "up to X" and "from X" as min = max = X, where the record leaves the open end empty. So the
table counts the amounts twice: strictly, and with an open end filled from the other.
"""

import argparse
import json
import time
from pathlib import Path

from jobextract.values.pay.salary import parse_salary

DEFAULT_TABLE = Path(__file__).resolve().parents[2] / "shared" / "data" / "salaries.jsonl"
STRICT = "both amounts, strictly"
OPEN_END_FILLED = "both amounts, an open end filled"


def agreements(row: dict) -> dict[str, bool]:
    pay = parse_salary(row["text"])
    low, high = (pay.min, pay.max) if pay else (None, None)
    stored = (row["min"], row["max"])
    return {
        STRICT: (low, high) == stored,
        OPEN_END_FILLED: (low or high, high or low) == stored,
        "currency, with no country given": pay is not None and pay.currency == row["currency"],
        "period": pay is not None and pay.period == row["period"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "table", nargs="?", type=Path, default=DEFAULT_TABLE, help="JSON Lines of pay strings"
    )
    parser.add_argument("--misses", action="store_true", help="print each string whose amounts differ")
    args = parser.parse_args()
    if not args.table.is_file():
        parser.error(f"{args.table} does not exist")
    rows = [json.loads(line) for line in args.table.read_text(encoding="utf-8").split("\n") if line]
    started = time.process_time()
    results = [agreements(row) for row in rows]
    seconds = time.process_time() - started
    for row, result in zip(rows, results, strict=True):
        if args.misses and not result[OPEN_END_FILLED]:
            print(f"{row['text']!r}: stored {row['min']} to {row['max']}, read {parse_salary(row['text'])}")
    for measure in results[0]:
        right = sum(result[measure] for result in results)
        print(f"{measure:34} {right:5} of {len(rows)}  {right / len(rows):.1%}")
    print(f"{seconds / len(rows) * 1e6:.0f} µs a string")


if __name__ == "__main__":
    main()
