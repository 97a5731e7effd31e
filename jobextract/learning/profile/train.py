"""Train the profile's stages: those that a user's labels suffice for, or all of the shipped ones."""

from collections.abc import Callable, Sequence
from functools import partial

from threadpoolctl import threadpool_limits

from jobextract.labeler.model import Model
from jobextract.labeler.profile.stages import LISTED_PHRASES, PROFILE_FIELDS, RARITIES, WORD_VECTORS
from jobextract.learning.examples import Example
from jobextract.learning.profile.cases import Case
from jobextract.learning.profile.corrections import with_profile_corrections
from jobextract.learning.profile.train_levels import with_preferred, with_seniority
from jobextract.learning.profile.train_occupations import BareTitles, with_occupations
from jobextract.learning.profile.train_skills import with_skills

# With fewer employers who have a value, the shipped stages are the better start, and the labels correct them.
FEWEST_EMPLOYERS = 150
# What each field's stages need of those that public data teaches. A model keeps its own copy of them.
PUBLIC_STAGES = {
    "seniority": (),
    "preferred": (),
    "skill": (WORD_VECTORS, LISTED_PHRASES),
    "occupation": (RARITIES, "title votes.taxonomies", "title votes.board", "text votes.taxonomies"),
}


def with_profile(model: Model, examples: Sequence[Example]) -> Model:
    """`model` with what the examples teach of occupations, skills, seniority and preferred asks."""
    ads = [e for e in examples if e.labelled.is_ad and any(map(e.labelled.knows, PUBLIC_STAGES))]
    fields = [
        field
        for field in PUBLIC_STAGES
        if len({ad.employer for ad in ads if ad.labelled.label.get(field)}) >= FEWEST_EMPLOYERS
    ]
    for name in (name for field in fields for name in PUBLIC_STAGES[field]):
        source = model.having(name)
        model = model.with_stages({name: source.stages[name]}, {name: source.design.stages[name]})
    if fields:
        model = trained(model, [Case.as_labelled(ad, model) for ad in ads], fields)
    return with_profile_corrections(model, ads, [field for field in PUBLIC_STAGES if field not in fields])


def trained(
    model: Model,
    cases: Sequence[Case],
    fields: Sequence[str] = PROFILE_FIELDS,
    bare: Sequence[BareTitles] = (),
) -> Model:
    """`model` must have the fields' PUBLIC_STAGES."""
    trainers: dict[str, Callable[[Model, Sequence[Case]], Model]] = {
        "seniority": with_seniority,
        "preferred": with_preferred,
        "skill": with_skills,
        "occupation": partial(with_occupations, bare=bare),
    }
    with threadpool_limits(1):  # sums in another order would give other bytes
        for field in fields:
            model = trainers[field](model, [case for case in cases if case.teaches(field)])
    return model
