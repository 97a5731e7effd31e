import pytest

from jobextract.values.language import detect_language

SENTENCES = {
    "en": "You will work with our team and be in charge of the night shift.",
    "de": "Sie arbeiten mit unserem Team und sind für die Nachtschicht im Lager zuständig.",
    "fr": "Vous travaillez avec une équipe de nuit dans un entrepôt et vous gérez les stocks.",
    "es": "Trabajarás con el equipo de noche y serás responsable de los pedidos del almacén.",
    "pt": "Você vai trabalhar com a equipa da noite e cuidar dos pedidos no armazém.",
    "it": "Lavorerai con il turno di notte e sarai responsabile della merce per il magazzino.",
    "nl": "Je werkt met een klein team en bent verantwoordelijk voor het magazijn.",
    "pl": "Szukamy osoby do pracy w magazynie oraz na rampie, która nie boi się wyzwań.",
    "cs": "Hledáme kolegu pro práci ve skladu, který se nebojí nočních směn nebo víkendů.",
    "sv": "Du arbetar med vårt team och är ansvarig för att lagret fungerar.",
    "ru": "Мы ищем кладовщика для работы на складе в ночную смену.",
    "el": "Ζητείται υπάλληλος αποθήκης για νυχτερινή βάρδια.",
    "ja": "倉庫で夜間に働くスタッフを募集しています。",
    "zh": "我们正在招聘夜班仓库管理员。",
    "ko": "야간 창고 직원을 모집합니다.",
}


@pytest.mark.parametrize(("language", "text"), SENTENCES.items())
def test_the_text_outranks_a_wrong_declaration(language, text):
    assert detect_language(text) == language
    assert detect_language(text, "fi" if language == "en" else "en-US") == language


@pytest.mark.parametrize(
    ("declared", "expected"), [("de-AT", "de"), ("NB_no", "no"), ("{{lang}}", None), (None, None)]
)
def test_too_little_text_leaves_the_declaration(declared, expected):
    assert detect_language("Java Developer", declared) == expected
