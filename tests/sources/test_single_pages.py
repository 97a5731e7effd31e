import base64
import quopri
from datetime import date

import pytest

from jobextract.errors import JobExtractError
from jobextract.sources import page_from_bytes, page_from_text
from jobextract.sources.limits import MAX_ATTRIBUTES, MAX_FILE_BYTES, MAX_PAGE_SIZE, MAX_TAGS
from jobextract.sources.mhtml import Mhtml
from jobextract.sources.streams import Stream

HTML = '<html><body><h1 class="t">Comptable à Genève</h1><p>Tenir les écritures à jour.</p></body></html>'


def mhtml(html=HTML, transfer="quoted-printable", line_end=b"\r\n", before=b"", image=b"AAAA"):
    encode = {"quoted-printable": quopri.encodestring, "base64": base64.encodebytes, "binary": bytes}[
        transfer
    ]
    return b"\n".join(
        [
            b"From: <Saved by Blink>",
            b"Snapshot-Content-Location: https://jobs.example/7",
            b"Date: Thu, 23 Nov 2023 23:30:00 -0800",
            b'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="--cut--"\n\n' + before,
            b"----cut--\nContent-Type: text/html\nContent-Transfer-Encoding: %s\n" % transfer.encode(),
            encode(html.encode()),
            b"----cut--\nContent-Type: image/png\n\n" + image,
            b"----cut----\n",
        ]
    ).replace(b"\n", line_end)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_undeclared_encoding_is_found(encoding):
    assert page_from_bytes(HTML.encode(encoding)).html == HTML


def test_the_encoding_option_overrides_a_page_that_lies():
    data = f'<meta charset="iso-8859-1">{HTML}'.encode()
    assert "Genève" not in page_from_bytes(data).html
    assert "Genève" in page_from_bytes(data, encoding="utf-8").html


def test_a_string_is_not_decoded_again_by_its_declaration():
    assert "Genève" in page_from_text(f'<meta charset="iso-8859-1">{HTML}').html


def test_an_unknown_encoding_is_a_wrong_call():
    with pytest.raises(JobExtractError, match="unknown encoding 'utf-9'"):
        page_from_bytes(b"", encoding="utf-9")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(range(256)) * 4, "binary"),
        (b"%PDF-1.7 ...", "PDF"),
        (HTML.encode("utf-16-le"), "--encoding utf-16"),
        (b"Content-Type: multipart/related; boundary=x\n\n--x\nContent-Type: image/png\n\n", "no HTML"),
    ],
)
def test_what_is_no_page_says_why(data, cause):
    page = page_from_bytes(data, "a.html")
    assert (page.source, page.html) == ("a.html", "")
    assert cause in page.error


@pytest.mark.parametrize(
    ("unit", "count", "cause"),
    [
        (b"x", MAX_FILE_BYTES, "50 MB"),
        (b"x", MAX_PAGE_SIZE, "10 MB"),
        (b"<b>", MAX_TAGS, "150,000 tags"),
        (b"<b a=1 b=2 c=3 d=4>", MAX_ATTRIBUTES // 4 + 1, "400,000 attributes"),
    ],
)
def test_a_page_past_a_limit_is_refused(unit, count, cause):
    assert cause in page_from_bytes(b"<html>" + unit * count).error


def test_inlined_images_do_not_count_towards_the_size_of_a_page():
    page = page_from_bytes(b'<html><img src="data:image/png;base64,%s"><p>Clerk' % (b"A" * MAX_PAGE_SIZE))
    assert page.html == '<html><img src="data:image/png;base64,"><p>Clerk'


def test_singlefile_tells_the_address_and_the_day():
    note = "<!--\n Page saved with SingleFile \n url: https://jobs.example/7 \n"
    note += " saved date: Tue Mar 04 2025 23:10:00"
    page = page_from_text(f"<!DOCTYPE html> <html>{note} GMT+0100\n--><p>Clerk")
    assert (page.url, page.saved_date) == ("https://jobs.example/7", date(2025, 3, 4))


def test_a_browser_tells_the_address():
    page = page_from_text(f"<!DOCTYPE html>\n<!-- saved from url=(0022)https://jobs.example/7 -->\n{HTML}")
    assert (page.url, page.saved_date) == ("https://jobs.example/7", None)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "binary"])
def test_mhtml_gives_its_page_address_and_local_day(transfer, line_end):
    page = page_from_bytes(mhtml(transfer=transfer, line_end=line_end))
    assert (page.html.strip(), page.url, page.saved_date) == (
        HTML,
        "https://jobs.example/7",
        date(2023, 11, 23),
    )


def test_mhtml_with_spaces_added_to_its_lines():
    assert page_from_bytes(mhtml(line_end=b"  \r\n")).html.strip() == HTML


def test_mhtml_is_searched_past_other_parts():
    image_first = b"----cut--\nContent-Type: image/png\n\n" + b"AAAA\n" * 100_000
    assert page_from_bytes(mhtml(before=image_first)).html.strip() == HTML


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64"])
@pytest.mark.parametrize("missing", range(8, 13))
def test_mhtml_cut_short_gives_what_it_holds(transfer, missing):
    data = mhtml(transfer=transfer)
    assert "Genève" in page_from_bytes(data[: data.index(b"----cut--\r\nContent-Type: image") - missing]).html


def test_the_images_of_mhtml_are_not_read(tmp_path):
    path = tmp_path / "a.mhtml"
    path.write_bytes(mhtml(image=b"A" * 5_000_000))
    with path.open("rb") as file:
        Mhtml(Stream(file))
        assert file.tell() < 500_000
