"""Every screen in every language, and with large text, on the smallest phone.

`make test` takes two short walks, `make test-slow` a few more, and `make test-languages` them all.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import CLIPPED, FLAWS, SPOKEN
from tests.browser.phones import SMALL, Phone, launch
from tests.browser.tour import FRIENDS, WALKS
from tests.browser.tour_of_tournaments import CROWD
from tests.browser.translator import Translator
from tests.core.test_catalogues import TAGS, read

MARKS = {
    **dict.fromkeys([("ar", "notifications"), ("en", "crowded")], ()),
    **dict.fromkeys([("ar", "duel"), ("de", "home"), ("en", "duel")], pytest.mark.slow),
}
NAMES = set(re.findall(r"\w+", " ".join(["Sam ana", *FRIENDS, *CROWD])))


def walks_in(*tags):
    return pytest.mark.parametrize(
        ("tag", "walk"),
        [
            pytest.param(
                tag,
                walk,
                id=f"{tag}-{walk.__name__}",
                marks=MARKS.get((tag, walk.__name__), pytest.mark.languages),
            )
            for tag in tags
            for walk in WALKS
        ],
    )


@walks_in(*(tag for tag in TAGS if tag != "en"))
def test_each_screen_fits_has_no_english_and_passes_axe(phone, server, connect, tag, walk):
    sam, flaws = phone("Sam", SMALL, language=tag), []
    for screen in walk(sam, server, connect):
        sam.settle()
        english = Translator(tag).strangers(sam.page.evaluate(SPOKEN)) - NAMES
        english = [word for word in english if not word.isupper()]
        found = sam.page.evaluate(FLAWS) + sam.page.evaluate(CLIPPED) + sam.violations() + english
        flaws += [(screen, flaw) for flaw in found]
    assert flaws == [], "\n".join(map(str, flaws))


@walks_in("en", "ru")
def test_with_text_at_200_percent_all_can_be_read_and_reached(phone, server, connect, tag, walk):
    sam, flaws = phone("Sam", SMALL, language=tag).with_large_text(), []
    for screen in walk(sam, server, connect):
        sam.settle()
        flaws += [(screen, flaw) for flaw in sam.page.evaluate(CLIPPED)]
    assert flaws == [], "\n".join(map(str, flaws))


def test_two_people_in_one_room_each_get_their_own_language_and_call(phone, server):
    code = server.new_room(best_of=1)
    hana = phone(language="ja").record(".call, .shout").enter(server, code)
    omar = phone(language="ar").enter(server, code)
    hana.tap("Rock")
    hana.sees("Your pick is sealed")
    omar.tap("Paper")
    omar.sees("You win!")
    hana.sees("Paper covers rock")
    call = read("ja")["page.calls.usual.words"]
    assert hana.recorded()[-len(call) :] == call
    expect(omar.page.locator("html")).to_have_attribute("dir", "rtl")
    names = [seat["name"] for seat in server.view(code)["seats"]]
    assert re.fullmatch(r"[\u3040-\u9fff ]+,[\u0600-\u06ff ]+", ",".join(names))


def test_a_choice_is_kept_over_the_browsers_and_renames_only_a_made_up_name(phone, server):
    sam = phone(locale="pt-BR").open(server.url)
    asked = []
    sam.page.on("request", lambda request: "/words/" in request.url and asked.append(request.url))
    sam.tap(read("pt")["page.bar.language"])
    sam.offers("Русский")
    asked.clear()
    sam.tap("Русский")
    sam.sees(read("ru")["page.home.headline"])
    expect(sam.page.locator(".own-name")).to_have_text(re.compile("^[А-я ёЁ]+$"))
    assert {url.split("/")[-3] for url in asked} == {"ru"}
    sam.open(f"{server.url}/how").sees(read("ru")["page.beats.spock.rock"])


def test_a_language_in_the_address_is_carried_on_unless_there_is_no_such_language(phone, server):
    sam = phone(locale="pt-BR").open(f"{server.url}/?lang=KO-kr&from=chat")
    sam.sees(read("ko")["page.home.headline"])
    sam.page.wait_for_url(f"{server.url}/?from=chat")
    for path in ("/how?lang=xx", f"/r/{server.new_room()}"):
        page = sam.open(server.url + path).page
        expect(page.locator("html")).to_have_attribute("lang", "ko")


@pytest.mark.sweep
@pytest.mark.parametrize("is_cached", [True, False])
def test_back_leads_to_a_page_in_the_language_chosen_since(browser, server, challenge, is_cached):
    code, _ = challenge()
    flags = ["--disable-back-forward-cache"] if is_cached else []
    with launch(browser.browser_type, whole=True, ignore_default_args=flags) as own:
        sam = Phone(own, "Sam")
        sam.before_load("onpageshow = (event) => event.persisted && (localStorage.cached = 1)")
        sam.open(f"{server.url}/?lang=fr").page.wait_for_url(f"{server.url}/")
        keys = "page.bar.menu", "sheets.menu.settings", "page.bar.language"
        sam.enter(server, code).tap(*(read("fr")[key] for key in keys))
        sam.tap("Deutsch")
        sam.sees(read("de")["page.gestures.rock"])
        sam.page.evaluate("history.back()")
        sam.sees(read("de")["page.home.headline"])
        assert sam.page.evaluate("'cached' in localStorage") == is_cached
        assert sam.errors == []


def test_the_computer_and_refusals_are_named_in_the_pages_language(phone, server):
    sam = phone("Sam", language="ru").open(server.url)
    sam.tap("Computer", re.compile("Easy"))
    expect(sam.seat(1)).to_contain_text(read("ru")["page.modes.computer"])
    sam.page.route("**/api/rooms?*", lambda route: route.continue_(post_data='{"best_of": 2}'))
    sam.open(server.url).tap("Rock")
    sam.sees("That can’t be done just now.")
