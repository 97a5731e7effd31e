"""Train a model from label files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from jobextract.errors import JobExtractError, PageError
from jobextract.labeler.features.page import PageFeatures
from jobextract.labeler.model import Model, load_model
from jobextract.labels.files import PathLike, read_labels
from jobextract.learning.design import todays_design
from jobextract.learning.examples import Example
from jobextract.learning.phrase_book import Phrases, phrases_of_example, phrases_of_published, written_phrases
from jobextract.learning.profile.train import with_profile
from jobextract.learning.published import published_ads
from jobextract.learning.template_pages import generated_pages
from jobextract.learning.train_lists import train_lists
from jobextract.learning.train_singles import with_singles
from jobextract.learning.train_terms import with_terms
from jobextract.learning.variations import variations
from jobextract.pipeline import read
from jobextract.record import LIST_FIELDS, SINGLE_FIELDS
from jobextract.sources import Page, read_pages

# With fewer labelled values of any single field, the shipped model's stages for them are the better start.
FEWEST_SINGLE_VALUES = 30
PAGES_A_TEMPLATE = 12
GENERATED_WEIGHT = 0.3
FRAGMENT_WEIGHT = 0.3  # of an ad that is labelled without its page


@dataclass(frozen=True)
class Unlabelled:
    """What unlabelled ads teach through their publishers' titles, companies and locations."""

    pages: list[Example] = field(default_factory=list)
    phrases: list[Phrases] = field(default_factory=list)

    @classmethod
    def of(cls, pages: Iterable[Page]) -> "Unlabelled":
        ads = list(published_ads(filter(None, map(_readable, pages))))
        examples = [
            replace(Example.of(labelled), weight=GENERATED_WEIGHT, is_generated=True)
            for labelled in generated_pages(ads, PAGES_A_TEMPLATE)
        ]
        return cls(examples, [*map(phrases_of_published, ads), *written_phrases()])


def train(labels: PathLike | Iterable[PathLike], *, unlabelled: Iterable[PathLike] = ()) -> Model:
    """Train a model on label files. `unlabelled` ads that state their title and company add to it."""
    examples = [Example.of(labelled) for labelled in read_labels(labels)]
    model = train_on(examples, Unlabelled.of(read_pages(unlabelled)) if unlabelled else Unlabelled())
    return with_profile(model, examples)


def train_on(examples: Sequence[Example], unlabelled: Unlabelled) -> Model:
    examples = [example for example in examples if example.features.document.fragments]
    ads = [example for example in examples if example.labelled.is_ad]
    listed = [ad for ad in ads if any(map(ad.labelled.knows, LIST_FIELDS))]
    if not any((ad.sentence_targets == 1).any() for ad in listed):
        raise JobExtractError(f"no labelled sentence ({', '.join(LIST_FIELDS)}) was found in its page")
    values = Counter(name for ad in ads for name in SINGLE_FIELDS if ad.labelled.label.get(name))
    is_scarce = min(values[name] for name in SINGLE_FIELDS) < FEWEST_SINGLE_VALUES
    lists_only = is_scarce or len(ads) == len(examples)
    # The shipped model's other stages work only with its own tables.
    start = load_model() if lists_only else Model(examples[0].features.design, {}, b"")
    lists = train_lists([ad.under(start.design) for ad in listed])
    model = replace(
        start.with_stages(
            {"sentences": lists.sentences, "context": lists.context}, {"context": lists.context_signature}
        ),
        sample=lists.sample.pack(),
        about={"trained_on": {"pages": len(examples), "lists_only": lists_only}},
    )
    if lists_only:
        return model
    pages = _evened_by_site(examples)
    phrases = unlabelled.phrases + [phrases_of_example(ad) for ad in ads if ad.labelled.knows("title")]
    model = with_singles(model, [*pages, *variations(pages), *unlabelled.pages], phrases, lists)
    return with_terms(model, ads)


def _evened_by_site(examples: Sequence[Example]) -> list[Example]:
    """Ten pages of one site teach little more about layouts than three."""
    sizes = Counter(example.site for example in examples)
    return [
        example.weighted(
            min(1.0, (2 / sizes[example.site]) ** 0.5)
            if example.labelled.knows("title") or not example.labelled.is_ad
            else FRAGMENT_WEIGHT
        )
        for example in examples
    ]


def _readable(page: Page) -> PageFeatures | None:
    try:
        return read(page, todays_design())
    except PageError:
        return None
