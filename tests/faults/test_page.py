"""What a person sees while the store is in trouble."""

from playwright.sync_api import expect

from tests.browser.phones import Phone, chromium
from tests.support.processes import Redis, Server


def test_the_page_says_when_redis_is_down_or_full_and_the_pick_goes_in_afterwards(start, connect):
    redis = start(Redis)
    server = start(Server, redis=redis.url)
    code = server.new_room(best_of=None)
    ana = connect(server, code, "Ana")
    ana.pick("scissors")
    with chromium() as browser:
        sam = Phone(browser, "Sam").enter(server, code)
        notice = sam.page.locator(".link[role=status]")

        redis.kill()
        sam.tap("Rock")
        expect(notice).to_have_text("Server trouble. Retrying…")
        sam.sees_no("Your pick is sealed")
        redis.start()
        sam.sees_hands("scissors", "rock")
        expect(notice).to_be_empty()

        redis.call("CONFIG", "SET", "maxmemory", 1)
        sam.tap("Paper")
        expect(notice).to_have_text("Server trouble. Retrying…")
        redis.call("CONFIG", "SET", "maxmemory", 0)
        sam.sees("Your pick is sealed")
        expect(notice).to_be_empty()
        assert sam.errors == []
