"""Core F1 of pages that Chromium printed to PDF, beside that of their HTML.

    python -m benchmarks.printed_pages [NAME.labels.jsonl]

By default these are the sample pages. Each is printed as "Save as PDF" does it, with the header and footer,
but without scripts or the network.
"""

import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import sync_playwright

from jobextract import extract
from jobextract.labels.files import Labelled, read_labels
from jobextract.learning.evaluate import score

SAMPLES = Path(__file__).resolve().parents[1] / "corpora" / "pages.labels.jsonl"
WIDEST_GAP = 0.15
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "0.4in")  # the print dialog's default


def printed(pages: Sequence[Labelled]) -> Iterator[bytes]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_context(java_script_enabled=False, offline=True).new_page()
        tab.route("**/*", lambda route: route.abort())
        for labelled in pages:
            tab.set_content(labelled.page.html)
            yield tab.pdf(format="A4", margin=MARGINS, display_header_footer=True)
        browser.close()


def main(pages: Sequence[Labelled], files: Sequence[bytes]) -> None:
    html, pdf = (
        score(
            [
                (page.label, extract(content, as_of=page.page.saved_date))
                for page, content in zip(pages, contents, strict=True)
            ]
        )
        for contents in ([page.page.html for page in pages], files)
    )
    print(f"{len(pages)} pages{'HTML':>16}{'PDF':>7}")
    for name in [name for name in html.fields if name in pdf.fields]:
        print(f"{name:<20}{html.fields[name].f1:.3f}  {pdf.fields[name].f1:.3f}")
    print(f"{'core F1':<20}{html.core_f1:.3f}  {pdf.core_f1:.3f}")
    if html.core_f1 - pdf.core_f1 > WIDEST_GAP:
        sys.exit(f"PDF is more than {WIDEST_GAP} below HTML.")


if __name__ == "__main__":
    labelled = list(read_labels(sys.argv[1] if sys.argv[1:] else SAMPLES))
    main(labelled, list(printed(labelled)))
