"""The words of dates, in English and the main European languages."""

from typing import Literal

from jobextract.values.words import Phrases, word_set, word_table

Role = Literal["posted", "updated", "closing", "start"]
Unit = Literal["moment", "hour", "day", "week", "month", "year"]

# Croatian is left out: its month names mean other months in Czech and Polish.
MONTHS = word_table(
    {
        1: """january jan januar jänner janvier janv enero ene janeiro gennaio januari stycznia styczeń
            sty ledna januára tammikuuta ianuarie ocak января січня""",
        2: """february feb februar février févr fév febrero fevereiro febbraio februari lutego luty lut
            února februára helmikuuta februarie şubat февраля лютого""",
        3: """march mar märz maerz mrz mars marzo março maart mrt marts marca marzec března maaliskuuta
            martie március mart марта березня""",
        4: """april apr avril avr abril abr aprile kwietnia kwiecień kwi dubna apríla huhtikuuta aprilie
            április nisan апреля квітня""",
        5: "may mai mayo maio maggio mag mei maj maja května toukokuuta május mayıs мая травня",
        6: """june jun juni juin junio junho giugno giu czerwca czerwiec cze června júna kesäkuuta iunie
            június haziran июня червня""",
        7: """july jul juli juillet juil julio julho luglio lug lipca lipiec lip července júla
            heinäkuuta iulie július temmuz июля липня""",
        8: """august aug août agosto augustus augusti sierpnia sierpień srpna augusta elokuuta augusztus
            ağustos августа серпня""",
        9: """september sep sept septembre septiembre setiembre setembro settembre września wrzesień wrz
            září septembra syyskuuta septembrie szeptember eylül сентября вересня""",
        10: """october oct oktober okt octobre octubre outubro ottobre ott października październik paź
            října októbra lokakuuta octombrie ekim октября жовтня""",
        11: """november nov novembre noviembre novembro listopada listopad lis listopadu novembra
            marraskuuta noiembrie kasım ноября листопада""",
        12: """december dec dezember dez décembre diciembre dic dezembro dicembre desember grudnia
            grudzień gru prosince decembra joulukuuta decembrie aralık декабря грудня""",
    }
)
# Short forms that are common words too: they need both a day and a year.
WORD_LIKE_MONTHS = word_table({8: "ago sie", 9: "set", 10: "out", 12: "des", 1: "gen"})
VERB_LIKE_MONTHS = frozenset({"may", "march", "mar", "mag"})

UNITS: dict[str, Unit] = word_table(
    {
        "moment": """second seconds sec secs minute minutes min mins m moment moments sekunden minuten
            minuto minutos minuti minuut minut minuty minutami minutou minuter minutter minuuttia минут
            минуты минуту""",
        "hour": """hour hours hr hrs h stunde stunden std heure heures hora horas ora ore uur uren
            godzinę godziny godzin godz hodinou hodinami timme timmar time timer tuntia час часа часов""",
        "day": """day days d tag tagen jour jours j día días giorno giorni dag dagen dagar dage dager
            dzień dni dnem dny dňom dňami päivä päivää napja zi zile gün день дня дней днів дні""",
        "week": """week weeks wk wks w woche wochen semaine semaines semana semanas settimana settimane
            weken tydzień tygodnie tygodni týdnem týdny týždňom týždňami vecka veckor uge uger uke uker
            viikko viikkoa hafta неделю недели недель""",
        "month": """month months mo mos mth mths monat monaten mois mes meses mese mesi maand maanden
            miesiąc miesiące miesięcy měsícem měsíci mesiacom mesiacmi månad månader måned måneder
            kuukausi kuukautta ay месяц месяца месяцев""",
        "year": """year years yr yrs y jahr jahren an ans año años anno anni jaar rok lata rokem lety år
            год года""",
    }
)
COUNTS = word_table(
    {
        1: "a an one einem einer un une una uno um uma een en ett",
        2: "two zwei deux dos due dois twee",
        3: "three drei trois tres tre drie",
        4: "four vier quatre cuatro",
        5: "five",
        6: "six",
        7: "seven",
        8: "eight",
        9: "nine",
        10: "ten",
    }
)
VAGUE_COUNTS = word_set("few several some quelques wenigen einigen unos pocos")
# Units that make an age without "ago", as in "Posted 3d".
SHORT_UNITS = word_set("h d w mo")
AGO_BEFORE = ("il y a", "vor", "hace", "ha", "pred", "acum")  # folded
AGO_AFTER = word_set("ago fa geleden temu sedan siden sitten önce назад тому atrás")

# The days back that a word or phrase stands for.
DAY_NAMES = word_table(
    {
        0: "today heute aujourd'hui hoy hoje oggi vandaag dzisiaj dziś dnes idag tänään сегодня сьогодні",
        1: "yesterday gestern hier ayer ontem ieri gisteren wczoraj včera igår eilen вчера вчора",
        2: "vorgestern avant-hier anteayer eergisteren przedwczoraj předevčírem позавчера",
    }
)
JUST_NOW = ("just posted", "just now", "just added", "just listed", "moments ago", "gerade eben", "soeben")

ROLES: Phrases[Role] = Phrases(
    {
        "posted": """posted, reposted, posting date, post date, date of posting, dateposted,
            published, publish date, publication, listed, date listed, added, created, placed,
            advertised, opening date, open date, date opened, applications open, opens, issued, issue date,
            release date, live since, online since, announced, announcement date, veröffentlicht,
            veröffentlichung, veröffentlichungsdatum, online seit, eingestellt, erschienen,
            inseriert, publié, publiée, parution, mise en ligne, mis en ligne, postée, publicado,
            publicada, publicación, publicação, pubblicato, pubblicata, pubblicazione, geplaatst,
            gepubliceerd, publicatiedatum, opublikowano, opublikowana, dodano, dodana, publikacji,
            zveřejněno, vloženo, zverejnenia, publicerad, publisert, oprettet, julkaistu, feladva,
            publicat, опубликовано, опубликована, 掲載日, 发布""",
        "updated": """updated, update, modified, edited, refreshed, renewed, revised, active,
            aktualisiert, actualisé, actualisée, mise à jour, mis à jour, actualizado,
            actualizada, atualizado, atualizada, aggiornato, bijgewerkt, aktualizacja,
            aktualizováno, uppdaterad, обновлено, 更新""",
        "closing": """closing, closes, close, closed, deadline, apply by, apply before,
            apply until, expires, expire, expiry, expiration, expiring, until, till, before,
            valid through, validthrough, valid to, due, last date, last day, end date, ends,
            posting end, no later than, received by, submitted by, applications by, submit by,
            final filing date, unposting, bewerbungsfrist, bewerbungsschluss, bis, bis zum,
            date limite, clôture, avant le, jusqu'au, fecha límite, hasta, cierre, prazo, até,
            scadenza, entro, sluitingsdatum, reageren tot, uiterlijk, ważna do, ważne do,
            termin składania, platí do, sista ansökningsdag, ansøgningsfrist, søknadsfrist,
            haku päättyy, határidő, 締切, 截止""",
        "start": """start, starts, starting, commence, commences, commencing, commencement, begin,
            begins, beginning, joining, available from, eintritt, eintrittsdatum, eintrittstermin,
            beginn, arbeitsbeginn, startdatum, starttermin, ab, ab dem, début, prise de poste,
            à pourvoir, à partir du, inicio, incorporación, inizio, ingangsdatum, rozpoczęcia, nástup,
            nástupu, tillträde, tiltrædelse, oppstart""",
    }
)
# Dates of things that are none of the roles: "Posted in Finance. Interviews: 4 May".
OTHER_EVENTS = word_set("interview interviews founded established birth copyright")
# "Posting start date" is when the ad starts, not the job.
THE_POSTING = word_set(
    """posting advert advertising application applications apply open accepted accepting valid online
    resumes submit bewerbung bewerbungen bewerben gültig candidatures postuler valable"""
)
# A contract ends too: these name a deadline only as a caption, or beside a word for the posting.
ENDINGS = frozenset(
    {"until", "till", "before", "due", "ends", "end date", "bis", "bis zum", "hasta", "ate", "jusqu ' au"}
)

MONTH_FIRST_COUNTRIES = frozenset({"US", "PH", "PR", "GU", "AS", "VI", "MP", "FM", "MH", "PW", "BZ"})
# Both orders are common in Canada, so there the language has to decide.
MIXED_ORDER_COUNTRIES = frozenset({"CA"})
MONTH_FIRST_LOCALES = frozenset({"en-us", "en-ph", "es-us", "tl", "fil"})
UNDECIDED_LOCALES = frozenset({"", "en", "en-ca", "zh", "ja", "ko"})
