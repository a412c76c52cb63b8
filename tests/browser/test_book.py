"""The group's book, by touch, in both editions."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.browser import answered, button, follow, from_menu, tap, tap_keys, tap_link


def score_round(page, number, *typed):
    expect(page.locator("h1")).to_contain_text(f"round {number}")
    for at, each in enumerate(typed):
        tap_keys(page, *each, *["next"] * (at < len(typed) - 1))
    tap(page, "Score round")


def add_result(page, title, days_ago, **scores):
    follow(page, "Add a result")
    page.get_by_label("Game").fill(title)
    page.get_by_label("Date").fill(str(date.today() - timedelta(days_ago)))
    for name, score in scores.items():
        page.get_by_label(f"{name}’s score").fill(score)
    tap_link(page, button(page, "Add it"))


def open_standings(page):
    follow(page, "Back to the game")
    from_menu(page, "Standings")


def expect_standings(page, *rows):
    expect(page.locator("#standings a")).to_have_text(list(rows), use_inner_text=True)


def test_spades_in_pairs_with_last_months_results_and_a_season(at_home):
    page = at_home
    page.get_by_label("Find a game").fill("Spades")
    tap_link(page, button(page, "Find"))
    tap(page, "Spades")
    page.get_by_label("Names of people").fill("Ana, Ben, Cleo, Dev")
    tap(page, "Add", exact=True)
    tap(page, "Highest wins")
    expect(button(page, "Highest wins")).to_have_attribute("aria-pressed", "true")
    page.locator("#teams > summary").tap()
    for name, team in {"Ana": 1, "Ben": 2, "Cleo": 1, "Dev": 2}.items():
        answered(page)
        page.get_by_role("radiogroup", name=f"{name}’s team").get_by_label(f"Team {team}").tap()
    page.locator("#house-rules > summary").tap()
    answered(page)
    page.locator("[name=target]").fill("200")
    tap(page, "Start with 4 players")
    score_round(page, 1, "70+2", "50±")
    score_round(page, 2, "128", "100+150")
    expect(page.locator("#winner")).to_contain_text("A tie")
    tap(page, "Ana and Cleo")
    expect(page.locator("#ranking > li")).to_have_text(
        ["1 Ana and Cleo 200", "2 Ben and Dev 200"], use_inner_text=True
    )

    tap(page, "Rematch")
    score_round(page, 1, "7.5", "201")
    expect(page.locator("#winner")).to_contain_text("Ben and Dev win")
    follow(page, "Standings")
    follow(page, "Ana and Cleo win")
    follow(page, "Change")
    page.get_by_label("Date").fill(str(date.today() - timedelta(7)))
    tap_link(page, button(page, "Save"))

    open_standings(page)
    add_result(page, "farkle", 35, Ana="9,500", Ben="4000", Cleo="10000+50")
    expect(page.locator("#winner")).to_contain_text("Cleo wins")
    open_standings(page)
    add_result(page, "Wingspan", 30, Ben="88", Dev="61")
    open_standings(page)
    follow(page, "All time")
    expect(page.locator("[data-evening] a[href*=matches]")).to_contain_text(
        ["Spades", "Spades", "Wingspan", "Farkle"]
    )

    # Places on paper. Ana: 1, 2, 2. Ben: 2, 1, 3, 1. Cleo: 1, 2, 1. Dev: 2, 1, 2.
    page.locator("#end-season > summary").tap()
    page.get_by_label("The season’s name").fill("Autumn")
    tap_link(page, button(page, "End it"))
    expect(page.locator("#champions")).to_have_text("Cleo is the champion")
    expect_standings(
        page, "1 Cleo won 2 of 3", "2 Ben won 2 of 4", "3 Ana won 1 of 3", "3 Dev won 1 of 3"
    )
    follow(page, "Share")
    expect(page.locator("main img")).to_be_visible()
    open_standings(page)
    follow(page, "This season")
    expect(page.get_by_text("Nothing has been finished in this season")).to_be_visible()
