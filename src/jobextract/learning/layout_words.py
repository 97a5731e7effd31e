"""The wording of generated pages: captions, menus and notices as job sites have them."""


def _table(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


CAPTIONS = {
    "title": _table(
        "Job Title, Title, Position, Position Title, Role, Post, Vacancy, Job, Designation, Posting Title"
    ),
    "company": _table(
        """Company, Company, Company Name, Employer, Employer, Organisation, Organization, Hiring Organization, Agency,
        Posted by, Recruiter, Advertiser, Institution, Employer Name, Hiring Company"""
    ),
    "location": _table(
        """Location, Location, Location, Job Location, Work Location, Locations, Location(s), Based in, Based at, City,
        Where, Primary Location, Place of Work, Duty Station, City/State, Town, Office, Region"""
    ),
    "salary": _table(
        """Salary, Salary, Salary Range, Pay, Pay Rate, Base Pay, Compensation, Rate, Remuneration, Wage, Pay Range,
        Package, Hiring Range, Offered Salary, Pay scale"""
    ),
    "post_date": _table(
        """Posted, Posted, Date Posted, Posted on, Posting Date, Published, Date, Opening Date, Date Advertised,
        Listed, Added, Post Date, Placed On, Open Date, Date of Posting"""
    ),
}
OTHER_DATES = _table(
    "Closing Date, Closes, Deadline, Apply by, Start Date, Interview Date, Expires, Application Deadline, Close Date"
)
OTHER_FACTS = {
    "Job Type": _table("Full Time, Full-time, Part Time, Permanent, Contract, Temporary"),
    "Employment Type": _table("Full-Time, Part-Time, Fixed Term, Casual"),
    "Department": _table(
        "Finance, Operations, Human Resources, Public Works, Customer Service, Nursing, Legal"
    ),
    "Category": _table(
        "Accounting, Engineering, Sales, Health Care, Information Technology, Admin - Clerical"
    ),
    "Industry": _table("Banking, Retail, Manufacturing, Government, Education, Transport & Logistics"),
    "Reference": _table("A-20417, 88213, JR104552, HR/2291"),
    "Hours": _table("37.5 per week, Monday to Friday, Day Shift, 40 hours"),
    "Career Level": _table("Entry Level, Experienced, Mid-Senior level, Not Specified"),
    "Reports to": _table("Operations Manager, Head of Finance, Regional Director, Team Leader"),
    "Travel": _table("None, Negligible, Up to 25%"),
    "Contact": _table("Human Resources, Recruitment Team, Not Available"),
}
CLASS_NAMES = {
    "title": _table("job-title, title, jobTitle, posting-headline, entry-title"),
    "company": _table("company, company-name, employer, org"),
    "location": _table("location, job-location, city, place"),
    "salary": _table("salary, pay, compensation"),
    "post_date": _table("date, posted, posted-date"),
}
MENU = _table(
    """Home, Find Jobs, Search, Post a Job, Employers, Sign In, Register, About Us, Contact, Help, Career Advice,
    Services, News, Our Team, Careers, Privacy Policy, Terms of Use, Upload Resume, Job Alerts, Companies, Site Map"""
)
ACTIONS = _table(
    "Apply Now, Save Job, Email to a Friend, Print, Back to Results, Share, Report this job, Apply Online"
)
BANNERS = _table(
    "Job Details, Job Description, Careers, Current Vacancies, Job Opportunities, Join Our Team, View Job"
)
OTHER_JOBS = _table(
    "Similar jobs, Related Jobs, More jobs like this, Other vacancies, People also viewed, Latest Jobs, Featured Jobs"
)
BOARD_STARTS = _table(
    "Job, Jobs, Career, Work, Hire, Talent, Staff, Vacancy, Recruit, Employ, Tech, Metro, Gov"
)
BOARD_ENDS = _table(
    "Hub, Finder, Net, Spot, Link, Board, Central, Zone, Search, Site, Market, Point, ly, ster"
)
PAGE_TITLES = {
    "board": [
        "{title} - {company} - {location} | {board}",
        "{title} job in {location} at {company} - {board}",
        "{title} at {company} | {board}",
        "{title} | {company} | {board}",
        "{title} - {location} - {board}",
        "{title} | {board}",
        "{board} - {title}",
        "{board}: {title} Job in {location}",
        "{company}: {title}",
        "{title}",
        "{board} - {banner}",
    ],
    "employer": [
        "{title} | {company}",
        "{title} - {company}",
        "{title} - Careers - {company}",
        "{company} - {title}",
        "{company} Careers - {title} in {location}",
        "{title} in {location} | Careers at {company}",
        "{banner} | {company}",
        "{company}",
        "{title}",
        "{banner}",
    ],
}
LISTING_TITLES = _table(
    "{count} jobs found, Job Search Results, Current Vacancies, Open Positions, Careers, Jobs in {location}"
)
NOTICES = [
    "This job is no longer available.",
    "Sorry, this vacancy has expired.",
    "The position has been filled. Thank you for your interest.",
    "Page not found",
    "Please enable JavaScript to continue.",
    "Checking your browser. Verify that you are human to go on.",
    "Sign in to see this page.",
    "Loading...",
]
SALARIES = [
    "${low:,} - ${high:,}",
    "${low:,}.00 - ${high:,}.00 Annually",
    "£{low:,} to £{high:,} per annum",
    "€{low:,} a year",
    "Up to £{high:,} plus benefits",
    "${low_k}k - ${high_k}k",
    "£{low_k}-{high_k}k",
    "${low_k}.50 per hour",
    "${low_k} - ${high_k} an hour",
    "{low:,} - {high:,} USD",
    "From ${low:,}",
    "${low:,}+",
]
DATES = _table("%m/%d/%Y, %d/%m/%Y, %Y-%m-%d, %d %B %Y, %b %d %Y, %d %b %Y, %B %d %Y, %d-%b-%Y")
AGES = _table(
    "{count} days ago, {count} days ago, {count} hours ago, 2 weeks ago, Today, Yesterday, 30+ days ago, {count}d ago"
)
