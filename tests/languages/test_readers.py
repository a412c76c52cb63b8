"""Each reader gets their own language, numbers and dates. What scripts rely on stays English."""

from datetime import date

import pytest

from companion import languages
from companion.engine.cards import count_cards
from companion.engine.language import speaking
from companion.engine.numbers import read_number, read_seconds, total_of
from companion.engine.refusals import Malformed
from companion.engine.words import all_of, figure, fill_in, listed, signed
from companion.web import dates
from scripts import languages as updating
from tests.support.pages import parsed, said
from tests.support.phone import Phone, ok, refusal


def reading(code):
    return speaking(languages.language(code))


@pytest.fixture
def asking_for(http):
    def ask(tags):
        http.headers["Accept-Language"] = tags

    yield ask
    http.headers.pop("Accept-Language", None)
    http.cookies.clear()


def language_of(reply):
    return parsed(reply).html["lang"]


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        *[("", "en"), ("*", "en"), ("de", "en"), ("en-GB,es;q=0.9", "en"), ("es;q=0,de", "en")],
        *[("es", "es"), ("ES-419", "es"), ("es-MX,en;q=0.5", "es"), ("en;q=0.1,de,es;q=0.2", "es")],
        *[("fil", "fil"), ("tl", "fil"), ("tl-PH,en-US;q=0.9", "fil"), ("../es", "en")],
    ],
)
def test_a_browser_gets_the_first_of_its_languages_that_there_is(http, asking_for, tags, code):
    asking_for(tags)
    assert (language_of(http.get("/")), language_of(http.get("/nowhere"))) == (code, code)
    assert "Accept-Language" in http.get("/").headers["Vary"]


def test_a_choice_outranks_the_browser_and_the_tv_has_its_own(http, asking_for):
    host = Phone.host(http)
    own, tv = f"/t/{host.code}", f"/t/{host.code}/screen"
    asking_for("fil")
    assert said(http.get(own), "#language button") == "English | Español | Filipino"
    chosen = http.post("/language", data={"language": "es", "code": host.code})
    cookie = {"Cookie": chosen.headers["Set-Cookie"].split(";")[0]}
    assert chosen.headers["Location"] == own
    assert [language_of(http.get(path, headers=cookie)) for path in (own, tv)] == ["es", "es"]

    chosen = http.post("/language", data={"language": "en", "code": host.code, "pane": "screen"})
    cookie["Cookie"] += "; " + chosen.headers["Set-Cookie"].split(";")[0]
    assert chosen.headers["Location"] == tv
    assert [language_of(http.get(path, headers=cookie)) for path in (own, tv)] == ["es", "en"]
    assert 'lang="en"\n' in http.get(f"{own}/events?pane=screen", headers=cookie).text
    assert http.post("/language", data={"language": "xx"}).status_code == 404


def test_one_match_and_its_review_are_read_in_three_languages(http, asking_for):
    asking_for("es")
    (host := Phone.host(http)).start("farkle", target=1000)
    assert host.act("bank", points="1.500")["scores"]["1"] == 1500
    told = {
        "en": "Ana banked 1,500",
        "es": "Ana anotó 1.500",
        "fil": "Nag-bank si Ana ng 1,500",
        "de": "Ana banked 1,500",
    }
    for code, line in told.items():
        asking_for(code)
        assert host.match["log"][-1]["text"] == line
        assert line in host.page("/sheet").text
        assert line in host.page("/matches/1").text


def test_what_scripts_and_spreadsheets_read_stays_english(http, asking_for):
    def everything():
        paths = ("/history", "/standings", "/matches/1", "/matches/2")
        history, standings, *views = (ok(host.api("GET", path)) for path in paths)
        beetle, mafia = (each["match"]["state"] for each in views)
        fields = [beetle["parts"], mafia["roles"], mafia["phase"]]
        return history, standings, fields, host.page("/history.csv").text

    asking_for("es")
    (host := Phone.host(http, ["Ana", "Ben", "Cleo", "Dev"])).start("beetle")
    for die in [1] + [4] * 30:
        host.act("roll", die=die)
    host.act("end")
    host.start("mafia", facilitator="app")
    host.act("end")
    error = host.attempt("bank").json()["error"]
    assert (error["code"], "no es una acción" in error["message"]) == ("malformed", True)
    in_spanish = everything()
    asking_for("")
    assert everything() == in_spanish
    assert ",Beetle,Ana," in in_spanish[-1]


def test_names_and_titles_stay_as_they_were_typed(http, asking_for):
    asking_for("es")
    host = Phone.host(http, ["Doctor", "Bank", "<i>{player} %(x)s"])
    host.start("scoresheet", title="Rules")
    assert "de Bank y <i>{player} %(x)s" in refusal(host.attempt("round", scores={1: 5}), 422)
    host.act("win", players=[1, 3])
    page = host.page()
    assert said(page, "h1").startswith("Rules")
    assert "Ganan Doctor y <i>{player} %(x)s" in said(page, "#winner")


def test_a_game_goes_by_its_translated_name_too(http, asking_for):
    asking_for("es")
    for name in ("escarabajo", "beetle"):
        assert parsed(http.get("/", params={"q": name})).select("#shelf [value=beetle]")
    host = Phone.host(http)
    host.submit("/results", title="Escarabajo", date=str(date.today()), played=[1, 2], won=[1])
    assert ok(host.api("GET", "/standings?game=beetle"))["players"][0]["won"] == 1
    host.start("spoons")
    host.act("miss", player=1)
    ok(host.api("POST", "/matches/2/set-aside"))
    assert "Cucharas, en espera" in host.page().text
    asking_for("en")
    assert "Spoons is waiting" in host.page().text


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["1,234.5", "−1,000", "Ana and Inés", "7 or 8", "Thursday 31 December 2026"]),
        ("es", ["1.234,5", "−1.000", "Ana e Inés", "7 u 8", "jueves, 31 de diciembre de 2026"]),
        ("fil", ["1,234.5", "−1,000", "Ana at Inés", "7 o 8", "Huwebes, Disyembre 31, 2026"]),
    ],
)
def test_numbers_lists_and_dates(code, expected):
    made = [figure(1234.5), signed(-1000), all_of([1, 2]), listed([7, 8], "or")]
    with reading(code):
        made.append(dates.with_weekday(date(2026, 12, 31)))
        assert [fill_in(each, {1: "Ana", 2: "Inés"}.get) for each in made] == expected


def test_plurals():
    cards = [count_cards(count) for count in (1, 2, 4, 5, 16, 1000)]
    with reading("es"):
        assert ", ".join(map(str, cards[:2] + cards[-1:])) == "1 carta, 2 cartas, 1.000 cartas"
    with reading("fil"):
        counts = [str(each).removesuffix(" baraha") for each in cards]
    assert counts == ["1", "2", "4 na", "5", "16 na", "1,000"]


@pytest.mark.parametrize(
    ("typed", "english", "spanish"),
    [
        *[("1.500", None, 1500), ("1,500", 1500, None), ("5.375", None, 5375)],
        *[("7,5", 7.5, 7.5), ("7.5", 7.5, 7.5), ("1.250,5", 1250.5, 1250.5)],
        *[("1.500.000", 1_500_000, 1_500_000), ("1.000+2,25", None, 1002.25)],
    ],
)
def test_a_score_is_read_as_its_reader_writes_and_never_guessed(typed, english, spanish):
    for code, points in {"en": english, "fil": english, "es": spanish}.items():
        with reading(code):
            if points:
                assert total_of(typed) == points
            else:
                with pytest.raises(Malformed) as refused:
                    total_of(typed)
                assert "two ways" in refused.value.words.template


def test_where_there_are_no_decimals_either_mark_is_for_thousands():
    with reading("es"):
        assert [*map(read_number, ("1.500", "1,500", "1500 puntos", "1500 pts."))] == [1500] * 4
        assert read_seconds("1 minuto 30 segundos") == 90


def test_a_list_of_names_may_end_with_its_readers_word_for_and(http, asking_for):
    for code, typed in {"es": "Ana, Ben e Inés", "fil": "Ana, Ben at Inés"}.items():
        asking_for(code)
        view = ok(Phone.host(http, []).api("POST", "/players", players=typed))
        assert [each["name"] for each in view["players"]] == ["Ana", "Ben", "Inés"]


def test_a_new_language_is_one_file(tmp_path, monkeypatch, http, asking_for):
    monkeypatch.setattr(updating, "ROOT", tmp_path)
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/a.html").write_text('{{ _("Game night") }}')
    updating.update(file := tmp_path / "pt-BR.po", updating.extracted())
    begun = file.read_text("utf-8")
    file.write_text(begun.replace('night"\nmsgstr ""', 'night"\nmsgstr "Noite de jogos"'), "utf-8")
    languages.own_names()  # is kept as it was, for other tests
    monkeypatch.setitem(languages.FILES, "pt-BR", file)
    asking_for("pt-br")
    assert said(http.get("/"), "h1").startswith("Noite de jogos")
    assert languages.own_names.__wrapped__()["pt-BR"] == "Português (Brasil)"
