"""What the job is: its occupation, skills and seniority, and which of its asks are only preferred."""

from jobextract.fields.draft import Basis, Draft, once_a_page
from jobextract.fields.extent import ad_fragments
from jobextract.labeler.profile.ad import READ_FIELDS, AdText, sentences_of
from jobextract.labeler.profile.scores import LEVELS, ProfileScores
from jobextract.labeler.profile.stages import SPELLINGS
from jobextract.record import FIELDS
from jobextract.values.occupations import group_names, unit_groups


def preferred(draft: Draft) -> None:
    asks = profile_of(draft).ad.asks
    cells = profile_of(draft).preferred.cells() if asks else []
    _put_items(draft, "preferred", [(asks[row].text, asks[row].fragment, odds) for row, _, odds in cells])


def skill(draft: Draft) -> None:
    """In the order of the ad. A skill that stands in several places rests on the surest."""
    usual = draft.scores.model.having(SPELLINGS).stages[SPELLINGS].usual
    found: dict[str, tuple[str, int, float]] = {}
    for phrase, sentence, odds in profile_of(draft).skills():
        name = usual(phrase)
        if name not in found or odds > found[name][2]:
            found[name] = name, sentence.fragment, odds
    _put_items(draft, "skill", list(found.values()))


def seniority(draft: Draft) -> None:
    for _, level, odds in profile_of(draft).seniority.cells():
        draft.put("seniority", LEVELS[level], _on_title(draft, odds))


def occupation(draft: Draft) -> None:
    for _, group, odds in profile_of(draft).occupation.cells():
        code = unit_groups()[group]
        draft.put("occupation", code, _on_title(draft, odds), occupation_name=group_names()[code])


def join_batch(draft: Draft) -> None:
    """Hand the ad in before any page asks for its profile, if the keys want one."""
    keys = draft.options.keys
    if keys is None or any((FIELDS[key].made_by or "").startswith("profile.") for key in keys):
        profile_of(draft)


@once_a_page
def profile_of(draft: Draft) -> ProfileScores:
    odds = draft.scores.lists[:, -1].tolist()
    listed = {field: {b.fragment: odds[b.fragment] for b in draft.bases(field)} for field in READ_FIELDS}
    # A title that is too doubtful for the record still says more of the job than none.
    title = draft.get("title") or next((c.mention.text for c in draft.scores.choices("title")), "")
    text = " ".join([fragment.text for fragment in ad_fragments(draft)])
    ad = AdText(title, sentences_of(draft.document.fragments, listed), text)
    return ProfileScores(ad, draft.scores.model, draft.batches)


def _put_items(draft: Draft, key: str, items: list[tuple[str, int, float]]) -> None:
    """Each item is a text, the fragment that it is from, and its odds."""
    document = draft.document
    bases = [
        (text, Basis("labeler", odds, document.element_of(document.fragments[fragment]), fragment))
        for text, fragment, odds in items
        if odds >= draft.options.min_confidence
    ]
    draft.put_list(key, bases)


def _on_title(draft: Draft, odds: float) -> Basis:
    title = next(iter(draft.bases("title")), None)
    return Basis("labeler", odds, title.element, title.fragment) if title else Basis("labeler", odds)
