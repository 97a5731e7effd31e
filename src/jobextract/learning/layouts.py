"""Set published ads in generated pages, so that the model meets more layouts than the labelled pages have."""

import json
import random
from collections.abc import Sequence
from datetime import date, timedelta
from html import escape

from jobextract.learning import layout_words as wording
from jobextract.learning.labels import Label, Labelled
from jobextract.learning.published import PublishedAd
from jobextract.sources import Page
from jobextract.values.places import place_share
from jobextract.values.salary import find_salaries, parse_salary

Fact = tuple[str, str, str]  # field or "", caption, value

FACT_STYLES = {
    "<table>{}</table>": [
        "<tr><th>{caption}</th><td{name}>{value}</td></tr>",
        "<tr><td><b>{caption}:</b></td><td{name}>{value}</td></tr>",
        "<tr><td>{caption}:</td><td{name}><font>{value}</font></td></tr>",
        "<tr><td>{caption}</td><td{name}>{value}</td></tr>",
    ],
    "<dl>{}</dl>": ["<dt>{caption}</dt><dd{name}>{value}</dd>"],
    "<ul>{}</ul>": [
        "<li><strong>{caption}:</strong> <span{name}>{value}</span></li>",
        "<li{name}>{value}</li>",
    ],
    "<p>{}</p>": ["<b>{caption}:</b> {value}<br>", "{caption}: {value}<br>", "<span{name}>{value}</span> · "],
    "<div>{}</div>": [
        "<p{name}>{caption}: {value}</p>",
        "<div><div>{caption}</div><div{name}>{value}</div></div>",
        "<h4>{caption}</h4><p{name}>{value}</p>",
        "<div{name}>{value}</div>",
        "{value} | ",
    ],
}
HEADLINES = (
    ["<h1{}>{}</h1>"] * 5 + ["<h2{}>{}</h2>"] * 2 + ["<h3{}>{}</h3>", "<p{}><b>{}</b></p>", "<div{}>{}</div>"]
)
LOGOS = [
    '<h1><a href="/">{}</a></h1>',
    "<h1>{}</h1>",
    '<div class="logo">{}</div>',
    '<img src="logo.png" alt="{}">',
    "",
]
FRAMES = [
    "<header>{top}</header><main>{main}</main><aside>{side}</aside><footer>{foot}</footer>",
    "<div>{top}</div><div><div>{main}</div><div>{side}</div></div><div>{foot}</div>",
    "<table><tr><td>{top}</td></tr><tr><td>{side}</td><td>{main}</td></tr><tr><td>{foot}</td></tr></table>",
    "<table><tr><td>{top}</td></tr><tr><td>{main}</td><td>{side}</td></tr></table><center>{foot}</center>",
    "{main}",
]


def generated_pages(ads: Sequence[PublishedAd], count: int, seed: int = 0) -> list[Labelled]:
    """About `count` pages: mostly ads, and some listings and notices."""
    chance = random.Random(seed)
    places = [ad.location for ad in ads if place_share(ad.location) > 0.9]
    places = list(dict.fromkeys(places)) or ["Remote"]
    usable = [ad for ad in ads if ad.company and len(ad.body) > 8]
    pages = []
    for ad in chance.sample(usable, min(count, len(usable))):
        site = _Site(chance, ad, usable, places)
        html, label = chance.choices([site.ad_page, site.listing, site.notice], [88, 7, 5])[0]()
        pages.append(Labelled(Page(html=html), {"file": ad.site, "site": ad.site, **label}))
    return pages


class _Site:
    """One invented site, a job board or an employer's own."""

    def __init__(
        self, chance: random.Random, ad: PublishedAd, ads: Sequence[PublishedAd], places: list[str]
    ) -> None:
        self.chance, self.pick = chance, chance.choice
        self.ad, self.ads, self.places = ad, ads, places
        self.kind = self.pick(["board", "employer"])
        self.board = (
            self.pick(wording.BOARD_STARTS) + self.pick(wording.BOARD_ENDS) + self.pick(["", "", ".com"])
        )
        self.owner = self.board if self.kind == "board" else ad.company
        self.names_classes = self.one_in(3)

    def one_in(self, times: float) -> bool:
        return self.chance.random() * times < 1

    def ad_page(self) -> tuple[str, Label]:
        ad = self.ad
        body = self._body()
        prose = " ".join(text for text, _ in body)
        values = {"title": ad.title, "company": ad.company}
        if not self.one_in(8):
            values["location"] = (
                ad.location
                if ad.location and place_share(ad.location) > 0.6 and self.one_in(3)
                else self.pick(self.places)
            )
        if self.one_in(2) and not find_salaries(prose):
            values["salary"] = self._salary()
        if self.one_in(1.7):
            values["post_date"] = self._day() if self.one_in(1.5) else self._age()

        shown = dict(values)
        headline = ""
        if not self.one_in(7):
            headline = self.pick(HEADLINES).format(self._class("title"), escape(shown.pop("title")))
        elif self.one_in(3):
            del shown["title"]  # the <title> alone has it
        if self.one_in(1.2 if self.kind == "employer" else 6):
            del shown["company"]
        facts, text = self._facts(shown), _as_html(body, self.pick([True, True, False]))
        banner = f"<h1>{self.pick(wording.BANNERS)}</h1>" if "<h1" not in headline and self.one_in(2) else ""
        side = self._other_jobs(self.chance.randint(2, 5)) if self.one_in(2.5) else ""
        if self.one_in(6):
            facts, side = "", facts + side
        actions = " ".join(
            f'<a href="#">{action}</a><br>'
            for action in self.chance.sample(wording.ACTIONS, self.pick([0, 1, 3]))
        )
        page_title = self.pick(
            wording.PAGE_TITLES[self.kind][:-3]
            if "title" not in shown and not headline
            else wording.PAGE_TITLES[self.kind]
        )
        head = self._posting(values) if self.one_in(7) else ""
        html = self._page(
            page_title, values, f"{banner}{headline}{facts}{actions}<div>{text}</div>", side, head
        )
        return html, _label(values, html, prose)

    def listing(self) -> tuple[str, Label]:
        heading = self.pick(wording.LISTING_TITLES).format(
            count=self.chance.randint(5, 900), location=self.pick(self.places)
        )
        jobs = self._other_jobs(
            self.chance.randint(4, 15), heading=f"<h1>{escape(heading)}</h1>", with_teasers=self.one_in(2)
        )
        return self._page(f"{heading} | {self.owner}".replace("{", "").replace("}", ""), {}, jobs, ""), {
            "kind": "listing"
        }

    def notice(self) -> tuple[str, Label]:
        headline = f"<h1>{escape(self.ad.title)}</h1>" if self.one_in(3) else ""
        main = f"{headline}<{self.pick(['p', 'h2'])}>{self.pick(wording.NOTICES)}"
        page_title = self.pick(wording.PAGE_TITLES[self.kind])
        side = self._other_jobs(4) if self.one_in(3) else ""
        return self._page(page_title, {"title": self.ad.title}, main, side), {"kind": "not_ad"}

    def _page(self, page_title: str, values: dict[str, str], main: str, side: str, head: str = "") -> str:
        names = {"company": self.ad.company, "location": "", **values}
        page_title = page_title.format(board=self.board, banner=self.pick(wording.BANNERS), **names)
        links = [
            f'<a href="#">{entry}</a>'
            for entry in self.chance.sample(wording.MENU, self.chance.randint(2, 8))
        ]
        menu = self.pick([" | ".join(links), "<ul><li>" + "<li>".join(links) + "</ul>"])
        owner = escape(self.owner)
        foot = self.pick(
            [f"© 2012 {owner}. All rights reserved.", f"Copyright {owner}", f"Powered by {self.board}", ""]
        )
        if self.one_in(6):
            foot += f"<p>{escape(self.pick(self.places))}</p>"
        if self.one_in(5):
            head += f'<meta property="og:site_name" content="{owner}">'
        frame = self.pick(FRAMES)
        main += "" if "{side}" in frame else f"<div>{side}</div>"
        body = frame.format(top=self.pick(LOGOS).format(owner) + menu, main=main, side=side, foot=foot)
        return f"<html><head><title>{escape(page_title)}</title>{head}</head><body>{body}</body></html>"

    def _body(self) -> list[tuple[str, str]]:
        body: list[tuple[str, str]] = list(self.ad.body)
        lists = [
            index
            for index in range(1, len(body) - 1)
            if (body[index - 1][1], body[index][1], body[index + 1][1]) == ("heading", "item", "item")
        ]
        if lists and self.one_in(5):  # some ads are a few bullets and no more
            start = self.pick(lists[:2])
            return body[start - 1 : start + self.chance.randint(2, 5)]
        return body[: self.chance.randint(15, 45)]

    def _facts(self, shown: dict[str, str]) -> str:
        facts: list[Fact] = [
            (field, self.pick(wording.CAPTIONS[field]), value) for field, value in shown.items()
        ]
        frame = self.pick(list(FACT_STYLES))
        style = self.pick(FACT_STYLES[frame])
        captioned = "{caption}" in style
        for caption in self.chance.sample(
            list(wording.OTHER_FACTS)[: None if captioned else 3], self.chance.randint(0, 3)
        ):
            facts.insert(
                self.chance.randint(min(1, len(facts)), len(facts)),
                ("", caption, self.pick(wording.OTHER_FACTS[caption])),
            )
        if self.one_in(3):
            facts.insert(
                self.chance.randint(0, len(facts)), ("date", self.pick(wording.OTHER_DATES), self._day())
            )
        rows = []
        for field, caption, value in facts:
            needs_caption = field in ("date", "title") or (field == "post_date" and self.one_in(1.5))
            value = value if captioned or not needs_caption else f"{caption}: {value}"
            rows.append(style.format(caption=caption, value=escape(value), name=self._class(field)))
        return frame.format("".join(rows).rstrip("·| "))

    def _other_jobs(self, count: int, heading: str = "", with_teasers: bool = False) -> str:
        wrap = self.pick(["<li>{}</li>", "<div>{}</div>", "<p>{}</p>"])
        link = self.pick(
            ['<a href="#"{}>{}</a><br>', '<h3{}><a href="#">{}</a></h3>', '<a href="#"{}>{}</a> ']
        )
        detail = self.pick(["<div{}>{}</div>", "<span{}>{}</span> - ", "<span{}>{}</span><br>"])
        fields = [field for field in ("company", "location", "salary", "post_date") if self.one_in(1.6)]
        cards = []
        for ad in self.chance.sample(self.ads, min(count, len(self.ads))):
            values = {
                "company": ad.company,
                "location": self.pick(self.places),
                "salary": self._salary(),
                "post_date": self._age(),
            }
            card = link.format(self._class("title"), escape(ad.title))
            card += "".join(detail.format(self._class(field), escape(values[field])) for field in fields)
            cards.append(
                wrap.format(card + (f"<p>{escape(self.pick(ad.body)[0])}</p>" if with_teasers else ""))
            )
        return (heading or f"<h3>{self.pick(wording.OTHER_JOBS)}</h3>") + f"<div>{''.join(cards)}</div>"

    def _posting(self, values: dict[str, str]) -> str:
        """JSON-LD that is sometimes out of date: the visible text then wins."""
        stale = self.one_in(5)
        posting = {
            "@type": "JobPosting",
            "title": self.pick(self.ads).title if stale and self.one_in(2) else values["title"],
            "hiringOrganization": self.board if stale and self.one_in(2) else values["company"],
            "jobLocation": self.pick(self.places)
            if stale and "location" in values
            else values.get("location"),
            "baseSalary": self._salary() if stale and "salary" in values else values.get("salary"),
        }
        return f'<script type="application/ld+json">{json.dumps(posting)}</script>'

    def _class(self, field: str) -> str:
        named = self.names_classes and field in wording.CLASS_NAMES
        return f' class="{wording.CLASS_NAMES[field][len(self.board) % 3]}"' if named else ""

    def _salary(self) -> str:
        low = self.chance.randint(18, 90)
        high = low + self.chance.randint(2, 25)
        return self.pick(wording.SALARIES).format(low=low * 1000, high=high * 1000, low_k=low, high_k=high)

    def _day(self) -> str:
        return (date(2009, 1, 1) + timedelta(self.chance.randrange(6500))).strftime(self.pick(wording.DATES))

    def _age(self) -> str:
        return self.pick(wording.AGES).format(count=self.chance.randint(2, 23))


def _as_html(body: list[tuple[str, str]], with_tags: bool) -> str:
    forms = {"heading": "<h3>{}</h3>", "item": "<li>{}</li>", "prose": "<p>{}</p>"}
    plain = {"heading": "<br><b>{}</b><br>", "item": "• {}<br>", "prose": "{}<br>"}
    return "".join((forms if with_tags else plain)[role].format(escape(text)) for text, role in body)


def _label(values: dict[str, str], html: str, prose: str) -> Label:
    """Only what the generator is sure of: the ad's own text may state a place or pay that it knows nothing of."""
    company = values["company"]
    spellings = [company] + [
        " ".join(company.split()[:count]) for count in (2, 3) if company.count(" ") >= count
    ]
    label: Label = {"kind": "ad", "title": [values["title"]], "fields": ["title"]}
    if escape(company) in html or company.lower() in prose.lower():
        label["company"] = spellings
    if "location" in values:
        label["location"] = [values["location"]]
    if "salary" in values and (salary := parse_salary(values["salary"])):
        label["salary"] = {"min": salary.min, "max": salary.max}
    elif not find_salaries(prose):
        label["fields"].append("salary")
    label["fields"].append("post_date")
    if "post_date" in values:
        label["post_date"] = {"text": values["post_date"]}
    return label
