"""Common words of job ads in other European languages, read as their English equivalents.

Nearly all training text is English; this lets its weights reach headings and key words elsewhere.
"""

_EQUIVALENTS = {
    "responsibilities": """aufgaben aufgabe aufgabengebiet aufgabenbereich tätigkeiten verantwortlichkeiten
        missions responsabilités tâches funciones responsabilidades tareas atividades mansioni
        responsabilità compiti taken verantwoordelijkheden werkzaamheden functieomschrijving obowiązki
        obowiązków zadania náplň dělat úkoly feladatok feladataid arbetsuppgifter arbejdsopgaver
        arbeidsoppgaver fonctions attività atribuições čeká odpovědnosti zakres""",
    "requirements": """anforderungen voraussetzungen anforderungsprofil profil mitbringen mitbringst bringst
        prérequis exigences requisitos perfil requisiti profilo profiel vereisten eisen
        wymagania oczekujemy oczekiwania požadujeme požadavky očekáváme předpoklady elvárások krav""",
    "qualifications": "qualifikation qualifikationen kwalifikacje kvalifikationer kvalifikasjoner",
    "offer": """bieten angebot offrons proposons ofrecemos ofrece oferecemos offriamo bieden aanbod
        oferujemy zapewniamy nabízíme nabídnout kínálunk erbjuder tilbyder tilbyr""",
    "benefits": """vorteile avantages beneficios benefícios voordelen arbeidsvoorwaarden benefity výhody
        förmåner""",
    "experience": """erfahrung erfahrungen berufserfahrung praxiserfahrung expérience expériences
        experiencia experiência esperienza ervaring werkervaring doświadczenie doświadczenia zkušenost
        zkušenosti zkušenostmi praxe praxi tapasztalat erfarenhet erfaring""",
    "years": "jahre jahren mehrjährige ans années años anos anni jaar lat lata let roky év éves år",
    "degree": """studium hochschulstudium hochschulabschluss abschluss studiums diplôme diplômé bac
        titulación licenciatura licenciado grado graduação laurea wykształcenie studia vzdělání vš
        végzettség examen hbo wo fachhochschulstudium diplom bachelorstudium wyższe vysokoškolské sš
        středoškolské maturitou maturita abitur diplomado posgrado postgrado""",
    "education": """ausbildung berufsausbildung formación formação formazione opleiding utbildning
        uddannelse berufsabschluss études estudios escolaridad scolarité""",
    "completed": "abgeschlossene abgeschlossenes abgeschlossener afgeronde",
    "knowledge": """kenntnisse grundkenntnisse connaissance connaissances maîtrise conocimiento
        conocimientos conhecimento conoscenza kennis znajomość znalost znalosti ismerete ismeret kunskap""",
    "skills": """fähigkeiten compétences habilidades competencias competenze vaardigheden umiejętności
        dovednosti""",
    "ability": "fähigkeit bereitschaft capacité capacidad capacidade capacità umiejętność schopnost képesség",
    "english": """englisch englischkenntnisse anglais inglés inglês inglese engels angielskiego angličtina
        angličtiny angličtinu angol engelska""",
    "good": "gute guten gutes bonne bonnes buen buena buona goede dobra dobrá dobrou",
    "holiday": "urlaub urlaubstage congés rtt vacaciones férias ferie vakantiedagen urlop dovolené dovolená",
    "flexible": "flexibel flexibles flexibele flessibile elastyczne flexibilní pružnou pružná rugalmas",
    "insurance": "versicherung mutuelle seguro assicurazione verzekering ubezpieczenie pojištění",
    "pension": "altersvorsorge altersversorgung retraite pensioen penzijní",
    "training": "weiterbildung weiterbildungen fortbildung schulungen szkolenia školení vzdělávání kurzy",
    "salary": """gehalt vergütung lohn salaire rémunération salario sueldo salário stipendio retribuzione
        salaris wynagrodzenie mzda plat fizetés lön""",
    "location": """standort arbeitsort einsatzort ort lieu localisation ubicación lugar localização luogo
        sede locatie standplaats lokalizacja miejsce místo lokalita helye plats""",
    "company": """unternehmen firma arbeitgeber entreprise société employeur empresa azienda bedrijf
        werkgever pracodawca společnost zaměstnavatel cég företag companie compagnie compañía""",
    "posted": """veröffentlicht publié publiée publicado publicada pubblicato geplaatst opublikowano dodano
        créé erstellt""",
    "apply": "bewerben bewerbung postuler candidature solliciteer solliciteren aplikuj odpovědět",
    "we": "wir nous wij",
    "you": "vous jij",
    "your": "deine dein ihre ihr votre vos tes tus jouw twoje twój vaše",
    "our": "unsere unser unserer unseren notre nuestro nuestra onze",
    "and": "und et oraz és och",
    "or": "oder ou lub nebo vagy eller",
    "with": "avec",
    "about": "über propos sobre",
    "certificate": """zertifikat zertifizierung certificat certificats certificado certificación
        certificação certificaat certyfikat certifikace certifikát""",
    "team": "équipe equipo equipe zespole týmu",
    "development": "entwicklung développement desarrollo desenvolvimento sviluppo ontwikkeling rozwój vývoj",
    "communication": """kommunikation kommunikationsfähigkeit comunicación comunicação comunicazione
        communicatie komunikace""",
    "support": "unterstützung unterstützen unterstützt apoyar apoyo ondersteunen wsparcie podpora",
    "ensure": "sicherstellung sicherstellen assurer garantir asegurar garantizar",
    "work": "arbeit arbeiten travail travailler trabajo trabajar trabalho lavoro werken praca pracy práce",
    "remote": "homeoffice télétravail teletrabajo remoto zdalna thuiswerken",
}
# Other spellings in English, so that "three yrs" is read as "3 years" is. Any digit is read as 0.
_SPELLINGS = {
    "0": "two three four five six seven eight nine",
    "00": "ten twelve fifteen eighteen",
    "years": "yrs yr",
    "months": "mos mths",
    "experience": "exp",
    "license": "licence",
}
GLOSSARY = {
    word: plain for plain, words in [*_EQUIVALENTS.items(), *_SPELLINGS.items()] for word in words.split()
}
