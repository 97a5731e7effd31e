import gzip
import io
import os
import random
import sys
import tarfile
import zipfile
from datetime import date
from pathlib import Path

import pytest

from jobextract.errors import JobExtractError
from jobextract.sources import limits, read_pages
from jobextract.sources.reader import PageReader

HTML = b"<html><body><h1>Clerk</h1></body></html>"
TABLE = b"title,description\nClerk,File returns\n"
FILES = {
    "Caf\u00e9 job-Dateien/frame.html": HTML,
    "Caf\u00e9 job.HTM": HTML,
    "a_files/frame.html": HTML,
    "a.html": HTML,
    "ads.csv.gz": gzip.compress(TABLE),
    "ads.labels.jsonl": b'{"file": "a.html"}',
    "report.labels (1).jsonl": b'{"html": "<h1>Clerk</h1>"}',
    "report.html": b'<html><head><meta name="generator" content="jobextract review">',
    "html_files/b.txt": b"Clerk",
    "logo.png": b"\x89PNG\0\0\0",
    "view.php?id=7": HTML,
    ".cache/c.html": HTML,
    "__MACOSX/._a.html": b"\0\5\x16\7",
}
PAGES = ["Caf\u00e9 job.HTM", "a.html", "ads.csv.gz!1", "html_files/b.txt", "view.php?id=7"]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(f"./{name}")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def warc_record(kind, url, block):
    headers = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2025-03-04T10:00:00Z\r\n"
    )
    return f"{headers}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def read(name, content):
    save({name: content})
    return list(read_pages([name]))


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_folder_gives_its_pages_in_order_and_counts_what_it_passes_over():
    save({f"saved/{name}": content for name, content in FILES.items()})
    reader = PageReader("./saved")
    assert [(page.source, page.error) for page in reader] == [(f"./saved/{name}", None) for name in PAGES]
    assert (reader.notes.other_files, reader.notes.earlier_exports) == ({".png": 1}, 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.zip", zipped(FILES)),
        ("a.tar", tarred(FILES)),
        ("a.tar.gz", gzip.compress(tarred(FILES))),
        ("a.TGZ", gzip.compress(tarred(FILES))),
        ("unpacked by the browser.tar.gz", tarred(FILES)),
    ],
    ids=range(5),
)
def test_an_archive_reads_like_a_folder(name, content):
    assert [(page.source, page.error) for page in read(name, content)] == [
        (f"{name}!{p}", None) for p in PAGES
    ]
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(
    ("content", "source"),
    [
        (HTML, "-"),
        (b"Clerk\nFile returns, post letters", "-"),
        (gzip.compress(HTML), "-"),
        (TABLE, "-!1"),
        (b'{"description": "Clerk"}', "-!1"),
        (zipped({"a.html": HTML}), "-!a.html"),
        (gzip.compress(tarred({"a.html": HTML})), "-!a.html"),
    ],
    ids=range(7),
)
def test_standard_input_is_known_by_its_content(monkeypatch, content, source):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    (page,) = read_pages(["-"])
    assert page.source == source
    assert ">Clerk<" in page.html


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_warc_gives_its_html_responses(pack):
    pytest.importorskip("warcio")
    html = b"Content-Type: text/html; charset=koi8-r\r\nContent-Encoding: gzip\r\n\r\n"
    html += gzip.compress("<p>Кассир</p>".encode("koi8-r"))
    records = [
        warc_record("request", "https://jobs.example/7", b"GET /7 HTTP/1.1\r\n\r\n"),
        warc_record("response", "https://jobs.example/old", b"HTTP/1.1 301 Moved\r\n" + html),
        warc_record("response", "https://jobs.example/7", b"HTTP/1.1 200 OK\r\n" + html),
        warc_record(
            "response", "https://jobs.example/s", b"HTTP/1.1 200 OK\r\nContent-Type: text/css\r\n\r\np{}"
        ),
    ]
    (page,) = read("crawl.warc.gz", b"".join(map(pack, records)))
    assert page.source == "crawl.warc.gz!https://jobs.example/7"
    assert (page.html, page.url, page.saved_date) == (
        "<p>Кассир</p>",
        "https://jobs.example/7",
        date(2025, 3, 4),
    )


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone.html", "no such file"),
        ("", "no such file"),
        ("empty", "no pages"),
        ("https://x.example", "never"),
    ],
)
def test_a_wrong_path_is_refused_before_any_reading(path, cause):
    save({"a.html": HTML})
    Path("empty").mkdir()
    with pytest.raises(JobExtractError, match=cause):
        read_pages(["a.html", path])


def test_files_are_read_only_as_their_pages_are_asked_for():
    save({"a.html": HTML, "b.html": HTML})
    pages = read_pages(["a.html", "b.html"])
    next(pages)
    Path("b.html").unlink()
    assert "No such file" in next(pages).error


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and file names of any bytes")
def test_a_folder_with_odd_entries():
    save({"d/a.html": HTML, os.fsdecode(b"d/caf\xe9.html"): HTML})
    Path("d/loop").symlink_to(".")
    Path("d/broken.html").symlink_to("nowhere")
    os.mkfifo("d/pipe.html")
    found = [(page.source, bool(page.error)) for page in read_pages(["d"])]
    assert found == [("d/a.html", False), ("d/broken.html", True), ("d/caf\\xe9.html", False)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"a.html": HTML})[:-30], "damaged or cut short"),
        ("a.zip", zipped({"logo.png": b"PNG"}), "holds no pages"),
        ("a.zip", zipped({"a.html": HTML}, zipfile.ZIP_BZIP2), "unpack the archive first"),
        ("a.zip", zipped({"a.html": HTML}, zipfile.ZIP_STORED).replace(b"Clerk", b"Clark"), "damaged"),
        ("a.html.gz", gzip.compress(HTML)[:10], "damaged or cut short"),
        ("a.tar", b"not a tar archive", "damaged"),
        ("a.ods", zipped({"[Content_Types].xml": b""}), "save it as XLSX or CSV"),
        ("a.csv", b"", "empty"),
        ("a.jsonl", bytes(range(256)), "binary"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(HTML))))), "nested"),
    ],
    ids=range(10),
)
def test_an_unreadable_file_is_a_page_with_an_error(name, content, cause):
    (page,) = read(name, content)
    assert cause in page.error


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_archive_cut_short_gives_its_first_pages_and_an_error(pack):
    files = {f"{n}.html": HTML + random.Random(n).randbytes(20_000).hex().encode() for n in range(6)}
    archive = pack(tarred(files))
    pages = read("a.tar.gz", archive[: len(archive) * 3 // 5])
    assert [page.error for page in pages[:2]] == [None, None]
    assert "cut short" in pages[-1].error


def test_a_damaged_tar_header_is_not_taken_for_the_end():
    pages = read("a.tar", tarred({"a.html": HTML, "b.html": HTML}).replace(b"b.html", b"x.html"))
    assert [page.source for page in pages] == ["a.tar!a.html", "a.tar"]
    assert "damaged" in pages[1].error


def test_a_compressed_table_cut_short_gives_its_first_rows_and_an_error():
    table = b"".join(b'{"description": "Job %d"}\n' % n for n in range(100))
    pages = read("a.jsonl.gz", gzip.compress(table)[:-30])
    assert [page.error for page in pages[:50]] == [None] * 50
    assert pages[-1].error == "the compressed file is damaged or cut short"


def test_a_compressed_page_cut_short_gives_what_it_holds():
    (page,) = read("a.html.gz", gzip.compress(HTML)[:-12])
    assert "Clerk" in page.html


def test_warc_cut_short_says_so():
    pytest.importorskip("warcio")
    record = warc_record(
        "response", "https://x.example", b"HTTP/1.1 200\r\nContent-Type: text/html\r\n\r\n" + HTML
    )
    pages = read("a.warc", (record * 2)[:-12])
    assert [page.error for page in pages] == [None, None, "the WARC file is cut short"]


def test_an_outsize_member_costs_only_itself():
    pages = read("a.zip", zipped({"a.html": b" " * (limits.MAX_FILE_BYTES + 1), "b.html": HTML}))
    assert [page.error for page in pages] == ["the file is larger than the limit of 50 MB", None]


def test_unpacking_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_ALLOWANCE", limits.MB)
    pages = read("a.tar.gz", gzip.compress(tarred({"a.html": HTML, "zeros.bin": bytes(8 * limits.MB)})))
    assert pages[0].error is None
    assert "500 times its size" in pages[1].error
