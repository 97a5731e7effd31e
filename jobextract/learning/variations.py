"""Further examples made from labelled pages, so that the model leans on nothing that a new site may lack."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.mentions.mention import name_key
from jobextract.learning.alignment import words
from jobextract.learning.examples import Example
from jobextract.record import SINGLE_FIELDS
from jobextract.segment import Document, Fragment, Zone
from jobextract.segment.embedded import Embedded

PLAIN_WEIGHT, OTHER_WEIGHT = 0.5, 0.3  # beside the page itself
MOST_KEPT_SENTENCES = 3  # of the lists, in a shortened ad
EMPTIED_SHARE = 0.2
_FEWEST_SITE_FRAGMENTS = 15
_LONGEST_FACT = 40  # fragments from the ad's text; a value further off is the site's repeat of it


def variations(examples: Sequence[Example], seed: int = 0) -> Iterator[Example]:
    chance = random.Random(seed)
    pages = [
        page
        for page in examples
        if (page.labelled.knows("title") or not page.labelled.is_ad)
        and not any(fragment.zones & Zone.EMBEDDED for fragment in page.features.document.fragments)
    ]
    yield from map(_plain, pages)
    ads = [page for page in pages if page.labelled.is_ad and _extent(page)]
    hosts = [ad for ad in ads if sum(map(len, _site_around(ad))) >= _FEWEST_SITE_FRAGMENTS]
    for ad in ads:
        made = [_without(ad, ("location", "post_date", "salary")), _shortened(ad, chance)]
        made += [_moved(ad, chance.choice(hosts))] if hosts else []
        made += [_emptied(ad)] if chance.random() < EMPTIED_SHARE else []
        yield from (page for page in made if page and page.features.document.fragments)


def _plain(page: Example) -> Example:
    """The page as a plainer site would serve it, with neither JSON-LD nor telling class names."""
    plain = _remade(page, page.features.document.fragments, PLAIN_WEIGHT)
    for mention in plain.features.mentions:
        mention.names = ()
    return plain


def _without(ad: Example, fields: tuple[str, ...]) -> Example | None:
    """The ad as if it stated none of these values. The site's address and its teasers' dates stay."""
    label, fragments = ad.labelled.label, ad.features.document.fragments
    stating = _stating(ad, *fields)
    towns = [words(place)[0] for place in label.get("location", ()) if words(place)]
    stating |= {index for index, f in enumerate(fragments) if any(town in f.text.lower() for town in towns)}
    if not stating:
        return None
    kept = _keeping(fragments, set(range(len(fragments))) - stating)
    blank = {key: value for key, value in label.items() if key not in fields}
    known = [field for field in fields if ad.labelled.knows(field)]
    return _remade(
        replace(ad, labelled=replace(ad.labelled, label=blank | {"fields": known})), kept, has_title=False
    )


def _shortened(ad: Example, chance: random.Random) -> Example:
    """The ad with few list sentences or none, as a notice that links to a PDF has."""
    fragments = ad.features.document.fragments
    listed = np.flatnonzero(ad.sentence_targets[:, -1] == 1).tolist()
    cut = range(listed[min(chance.randint(0, MOST_KEPT_SENTENCES), len(listed) - 1)], listed[-1] + 1)
    dropped = set(cut) - _stating(ad, *SINGLE_FIELDS)
    return _remade(ad, _keeping(fragments, set(range(len(fragments))) - dropped))


def _emptied(ad: Example) -> Example:
    """The site alone, as it is saved before its ad has loaded."""
    before, after = _site_around(ad)
    label = {"kind": "not_ad", "site": ad.site, "file": ad.employer}
    return _remade(replace(ad, labelled=replace(ad.labelled, label=label)), before + after, has_title=False)


def _moved(ad: Example, host: Example) -> Example | None:
    """The ad inside another site's header, teasers and footer. That site is then a board."""
    extent = _extent(ad)
    if host.site == ad.site or not all(
        _stating(ad, field) & set(extent) for field in ("title", "company") if ad.labelled.label.get(field)
    ):
        return None
    label = ad.labelled.label
    kept = [field for field in SINGLE_FIELDS if not label.get(field) or _stating(ad, field) & set(extent)]
    label = {key: value for key, value in label.items() if key not in SINGLE_FIELDS or key in kept}
    moved = replace(
        ad, labelled=replace(ad.labelled, label=label | {"fields": list(filter(ad.labelled.knows, kept))})
    )
    return _remade(moved, _inside(host, ad), has_title=False)


def _inside(host: Example, ad: Example) -> list[Fragment]:
    """The ad in place of the host's own."""
    (before, after), extent = _site_around(host), _extent(ad)
    floor = max([fragment.shared_depth for fragment in (*before[-1:], *after[:1])], default=0)
    own = ad.features.document.fragments[extent.start : extent.stop]
    shift = floor + 1 - min(fragment.shared_depth for fragment in own[1:] or own)
    own = [replace(f, depth=max(f.depth + shift, 0), shared_depth=f.shared_depth + shift) for f in own]
    own[0].shared_depth = floor
    return before + own + after


def _extent(ad: Example) -> range:
    """From the headline to the last list sentence, with the facts that stand near them."""
    listed = np.flatnonzero(ad.sentence_targets[:, -1] == 1).tolist()
    if not listed:
        return range(0)
    headline = max(
        (index for index in _stating(ad, "title", on_line=True) if index <= listed[0]), default=listed[0]
    )
    fragments = ad.features.document.fragments
    facts = [
        index
        for index in _stating(ad, "location", "salary", "post_date")
        if headline - 3 <= index <= listed[-1] + _LONGEST_FACT and not fragments[index].zones & Zone.FOOTER
    ]
    return range(min([headline, *facts]), max([listed[-1], *facts]) + 1)


def _site_around(ad: Example) -> tuple[list[Fragment], list[Fragment]]:
    """What stands before the ad and after the element that holds it, without the ad's own values."""
    fragments, extent = ad.features.document.fragments, _extent(ad)
    depth = min(f.shared_depth for f in fragments[extent.start + 1 : extent.stop] or fragments)
    end = next(
        (i for i in range(extent.stop, len(fragments)) if fragments[i].shared_depth < depth), len(fragments)
    )
    title = name_key(next(iter(ad.labelled.label.get("title", ())), ""))
    own = _stating(ad, "title", "salary", "post_date")
    own |= {index for index, fragment in enumerate(fragments) if title and title in name_key(fragment.text)}
    before, after = (set(part) - own for part in (range(extent.start), range(end, len(fragments))))
    return _keeping(fragments, before), _keeping(fragments, after)


def _stating(ad: Example, *fields: str, on_line: bool = False) -> set[int]:
    """The fragments that state one of these values."""
    columns = [SINGLE_FIELDS.index(field) for field in fields]
    rows = np.flatnonzero((ad.mention_targets[:, columns] == 1).any(axis=1)).tolist()
    mentions = [ad.features.mentions[row] for row in rows]
    return {m.fragment for m in mentions if m.fragment >= 0 and (m.is_on_line or not on_line)}


def _keeping(fragments: list[Fragment], kept: set[int]) -> list[Fragment]:
    found, shallowest = [], None
    for index, fragment in enumerate(fragments):
        shallowest = fragment.shared_depth if shallowest is None else min(shallowest, fragment.shared_depth)
        if index in kept:
            is_same = shallowest == fragment.shared_depth
            found.append(fragment if is_same else replace(fragment, shared_depth=shallowest))
            shallowest = None
    return found


def _remade(
    page: Example, fragments: list[Fragment], weight: float = OTHER_WEIGHT, *, has_title: bool = True
) -> Example:
    """An example of these fragments, with no embedded data but perhaps the page's <title>."""
    meta = page.features.document.embedded.meta
    embedded = Embedded(meta={"title": meta["title"]} if has_title and "title" in meta else {})
    features = PageFeatures(Document(fragments, embedded), None, page.features.design)
    return Example(page.labelled, features, page.weight * weight)
