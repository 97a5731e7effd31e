"""Set published ads in page templates, so that the model meets more layouts than the labelled pages have.

A template in templates/ad, templates/listing or templates/not_ad is HTML with three kinds of mark:

- `{{title}}`: a value of the ad, or of `_Filler.decoys`, drawn afresh at each use
- `[[one|two]]`: one of the alternatives
- `<!--if salary-->...<!--end-->`, dropped if the ad has none, and `<!--each-->...<!--end-->`, repeated
"""

import json
import random
import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from html import escape
from pathlib import Path

from jobextract.labeler.mentions.mention import name_key
from jobextract.labeler.mentions.phrases import names_in_prose
from jobextract.labels.checks import Label
from jobextract.labels.files import Labelled
from jobextract.learning.published import PublishedAd, Role
from jobextract.sources import Page
from jobextract.values.pay.salary import find_salaries, parse_salary
from jobextract.values.places.grammar import find_places, place_share

TEMPLATES = Path(__file__).with_name("templates")
# An ad's text alone, as tables hold it, teaches when prose names the employer and the place, and when not.
TEXT_ALONE, TEXT_ALONE_REPEATS = TEMPLATES / "ad" / "bare-title-and-text.html", 30

BOARD_STARTS = (
    "Job Jobs Career Work Hire Talent Staff Vacancy Recruit Tech Metro Gov Zip Blue Nova Kite".split()
)
BOARD_ENDS = "Hub Finder Net Spot Link Board Central Zone Search Site Market Point ly ster io wave".split()
JOB_TYPES = ("Full Time", "Full-time", "Part Time", "Permanent", "Contract", "Temporary", "Fixed Term")
DEPARTMENTS = (
    "Finance",
    "Operations",
    "Human Resources",
    "Public Works",
    "Customer Service",
    "Engineering",
    "Sales",
)
SALARIES = (
    "${low},000 - ${high},000",
    "${low},000.00 - ${high},000.00 Annually",
    "£{low},250 to £{high},600 per annum",
    "€{low},000 a year",
    "Up to £{high},000 plus benefits",
    "${low}k - ${high}k",
    "£{low}-{high}k",
    "${low}.50 per hour",
    "${low} - ${high} an hour",
    "{low},000 - {high},000 USD",
    "From ${low},000",
    "${low},000+",
)
OTHER_MONEY = (
    "Referral bonus: ${small},500",
    "Bonus: up to £{large},000 a year",
    "Sign-on bonus of ${small},000",
    "Plus an annual bonus of up to £{large},000.",
    "Relocation allowance: €{small},000",
    "Training budget: £{small},200 per year",
    "Commission of up to ${large},000",
    "Car allowance £{small},400",
    "We have raised ${large}M from our investors.",
    "On-target earnings of £{large}0,000",
)
DATES = ("%m/%d/%Y", "%d/%m/%Y", "%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%Y")
AGES = (
    "{} days ago",
    "{} days ago",
    "{} hours ago",
    "2 weeks ago",
    "Today",
    "Yesterday",
    "30+ days ago",
    "{}d ago",
)
POSTING_KEYS = {  # with the placeholders of the right value and of a wrong one
    "title": ("title", "other_title"),
    "hiringOrganization": ("company", "other_company"),
    "jobLocation": ("location", "other_location"),
    "baseSalary": ("salary", "other_salary"),
    "datePosted": ("posted", "other_date"),
}
BODY_STYLES = (
    {"heading": "<h3>{}</h3>", "item": "<li>{}</li>", "prose": "<p>{}</p>"},
    {"heading": "<p><strong>{}</strong></p>", "item": "<li>{}</li>", "prose": "<p>{}</p>"},
    {"heading": "<br><b>{}</b><br>", "item": "• {}<br>", "prose": "{}<br>"},
)

LEGAL_ENDINGS = ("", "", " LLC", ", Inc.", " Ltd", " Limited")
NOTICES = (
    "Sorry, this job has expired.",
    "This job is no longer available.",
    "This position has been filled.",
    "This vacancy has closed. See similar jobs below.",
)
GENDER_MARKS = ("", " (m/w/d)", " (w/m/d)", " (H/F)", " (F/H)", " (m/v)", " (m/v/x)")

# Some publishers' values are stuffed with pay, slogans or several places; they would blur the labels.
_PLAIN_TITLE = re.compile(r"[\w ,&/().'’–-]{3,70}")
_PLAIN_PLACE = re.compile(r"[^\W\d][\w .'-]{2,25}(?:, [\w .'-]{2,20}){0,2}")
_BLOCK = re.compile(r"<!--(?:if (\w+)|each)-->(.*?)<!--end-->", re.DOTALL)
_ALTERNATIVES = re.compile(r"\[\[(.*?)\]\](?!\])", re.DOTALL)
_BOARD_COPYRIGHT = re.compile(r"\{\{year\}\},? \{\{board\}\}(?!,? [LI])")
_BODY_START, _HEADLINE_END = re.compile("<body[^>]*>"), re.compile("</h1>")
_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


def generated_pages(ads: Sequence[PublishedAd], per_template: int, seed: int = 0) -> list[Labelled]:
    usable = [ad for ad in ads if ad.company and len(ad.body) > 8 and _PLAIN_TITLE.fullmatch(ad.title)]
    if not usable:
        return []
    filler = _Filler(random.Random(seed), usable)
    templates = sorted(TEMPLATES.glob("*/*.html")) + [TEXT_ALONE] * TEXT_ALONE_REPEATS
    return [filler.page(path) for path in templates for _ in range(per_template)]


class _Filler:
    def __init__(self, chance: random.Random, ads: Sequence[PublishedAd]) -> None:
        self.chance, self.pick = chance, chance.choice
        # By employer first, or a few large ones would fill most pages.
        by_employer: dict[str, list[PublishedAd]] = {}
        for ad in ads:
            by_employer.setdefault(ad.site, []).append(ad)
        self.employers = list(by_employer.values())
        places = (
            ad.location
            for ad in ads
            if _PLAIN_PLACE.fullmatch(ad.location) and place_share(ad.location) > 0.7
        )
        self.places = list(dict.fromkeys(places)) or ["Remote"]
        self.decoys: dict[str, Callable[[], str]] = {
            "other_title": lambda: self._ad().title,
            "other_company": lambda: self._ad().company,
            "other_location": lambda: self.pick(self.places),
            "other_salary": self._salary,
            "other_date": lambda: self._day().strftime(self.pick(DATES)),
            "other_age": self._age,
            "other_sentence": lambda: self.pick(self._ad().body)[0],
            "number": lambda: str(chance.randint(2, 400)),
            "job_type": lambda: self.pick(JOB_TYPES),
            "department": lambda: self.pick(DEPARTMENTS),
        }

    def page(self, template: Path) -> Labelled:
        ad = self._ad()
        place = ad.location if ad.location in self.places else self.pick(self.places)
        body = self._excerpt(ad.body)
        if place != ad.location:  # the ad must not contradict the place that it is given
            body = [(text, role) for text, role in body if not find_places(text)]
        if self.chance.random() < 0.45:  # many ads never name their employer again below the headline
            name = ad.company.lower().removeprefix("the ").split()[0]
            body = [
                (text, role)
                for text, role in body
                if role != "prose" or not (name in text.lower() or any(names_in_prose(text)))
            ]
        prose = " ".join(text for text, _ in body)
        values = self._values(ad, place, may_state_pay=not find_salaries(prose))
        text = _BLOCK.sub(lambda block: self._block(block, values), template.read_text(encoding="utf-8"))
        text = _ALTERNATIVES.sub(lambda options: self.pick(options[1].split("|")), text)
        used = set(_PLACEHOLDER.findall(text))
        if self.chance.random() < 0.15:  # an amount that is no salary may be the only one
            money = self.pick(OTHER_MONEY).format(
                small=self.chance.randint(1, 6), large=self.chance.randint(8, 30)
            )
            body.insert(self.pick([0, len(body)]), (money, self.pick(("prose", "item"))))
        style = self.pick(BODY_STYLES)
        markup = {"body": "".join(style[role].format(escape(line)) for line, role in body)}
        text = _BOARD_COPYRIGHT.sub(lambda notice: notice[0] + self.pick(LEGAL_ENDINGS), text)

        def filled(mark: re.Match[str]) -> str:
            name = mark[1]
            return (
                markup[name]
                if name in markup
                else escape(self.decoys[name]() if name in self.decoys else values.get(name, ""))
            )

        kind = template.parent.name
        stated = {name: value for name, value in values.items() if name in used}
        label = _ad_label(stated, values, prose, place.partition(",")[0]) if kind == "ad" else {}
        html = _PLACEHOLDER.sub(filled, text)
        if label and "JobPosting" not in html and self.chance.random() < 0.2:
            html += self._posting(stated)
        if label and self.chance.random() < 0.05:  # an expired ad often keeps its text
            notice = f"<div>{self.pick(NOTICES)}</div>"
            html = self.pick([_BODY_START, _HEADLINE_END]).sub(lambda tag: tag[0] + notice, html, count=1)
            kind, label = ("not_ad", {}) if notice in html else (kind, label)
        label |= {"kind": kind, "site": ad.site if template == TEXT_ALONE else template.stem, "file": ad.site}
        return Labelled(Page(html=html), label)

    def _values(self, ad: PublishedAd, place: str, *, may_state_pay: bool) -> dict[str, str]:
        # A board's name may be as plain as any employer's.
        names = [self.pick(BOARD_STARTS) + self.pick(BOARD_ENDS), self._ad().company.split()[0].title()]
        board, day = self.pick(names), self._day()
        values = {
            "title": ad.title,
            "company": ad.company,
            "board": board,
            "host": f"{board.lower()}.example",
            "company_host": f"{name_key(ad.company)[:18]}.example",
            "ref": self.pick(["", "R", "JR-", "REQ"]) + str(self.chance.randint(1000, 999999)),
            "year": str(day.year),
        }
        if self.chance.random() < 0.8:
            values |= {"location": place, "city": place.partition(",")[0]}
        if may_state_pay and self.chance.random() < 0.65:
            values["salary"] = self._salary()
        if self.chance.random() < 0.8:
            values |= {"posted": day.strftime(self.pick(DATES)), "posted_iso": str(day), "age": self._age()}
        return values

    def _posting(self, stated: dict[str, str]) -> str:
        """JSON-LD for the values that the page shows. Some is out of date, and the visible text then wins."""
        posting = {"@type": "JobPosting"}
        for key, (name, decoy) in POSTING_KEYS.items():
            if name in stated:
                posting[key] = self.decoys[decoy]() if self.chance.random() < 0.15 else stated[name]
        return f'<script type="application/ld+json">{json.dumps(posting)}</script>'

    def _block(self, block: re.Match[str], values: dict[str, str]) -> str:
        needed, text = block.groups()
        return text * (needed in values if needed else self.chance.randint(3, 8))

    def _excerpt(self, body: list[tuple[str, Role]]) -> list[tuple[str, Role]]:
        roles = [role for _, role in body]
        lists = [
            start for start in range(len(body)) if roles[start : start + 3] == ["heading", "item", "item"]
        ]
        if lists and self.chance.random() < 0.2:  # some ads are a few bullets and no more
            start = self.pick(lists[:2])
            return body[start : start + self.chance.randint(3, 7)]
        return body[: self.chance.randint(15, 45)]

    def _ad(self) -> PublishedAd:
        return self.pick(self.pick(self.employers))

    def _salary(self) -> str:
        low = self.chance.randint(18, 90)
        return self.pick(SALARIES).format(low=low, high=low + self.chance.randint(2, 25))

    def _day(self) -> date:
        return date(2009, 1, 1) + timedelta(self.chance.randrange(6500))

    def _age(self) -> str:
        return self.pick(AGES).format(self.chance.randint(2, 23))


def _ad_label(stated: dict[str, str], values: dict[str, str], prose: str, town: str) -> Label:
    """Only what is certain: the ad's own text may state a place or pay that the template knows nothing of."""
    label: Label = {
        "title": [values["title"] + mark for mark in GENDER_MARKS],
        "fields": ["title", "company", "post_date"],
        "published": {"company": values["company"], "location": town},
    }
    company = values["company"].split()
    if "company" in stated or values["company"].lower() in prose.lower():
        label["company"] = [" ".join(company[:count]) for count in (None, 3, 2)]
    if "location" in stated or "city" in stated:
        label["location"] = [values["location"]]
    elif town and town in prose:
        label["location"] = [town]
    else:
        label["fields"].append("location")
    if salary := parse_salary(stated.get("salary", "")):
        label["salary"] = {"min": salary.min, "max": salary.max}
    elif not find_salaries(prose):
        label["fields"].append("salary")
    if not stated.keys().isdisjoint(("posted", "posted_iso", "age")):
        label["post_date"] = {"text": stated.get("age") or values["posted"], "iso": values["posted_iso"]}
    return label
