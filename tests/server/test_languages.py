import gzip
import html
import re
import secrets

import pytest

from roshambo.core.room.turns import News
from roshambo.server.languages import language_for
from roshambo.server.push.notifier import payload_of
from tests.core.test_catalogues import TAGS, read


def language_in(reply):
    return re.search(r'<html lang="([\w-]+)" dir="(\w+)"', reply.text).groups()


def title_of(reply):
    return html.unescape(re.search('og:title" content="([^"]*)', reply.text)[1])


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("pt-BR,pt;q=0.9,en;q=0.8", "pt"),
        ("zh-CN", "zh-Hans"),
        ("ZH_hans_cn", "zh-Hans"),
        ("nl, de;q=0.5, fr ; q=0.7", "fr"),
        ("de;q=0, es;q=0.1", "es"),
        ("nl", "en"),
        ("*;q=x,,;", "en"),
    ],
)
def test_the_browsers_language_is_used(server, accepted, tag):
    assert language_in(server.get("/", headers={"Accept-Language": accepted})) == (tag, "ltr")


def test_the_address_beats_the_saved_choice_which_beats_the_browser(server):
    with server.client() as browser:
        browser.headers["Accept-Language"] = "fr"
        assert browser.post("/language?lang=AR").status_code == 204
        assert language_in(browser.get("/how")) == ("ar", "rtl")
        assert language_in(browser.get("/how?lang=ja"))[0] == "ja"
        assert language_in(browser.get("/how?lang=../en"))[0] == "ar"
        assert "Accept-Language" in browser.get("/").headers["vary"]


def test_a_chat_gets_the_preview_in_the_language_of_whoever_made_the_room(server, connect):
    code = server.post("/api/rooms", headers={"Accept-Language": "de"}).json()["code"]
    connect(server, code, "Jo").pick("rock")
    fetcher = {"User-Agent": "TelegramBot (like TwitterBot)", "Accept-Language": "en-US"}
    for headers, tag in (({}, "de"), (fetcher, "de"), ({"Accept-Language": "ko"}, "ko")):
        reply = server.get(f"/r/{code}", headers=headers)
        assert title_of(reply) == read(tag)["links.hasPicked"].replace("{{name}}", "Jo")
        assert f"picture.png?lang={tag}&" in reply.text


ANDROID = "Mozilla/5.0 (Linux; Android 13; {}) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"


@pytest.mark.parametrize(
    ("agent", "tag"),
    [
        (ANDROID.format("M bot 60"), "es"),
        (ANDROID.format("CUBOT KingKong 9"), "es"),
        (ANDROID.format("X30; wv") + " Instagram 309.1 Android (33/13; 480dpi; CUBOT; X30)", "es"),
        (IPHONE + " WhatsApp/24.10", "es"),
        ("WhatsApp/2.23.20.0 A", "de"),
        ("Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)", "de"),
        ("Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot", "de"),
        ("Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5", "de"),
    ],
)
def test_a_phone_is_no_fetcher_whatever_its_model_or_app_is_called(server, agent, tag):
    code = server.post("/api/rooms?lang=de").json()["code"]
    reply = server.get(f"/r/{code}", headers={"User-Agent": agent, "Accept-Language": "es"})
    assert language_in(reply)[0] == tag


@pytest.mark.parametrize(("count", "form"), [(1, "one"), (3, "few"), (5, "many"), (21, "one")])
def test_russian_has_its_own_plurals(count, form):
    sentence = read("ru")[f"links.groupManyToMove_{form}"].replace("{{count}}", str(count))
    assert language_for(["ru"]).say("links.groupManyToMove", count=count) == sentence


def test_a_name_that_looks_like_a_placeholder_stays_a_name():
    said = language_for(["en"]).say("links.oneToMove", name="{{other}}", other="Ana")
    assert said == "{{other}}’s move against Ana."


def test_a_notification_is_in_its_subscribers_language():
    sent = payload_of("K7M2QX", News(None, "picked", 1, "Ana"), "ja-JP").decode()
    assert read("ja")["notifications.picked.body"].replace("{{name}}", "Ana") in sent


def test_a_tournaments_made_up_names_are_in_its_hosts_language(server, connect):
    made = server.post("/api/tournaments?lang=ru", json={"token": secrets.token_hex(16)})
    player = connect(server, made.json()["code"])
    player.do("join")
    assert re.fullmatch("[А-я ёЁ]+", player.me["label"])


@pytest.mark.parametrize("tag", TAGS)
def test_every_page_is_fully_worded_and_no_language_adds_much_to_the_first_load(server, tag):
    assert "${" not in server.get(f"/how?lang={tag}").text
    home = server.get(f"/?lang={tag}").text
    words = re.search(rf"static/\w+/{tag}/", home)[0] + "words/page.js"
    assert len(gzip.compress(server.get(f"/{words}").content)) < 6000


def test_none_is_plural_in_portuguese():
    assert language_for(["pt"]).say("settle.areIn", count=0, total=5) == "0 de 5 já jogaram"
