"""The names that scrapers and job boards give to the columns of a table of ads."""

import re
from collections.abc import Iterable
from functools import lru_cache

# Each role's names, best first, as `column_key` spells them. JobSpy's names are among them.
COLUMN_NAMES = {
    role: names.split()
    for role, names in {
        "description": "descriptionhtml jobdescriptionhtml description jobdescription fulldescription "
        "descriptiontext descriptionplain jobdesc desc jobtext adtext html content body text",
        "title": "title jobtitle positiontitle positionname position jobname businesstitle role",
        "company": "company companyname companydisplayname employer employername hiringorganizationname "
        "hiringorganization organization organisation",
        "location": "location joblocation locationname locationdisplayname formattedlocation locationraw",
        "city": "city jobcity locationcity joblocationaddressaddresslocality",
        "region": "state region jobstate locationstate locationregion joblocationaddressaddressregion",
        "country": "country countrycode jobcountry locationcountry joblocationaddressaddresscountry",
        "remote": "isremote remote jobisremote remoteallowed",
        "posted": "dateposted posteddate postdate postingdate postedat postedon posted publishedat "
        "publicationdate datepublished published listedtime date",
        "closing": "validthrough closingdate deadline applicationdeadline expirydate expiresat",
        "saved": "saveddate scrapedat scrapeddate datescraped scrapedate crawledat crawltimestamp fetchedat",
        "url": "joburl url jobpostingurl joblink link joburldirect",
        "id": "jobid id jobreference reference",
        "type": "jobtype employmenttype formattedworktype worktype contracttype",
        "salary": "salary salarytext salaryrange salaryraw pay payrange compensation",
        "min": "minamount salarymin minsalary salaryfrom salaryrangefrom jobminsalary",
        "max": "maxamount salarymax maxsalary salaryto salaryrangeto jobmaxsalary",
        "currency": "currency salarycurrency jobsalarycurrency",
        "period": "interval salaryperiod payperiod salaryinterval salaryfrequency jobsalaryperiod",
    }.items()
}
KNOWN_KEYS = frozenset(name for names in COLUMN_NAMES.values() for name in names)
NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A name without its case and punctuation, so that "Job Title" is also job_title and jobTitle."""
    return NOT_A_LETTER.sub("", name).casefold() or name


def description_keys(text_column: str | None) -> list[str]:
    return [column_key(text_column)] if text_column else COLUMN_NAMES["description"]


def no_description_column(text_column: str | None, names: Iterable[str]) -> str:
    found = ", ".join(names)[:300] or "none"
    if text_column:
        return f"there is no column '{text_column}' (columns: {found})"
    return f"there is no description column; name it with --text-column (columns: {found})"
