"""The words around an amount of money."""

from typing import Literal

from jobextract.record import Period
from jobextract.values.words import Phrases, word_set, word_table

Cue = Literal["pay", "other"]

SCALES = Phrases(
    {
        1e3: "k, thousand, tsd, tsd., tys, tys., tysięcy, tis, tis., mil, mila, тыс, тыс., 千, ribu",
        1e4: "万, 萬, 만",
        1e5: "l, lakh, lakhs, lac, lacs, lpa",
        1e6: "m, mm, mn, mio, mio., mln, million, millions, millones, triệu, tr, juta, jt, млн",
        1e7: "cr, crore, crores",
        1e9: "b, bn, billion",
        1e12: "t, trillion",
    }
)
# Scales that name the rupee by themselves; "LPA" is lakhs per annum.
INDIAN_SCALES = word_set("lakh lakhs lac lacs lpa crore crores")

# A period is one of these nouns after a word of PER, or one of PERIOD_PHRASES alone.
PER = Phrases(
    {
        True: """/, / per, per, a, an, each, every, p/, par, pro, im, je, por, al, a la, all', l',
            de l', per l', ao, za, na, w, i, om, pr, pr., в, за, mỗi"""
    }
)
PERIOD_NOUNS: dict[str, Period] = word_table(
    {
        "hour": """hour hr hrs h heure stunde std hora ora uur godz godzinę hod hodinu timme time
            tunti óra час ч giờ jam 時 时""",
        "day": "day d shift diem jour tag día giorno dag dzień den день ngày 日 天",
        "week": "week wk w semaine woche semana settimana tydzień týden vecka неделю",
        "fortnight": "fortnight fn quincena",
        "month": """month mo mth mon mnth m mois monat mes mese maand mnd miesiąc mies mc měsíc
            měs mesiac månad mån måned md kk hó luna месяц мес tháng bulan 月""",
        "year": """year yr y annum anum annun an année jahr año ano anno jaar rok år vuosi év год
            năm tahun 年""",
    }
)
PERIOD_PHRASES: Phrases[Period] = Phrases(
    {
        "hour": "hourly, ph, p.h, p.h., phr, horaire, stündlich, stundenlohn, uurloon, 時給, 时薪, 시급",
        "day": "daily, pd, p.d., day rate, tjm, tagessatz, diarios, 日給",
        "week": "weekly, pw, p.w, p.w., wöchentlich, semanal, semanales",
        "fortnight": "fortnightly, biweekly, bi-weekly, bi weekly, pf, every two weeks, quincenal",
        "month": """monthly, pm, p.m, p.m., pcm, per calendar month, mensuel, mensuels, mensuelle,
            monatlich, mtl, monatsgehalt, bruttomonatsgehalt, mensual, mensuales, mensal, mensais,
            mensili, maandsalaris, miesięcznie, měsíčně, mesačne, havi, 月給, 月薪, 月収, 월급""",
        "year": """annual, annually, annualized, annualised, yearly, pa, p.a, p.a., p/a, gpa, lpa,
            annuel, annuels, annuelle, jährlich, jahresgehalt, jahresbruttogehalt,
            bruttojahresgehalt, anual, anuales, annui, ral, jaarsalaris, rocznie, ročně, 年収, 年俸,
            年薪, 연봉""",
    }
)

# Words that may stand between an amount and its period, or its currency.
QUALIFIERS = word_set(
    "gross net brut bruts brutto netto bruto brutos neto netos lordi bruttó base basic ctc ote fte ht"
)
PRO_RATA = Phrases(
    {True: "pro rata, pro-rata, prorata, pro rota, pro-rota, per rata, pro rated, pro-rated, prorated"}
)

BOUNDS: Phrases[Literal["min", "max", "between"]] = Phrases(
    {
        "min": """from, minimum salary of, minimum pay of, starting at, starting from, starts at,
            start at, starts from, at least, minimum, minimum of, min, min., min:, minimum:, over,
            above, upwards of, in excess of, more than, >, ab, mindestens, à partir de, dès, desde,
            a partire da, vanaf, minimaal, od, från, fra, от, від, từ""",
        "max": """up to, upto, up-to, up, maximum salary of, maximum, maximum of, max, max., max:,
            maximum:, not to exceed, <, bis, bis zu, jusqu'à, hasta, até, fino a, tot, maximaal, až, до,
            lên đến, tới""",
        "between": "between, entre, zwischen, tussen, tra, mellan",
    }
)
OPEN_ENDS = Phrases({True: "and up, & up, and above, or more, or above, upwards, onwards, 以上"})

# What joins the two ends of a range. A "weak" joiner also stands between unrelated amounts.
JOINERS: Phrases[Literal["strong", "weak"]] = Phrases(
    {
        "strong": """-, --, ~, to, (rising to, - to, up to, upto, - up to, through, thru, rising to,
            increasing to, to a maximum of, à, bis, bis zu, hasta, até, tot, do, až, till, til, до, đến,
            - max, max, max., max:, maximum, maximum:""",
        "weak": "and, &, /, et, und, y, e, en, och, and a maximum of, en maximaal",
    }
)

# A number beside one of these counts something other than money.
COUNTED_THINGS = word_set(
    """% hour hours hrs h day days week weeks month months year years yrs am employees people staff members
    users customers clients locations stores countries beds miles km kg lbs sq points st nd rd th percent
    jobs reviews salaries results sessions shifts positions vacancies stunden tage heures jours horas uur"""
)
NUMBERED_THINGS = word_set(
    "band bands grade grades level scale step point points zone tier gs ref id code no # group schaal eg tv"
)

CUES: Phrases[Cue] = Phrases(
    {
        "pay": """salary, salaries, pay, pays, paying, wage, wages, rate, rates, compensation,
            comp, remuneration, earn, earning, earnings, ote, ctc, base, basic, hiring range,
            stipend, package, hourly, payscale, gehalt, jahresgehalt, monatsgehalt, mindestgehalt,
            bruttogehalt, lohn, stundenlohn, vergütung, entgelt, salaire, gratification, tjm,
            salario, sueldo, remuneración, remuneração, retribuzione, stipendio, ral, salaris,
            loon, uurloon, maandsalaris, wynagrodzenie, stawka, mzda, plat, odměna, lön, løn,
            palkka, fizetés, salariu, maaş, gaji, lương, зарплата, оклад, 給与, 月給, 時給, 年収, 月薪, 薪资,
            연봉, 급여""",
        "other": """bonus, bonuses, sign-on, sign on, signing, joining, welcome, golden hello, referral,
            refer, retention, relocation, incentive, incentives, commission, commissions, tips,
            differential, differentials, differential pay, incentive pay, bonus pay, premium, premiums,
            allowance, allowances, supplement, weighting, reimbursement, reimbursed, reimburse, tuition,
            scholarship, loan, loans, voucher, vouchers, gift, credit, credits, discount, discounts,
            match, matching, 401, 401k, 403, pension, contribution, contributions, hsa, fsa, insurance,
            deductible, copay, coverage, equity, stock, options, packaging, wellness, wellbeing,
            equipment, home office, learning, development stipend, education stipend, office stipend,
            internet, phone, commuter, meal, meals, lunch, gym, fitness, perks, expenses, valuation,
            valued, worth, funding, funded, raised, raising, series, seed, backed, invested, investment,
            investments, investing, capital, assets, aum, budget, budgets, revenue, revenues, turnover,
            arr, sales of, in sales, profit, quota, deal, deals, contracts, projects, portfolio, spend,
            spending, savings, saved, grant, grants, donated, donation, prize, price, prices, priced,
            cost, costs, fee, fees, charge, customer base, client base, user base, subscription, fine,
            penalty, value, transactions, prime, prämie, umsatz, budget de, chiffre d'affaires""",
    }
)
# "$50,000 plus bonus": what follows one of these says nothing about the amount before it.
ADDITIONS = word_set(
    """+ plus and & with including includes include incl inc inclusive excluding excludes excl exclusive or
    before depending dependent based doe offers , ; • | · / - ( ) . ! ? : zzgl"""
)
# What a "+" adds to pay, where it does not mean "or more".
EXTRAS = word_set("benefits benefit super superannuation car overtime ot great excellent generous package")
# A period after one of these belongs to something else: "$60,000 plus a monthly bonus".
PERIOD_STOPS = word_set("+ plus and & with ; | • hours hrs days paid")
