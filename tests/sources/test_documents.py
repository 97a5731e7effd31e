import gzip
import io
import zipfile
import zlib
from datetime import date
from email.message import EmailMessage
from pathlib import Path

import pytest

from jobextract import extras
from jobextract.sources.reader import PageReader

AD = "<h1>Cook</h1><p>Fry eggs for £12 an hour.</p>"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(content, name):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    reader = PageReader(name)
    return list(reader), " ".join(reader.notices())


def pdf(*lines, drawing=""):
    """Each line is its left end, its height, the size of its type and its text."""
    content = drawing + "".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, size, text in lines)
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def docx(*paragraphs, header=(), hidden=()):
    def markup(texts, style=""):
        return "".join(f"<w:p><w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r></w:p>" for text in texts)

    body = markup(paragraphs) + markup(hidden, "<w:vanish/>")
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        )
        archive.writestr("word/header1.xml", f'<w:hdr xmlns:w="{space}">{markup(header)}</w:hdr>')
    return file.getvalue()


def mail(text, **options):
    message = EmailMessage()
    message["To"], message["Subject"] = "me@example.org", "Fwd: Café cook"
    message["Date"] = "Mon, 09 Mar 2026 08:00:00 +0000"
    message.set_content(text, **options)
    return message


def test_a_pdf_gets_its_headings_paragraphs_and_bullets_back():
    pytest.importorskip("pypdfium2")
    content = pdf(
        (40, 780, 20, "Cook"),
        (40, 750, 10, "You will run the grill of a busy canteen and order its stock from"),
        (40, 738, 10, "Leeds each week."),
        (60, 720, 10, "Fry eggs"),
        (60, 708, 10, "Wash pans"),
        (30, 15, 8, "https://jobs.example/7"),
        (550, 15, 8, "1/1"),
        drawing="50 722 3 3 re f 50 710 3 3 re f\n",
    )
    (page,), _ = read(content, "ad.pdf")
    assert page.url == "https://jobs.example/7"
    assert page.html.replace("\n", "") == (
        "<html><body><h1>Cook</h1><p>You will run the grill of a busy canteen and order its stock from Leeds "
        "each week.</p><ul><li>Fry eggs</li><li>Wash pans</li></ul></body></html>"
    )


@pytest.mark.parametrize(
    ("content", "cause"), [(pdf(drawing="0 0 99 99 re f"), "OCR"), (pdf()[:40], "damaged")]
)
def test_a_pdf_without_text_says_why(content, cause):
    pytest.importorskip("pypdfium2")
    assert cause in read(content, "ad.pdf")[0][0].error


@pytest.mark.parametrize("name", ["ad.docx", "download"])
def test_a_word_document_is_a_page(name):
    pytest.importorskip("mammoth")
    assert "<p>Cook</p><p>Fry eggs.</p>" in read(docx("Cook", "Fry eggs."), name)[0][0].html
    assert "no text" in read(docx(), name)[0][0].error


def test_a_word_document_has_its_letterhead_and_not_its_hidden_text():
    pytest.importorskip("mammoth")
    (page,), _ = read(docx("Cook", header=["Finch &amp; Co"], hidden=["Pay: £9"]), "ad.docx")
    assert page.html == "<html><body><header><p>Finch &amp; Co</p></header><p>Cook</p></body></html>"


def test_a_pdf_with_spaced_letters_a_wrapped_title_and_loose_lines():
    pytest.importorskip("pypdfium2")
    letters = [(40 + 17 * at + 7 * (at > 3), 780, 20, letter) for at, letter in enumerate("HEADBAKER")]
    content = pdf(
        *letters,
        (40, 756, 20, "AT NIGHT"),
        (40, 720, 10, "You will run the ovens of a busy canteen"),
        (40, 699, 10, "and order its stock."),
    )
    assert read(content, "ad.pdf")[0][0].html.replace("\n", "") == (
        "<html><body><h1>HEAD BAKER AT NIGHT</h1>"
        "<p>You will run the ovens of a busy canteen and order its stock.</p></body></html>"
    )


@pytest.mark.parametrize("name", ["ad.eml", "ad.txt"])
@pytest.mark.parametrize(("charset", "cte"), [("utf-8", "base64"), ("latin-1", "quoted-printable")])
def test_a_mail_gives_its_text_subject_and_day(name, charset, cte):
    text = "Fry eggs for £12 an hour. " * 4 + "Apply."
    (page,), _ = read(mail(text, charset=charset, cte=cte).as_bytes().replace(b"=\n", b"= \n"), name)
    assert (page.html, page.saved_date) == (f"<title>Café cook</title><p>{text}</p>", date(2026, 3, 9))


def test_a_mail_is_read_in_its_html_version():
    message = mail("See the HTML part.")
    message.add_alternative(AD, subtype="html")
    message.add_attachment(b"\0", maintype="image", subtype="png", filename="logo.png")
    assert AD in read(message.as_bytes(), "ad.eml")[0][0].html


def test_an_attachment_is_the_ad_under_a_note_and_is_named_under_an_ad():
    for body, is_attached in [("See attached.", True), ("Chop the onions. " * 50, False)]:
        message = mail(body)
        message.add_attachment(AD, subtype="html", filename="cook.html")
        (page,), notices = read(message.as_bytes(), "ad.eml")
        assert (AD in page.html, "cook.html" in notices) == (is_attached, not is_attached)


@pytest.mark.parametrize("is_attached", [True, False])
def test_a_long_legal_text_does_not_hide_the_ad(is_attached):
    ad, legal = "Cook. Salary: £12 an hour. Requirements: a clean apron.", "This is confidential. " * 40
    message = mail(legal if is_attached else ad)
    message.add_attachment(ad if is_attached else legal, filename="more.txt")
    assert "apron" in read(message.as_bytes(), "ad.eml")[0][0].html


def test_an_attachment_is_known_by_its_type_and_one_that_is_not_read_is_named():
    pytest.importorskip("mammoth")
    message = mail("See attached.")
    word = "vnd.openxmlformats-officedocument.wordprocessingml.document"
    message.add_attachment(docx("Cook", "Fry eggs all day."), maintype="application", subtype=word)
    message.add_attachment(b"\0", maintype="application", subtype="msword", filename="old.doc")
    message.add_attachment("title,text\nA,B\n", subtype="csv", filename="more.csv")
    (page,), notices = read(message.as_bytes(), "ad.eml")
    assert ("Fry eggs" in page.html, "old.doc (this kind" in notices, "more.csv" in notices) == (True,) * 3


def test_a_forwarded_mail_is_read():
    message = mail("FYI")
    message.add_attachment(mail(AD, subtype="html"))
    assert AD in read(message.as_bytes(), "ad.eml")[0][0].html


@pytest.mark.parametrize("name", ["dump", "dump.txt"])
@pytest.mark.parametrize(
    ("content", "called"),
    [
        ('<?xml version="1.0"?>\n<rss version="2.0"><channel><item>', "RSS"),
        ('<feed xmlns="http://www.w3.org/2005/Atom"><entry>', "Atom"),
        ('<?xml version="1.0"?><openings><job><title>Cook', "XML"),
        ("<source>\n<job><title>Cook", "XML"),
        ("-- dump\nCREATE TABLE jobs (title text);", "SQL"),
        ("SQLite format 3\0", "database"),
        ("[{'title': 'Cook'}]", "Python"),
        ("From a@example.org Mon Mar  9 08:00:00 2026\nTo: me\n", "mailbox"),
    ],
)
def test_a_feed_or_a_dump_is_refused_by_name(name, content, called):
    (page,), _ = read(content, name)
    assert called in page.error


def test_xhtml_is_no_feed():
    assert AD in read(f'<?xml version="1.0"?>\n<!DOCTYPE html><html>{AD}</html>', "ad.xml")[0][0].html


def test_a_folder_counts_earlier_exports_and_files_that_lack_their_extra(monkeypatch):
    monkeypatch.setitem(extras.EXTRAS, "pdf", ("Reading PDF", "no_such_module", "pypdfium2"))
    files = {
        ".NET Developer.html": AD,
        ".hidden.html": AD,
        "a.pdf": "%PDF-1.4",
        "all.csv": "source,url,job_id,saved_date,language,is_job,text\na,,,,,true,Fry.\n",
        "few.jsonl": '{"title": "Cook", "duty": []}\n',
        "mine.csv": "title,text\nCook,Fry.\n",
    }
    for name, content in files.items():
        Path(name).write_text(content, "utf-8")
    reader = PageReader(".")
    assert [page.source for page in reader] == ["./.NET Developer.html", "./mine.csv!1"]
    notices = " ".join(reader.notices())
    assert "2 earlier exports" in notices and "1 file. Reading PDF needs the 'pdf' extra" in notices
    assert "'pdf' extra" in next(iter(PageReader("a.pdf"))).error


def response(body, status="200 OK", headers="Content-Type: text/html\r\n", kind="response"):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: https://a.example/\r\n"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


PACKERS = {
    "Content-Encoding: br": lambda data: pytest.importorskip("brotli").compress(data),
    "Content-Encoding: zstd": lambda data: pytest.importorskip("zstandard").compress(data),
    "Content-Encoding: deflate": lambda data: zlib.compress(data)[2:-4],
    "Content-Encoding: deflate, GZIP": lambda data: gzip.compress(zlib.compress(data)),
    "Content-Encoding: gzip": lambda data: data,  # the crawler unpacked it
    "Transfer-Encoding: Chunked": lambda data: b"%x\r\n%b\r\n0\r\n\r\n" % (len(data), data),
}


@pytest.mark.parametrize("header", PACKERS)
def test_a_crawled_page_in_any_coding(header):
    pytest.importorskip("warcio")
    crawl = response(PACKERS[header](AD.encode()), headers=f"Content-Type: text/html\r\n{header}\r\n")
    assert [page.html for page in read(crawl, "a.warc")[0]] == [AD]


def test_a_crawl_counts_what_it_passes_over_and_knows_what_is_gone():
    pytest.importorskip("warcio")
    body = AD.encode()
    records = [response(body), response(body, "410 Gone"), response(b"", "204 No Content")]
    records += [response(b"", kind="revisit"), response(body, headers=""), response(b"", kind="request")]
    pages, notices = read(b"".join(records), "a.warc")
    assert [page.is_gone for page in pages] == [False, True]
    assert notices == "Passed over 3 WARC records (status 204: 1, revisit: 1, no content type: 1)."


def test_a_crawl_cut_anywhere_in_a_record_says_so():
    pytest.importorskip("warcio")
    record = response(AD.encode())
    for length in range(1, len(record) - 4):
        pages, _ = read(record + record[:length], "a.warc")
        assert (pages[0].html, "cut short" in (pages[-1].error or "")) == (AD, True), length
