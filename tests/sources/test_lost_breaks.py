import pytest

from jobextract.sources import read_pages
from jobextract.sources.breaks import restore_breaks

GLUED = "Prepare the payrollReconcile the ledgerAnswer queries"  # shows that a text is damaged


def restored(text, names=""):
    return [line.strip() for line in restore_breaks(text.split("\n"), names)]


@pytest.mark.parametrize(
    "lines",
    [
        ["Responsibilities", "Order the stock"],
        ["Good use of Excel", "Strong writing"],
        ["Knowledge of SQL", "Ability to travel"],
        ["A tidy desk", "3+ years in payroll"],
        ["File the returns.", "Post the letters."],
        ["What we offer:", "Free parking"],
        ["Skilled in JavaScript", "Experience with GitHub"],
        ["A forklift ticket (LF)", "Steel-capped boots"],
        ["Sehr gute Deutschkenntnisse und mehr", "Ärztliches Zeugnis"],
    ],
)
def test_glued_lines_are_parted(lines):
    assert restored(f"{GLUED}\n{''.join(lines)}")[3:] == lines


@pytest.mark.parametrize(
    "line",
    [
        "Use JavaScript, TypeScript, PowerShell, OneDrive and QuickBooks",
        "Join McKinsey, MacArthur, DeWalt, eBay or LinkedIn",
        "Hold a PhD, a Ph.D or a B.Tech",
        "Write ASP.NET, Node.JS, gRPC and PostgreSQL for iOS and macOS in B2B",
        "See https://example.com/openRoles or jobsTeam@example.com",
        "Work at BrightLead today",
        "Sell CareFull and support CareFull",
    ],
)
def test_names_stay_whole_in_a_damaged_text(line):
    assert restored(f"{GLUED}\n{line}", names="BrightLead Ltd")[3:] == [line]


@pytest.mark.parametrize("mark", [" · ", " • ", "•", " * ", " - ", "- ", "-", " o ", " ? ", " ✅ ", " â€¢ "])
def test_bullets_on_one_line_get_a_line_each_and_so_do_their_headings(mark):
    duties = ["Prepare the monthly payroll", "Reconcile the wage ledger", "Answer queries from staff"]
    asks = ["Strong spreadsheet skills", "Clear written English"]
    text = f"{mark.join(['Duties:', *duties])} {mark.join(['What you will bring:', *asks])}"
    lines = [line.removeprefix("• ") for line in restored(text)]
    assert lines == ["Duties:", *duties, "What you will bring:", *asks]


@pytest.mark.parametrize("gap", ["  ", "\t", " \xa0"])
def test_breaks_that_became_wide_gaps(gap):
    lines = ["Tasks", "Keep the books of the Leeds office", "Chase late invoices.", "Tidy the post room"]
    lines += ["2+ years of work in an office like ours"]
    assert restored(gap.join(lines)) == lines


def test_numbers_that_count_up_are_bullets():
    text = "Duties: 1. Keep the books of the office on floor 4. Do so daily 2. Chase late invoices "
    assert restored(text + "Skills: 1) Tidy writing 2) Clear speech") == [
        *("Duties:", "• Keep the books of the office on floor 4. Do so daily", "• Chase late invoices"),
        *("Skills:", "• Tidy writing", "• Clear speech"),
    ]


def test_usual_headings_within_a_line_get_their_own():
    lines = ["Travel Requirements:", "two days a month at our other offices", "Key Responsibilities:"]
    lines += ["the books, in PowerPoint", "Benefits:", "a pension"]
    assert restored(" ".join(lines)) == lines


def test_a_text_in_one_paragraph_tag_is_mended_too():
    (page,) = read_pages([{"description": f"<p>{GLUED}</p>"}])
    assert "<p>Reconcile the ledger</p>" in page.html


def test_breaks_that_became_spaces():
    lines = ["Prepare the monthly payroll for the Leeds office", "Maintain the wage ledger"]
    lines += ["Assist with pay queries from staff", "Ensure that returns are on time"]
    assert restored(" ".join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    [
        "Full-time · Remote · Senior",
        "You  will  keep  our  books  in  Sage  and  Excel,  and  report  to  the  Finance  Director. " * 2,
        "We are a small firm.  You will keep our books.  We work in Leeds.  Parking is free. " * 2,
        "We call useEffect a lot.\nOur clients include HealthFirst Partners.",
        "Monday - Friday in Leeds - City Centre, paid £24,000 - £26,000. " * 3,
    ],
)
def test_an_intact_text_is_left_alone(text):
    assert restore_breaks(text.split("\n")) == text.split("\n")
