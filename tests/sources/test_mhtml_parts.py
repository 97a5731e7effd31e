import pytest

from jobextract.sources import page_from_bytes

AD = "<h1>Crane Driver</h1>" + "<p>Lift the steel beams onto the deck and check each sling.</p>" * 8
NOTICE = "<p>We and our partners store cookies on your device to measure what you read.</p>" * 8


def part(body, name="", content_type="text/html"):
    address = f"Content-ID: <{name}>\r\nContent-Location: https://a.example/{name}\r\n" if name else ""
    return f"Content-Type: {content_type}\r\n{address}\r\n{body}"


def related(*parts, boundary="B", parameters="", name=""):
    body = "".join(f"--{boundary}\r\n{each}\r\n" for each in parts) + f"--{boundary}--\r\n"
    return part(body, name, f'multipart/related; boundary="{boundary}"{parameters}')


def html_of(archive):
    return page_from_bytes(archive.encode()).html


def framing(frame, *others):
    return html_of(related(part(f"<title>Careers</title><p>Top</p>{frame}<p>Foot</p>", "top"), *others))


def test_start_names_the_page():
    parts = part("<p>Banner</p>", "one"), part(AD, "two")
    assert html_of(related(*parts, parameters='; start="<two>"')).strip() == AD
    assert "Banner" in html_of(related(*parts, parameters='; start="<lost>"'))


def test_the_page_may_lie_in_a_nested_part():
    inner = related(part("Plain", content_type="text/plain"), part(AD), boundary="C", name="two")
    assert html_of(related(part("<p>Banner</p>", "one"), inner, parameters="; start=<two>")).strip() == AD


@pytest.mark.parametrize("source", ["cid:ad", "https://a.example/ad#top", "ad"])
def test_a_frame_stands_where_it_is_shown(source):
    frame = part(f"<html><head><title>Crane Driver</title></head><body>{AD}</body></html>", "ad")
    html = framing(f'<iframe id="job-ad" src="{source}"></iframe>', frame)
    assert "".join(html.split("\r")).strip() == (
        f"<title>Crane Driver</title><p>Top</p><div>{AD}</div><p>Foot</p>"
    )


def test_a_frame_in_a_frame_is_read_and_one_that_shows_itself_ends():
    outer = part('<iframe src="cid:outer"></iframe><iframe src="cid:ad"></iframe>', "outer")
    assert framing('<iframe src="cid:outer"></iframe>', outer, part(AD, "ad")).count(AD) == 1


@pytest.mark.parametrize(
    ("attributes", "body"),
    [
        ("", "<p>Buy boots</p>"),
        ("", NOTICE),
        ("", ""),
        ('title="Live chat"', AD),
        ('id="top_ads_1"', AD),
        ('style="display: none"', AD),
    ],
)
def test_banners_notices_and_widgets_stay_out(attributes, body):
    frame = f'<iframe {attributes} src="cid:other"></iframe>'
    assert frame in framing(frame, part(body, "other"))


def test_of_parts_with_one_name_the_frame_shows_the_document():
    assert AD in framing('<iframe src="cid:same"></iframe>', part("<p>Play</p>", "same"), part(AD, "same"))


def test_a_frame_whose_address_was_scrubbed_shows_a_part_that_no_other_names():
    frames = '<iframe src="cid:removed"></iframe>' * 2 + '<iframe title="Chat" src="cid:chat"></iframe>'
    html = framing(frames, part(AD.replace("Crane", "Chat") * 2, "chat"), part(AD, "ad"))
    assert (html.count(AD), "Chat Driver" in html) == (1, False)
