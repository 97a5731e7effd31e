"""Words that play the same part in the ads of any industry. They are features: the labeler weighs them.

A class lets the weight that "diploma" earned in training serve "doctorate", which training never met.
"""

from functools import cache

import numpy as np

from jobextract.labeler.features.hashing import Ints, Words

# An underscore joins two words that follow each other. A final "+" also takes the usual endings.
WORD_CLASSES = {
    "degree": """degree+ bachelor+ master_s masters doctorate doctoral phd ph_d mba bsc msc beng meng ba bs
        b_s b_a m_s b_sc m_sc btech b_tech diploma+ postgraduate undergraduate post_graduate tertiary ged
        gcse+ nvq hnd hnc high_school secondary_school a_level+ o_level+ associate_s h_s b_com b_e bba llb
        llm jd mbbs bsn msn adn msw pharmd svq btec matric nitec""",
    "schooling": """education educated graduate+ graduation university college school academic
        qualification+ qualified studies major discipline+ equivalent related_field relevant_field
        accredited enrolled""",
    "credential": """certificate+ certification+ certified cert licence+ license+ licensure registration
        registered accreditation chartered ticket+ credential+ practising membership admission admitted
        cpa acca cima aat cfa pmp cissp bls acls cpr ahpra nmc gmc hcpc cscs""",
    "holding": "valid current hold+ possess+ obtain+ completed completion eligible eligibility minimum least",
    "experience": "experience+ track_record background exposure worked work_history",
    "seasoned": """proven previous previously prior demonstrated demonstrable extensive hands_on years year
        months""",
    "ability": """ability abilities able capable capability capacity skill+ skilled proficient proficiency
        fluent fluency competent competence competency aptitude literate literacy comfortable adept""",
    "knowledge": """knowledge knowledgeable understanding familiar familiarity expertise awareness command
        grasp""",
    "trait": """attitude motivated passion passionate enthusiastic enthusiasm proactive reliable punctual
        organised organized meticulous detail player independently initiative willing willingness eager
        mindset ethic interpersonal analytical adaptable empathy integrity honest personality starter
        curious curiosity desire resilient confident""",
    "degree of skill": """strong excellent good solid sound exceptional outstanding deep basic advanced
        superior""",
    "wish": """preferred preferably desirable desired advantage advantageous plus ideally beneficial
        regarded nice""",
    "demand": "must required require+ requirement+ essential mandatory need+ should necessary",
    "clearance": """police criminal clearance check+ citizen+ citizenship visa residency permit authorized
        authorised vaccination+ immunisation+ driver+ driving drug lift+ physically""",
    "perk": """benefit+ perk+ bonus bonuses incentive+ allowance+ insurance dental pension retirement
        superannuation pto vacation holiday+ leave parental maternity equity stock discount+ subsidised
        subsidized reimbursement stipend gym wellness wellbeing parking snacks lunch lunches meals
        relocation tuition sabbatical paid free generous packaging""",
    "prospect": """career progression advancement growth opportunity opportunities mentorship supportive
        culture balance flexible hybrid friendly""",
    "offer": "offer+ enjoy+ receive reward+ in_return for_you why",
    "pay": "salary remuneration compensation wage+ pay annum hourly $ £ €",
    "task": """responsibility responsibilities responsible duty duties task+ accountabilities accountable
        you_ll you_will day_to scope functions""",
    "applicant": """candidate+ applicant+ you_have you_are about_you looking_for bring profile criteria
        someone""",
    "employer": "we our us company founded leading mission headquartered largest client",
    "applying": """apply application+ resume cv cover_letter click email contact shortlisted interview+
        recruiter recruitment submit enquiries""",
    "fairness": """equal diversity inclusion inclusive race religion gender orientation disability veteran
        discrimination accommodation+ privacy consent""",
    "action": """administer+ advise+ analyse+ analyze+ arrange+ assess+ assist+ attend+ build+ carry
        collaborate+ communicate+ complete+ conduct+ contribute+ coordinate+ create+ define+ deliver+
        design+ develop+ drive+ ensure+ establish establishes evaluate+ execute+ facilitate+ handle+ help+
        identify implement+ improve+ inspect+ investigate+ lead+ liaise+ maintain+ manage+ monitor+ operate+
        organise+ organize+ oversee+ participate+ partner+ perform+ plan+ prepare+ process produce+ promote+
        provide+ report+ resolve+ respond+ review+ supervise+ support+ teach train+ undertake+ update+
        write+""",
}
_PAIR_MIXER = np.uint64(0x2545F4914F6CDD1D)


def word_classes(words: Words) -> tuple[Ints, Ints]:
    """The places in `words` that belong to a class, and the numbers of their classes."""
    hashes, classes = _table()
    seconds = np.flatnonzero(words.place)
    places = np.concatenate([np.arange(len(words.word)), seconds - 1])
    sought = np.concatenate([words.word, words.word[seconds - 1] * _PAIR_MIXER ^ words.word[seconds]])
    nearest = np.searchsorted(hashes[:-1], sought)
    found = hashes[nearest] == sought
    return places[found], classes[nearest[found]]


@cache
def _table() -> tuple[Ints, Ints]:
    numbers = {
        form: number
        for number, entries in enumerate(WORD_CLASSES.values())
        for entry in entries.split()
        for form in _forms(entry.replace("_", " "))
    }
    words = Words.of(list(numbers))
    first, last = words.word[words.place == 0], words.word[words.place == words.length - 1]
    hashes = np.where(words.length[words.place == 0] == 1, first, first * _PAIR_MIXER ^ last)
    order = np.argsort(hashes, kind="stable")
    return hashes[order], np.array(list(numbers.values()))[order]


def _forms(entry: str) -> list[str]:
    word = entry.removesuffix("+")
    return [word, f"{word}s", f"{word.removesuffix('e')}ing"] if word != entry else [word]
