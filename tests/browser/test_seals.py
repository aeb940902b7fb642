"""The page checks each reveal against what it saw and what was tapped."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

WARNING = "a pick is not the one that was sealed"


def tamper(phone, change):
    """Let `change(room)` rewrite every view on its way to the page."""

    def relay(page):
        def forward(text):
            frame = json.loads(text)
            if frame["type"] == "state":
                change(frame["room"])
            page.send(json.dumps(frame))

        page.connect_to_server().on_message(forward)

    phone.page.route_web_socket("**/ws/*", relay)
    return phone


def checks(phone):
    return phone.page.get_by_role("dialog").get_by_role("listitem")


def test_an_honest_receipt_shows_its_working_and_its_limits(phone, server, challenge):
    code, _ = challenge()
    sam = phone("Sam").enter(server, code)
    sam.tap("Paper")
    sam.sees("You take it!")
    sam.tap("Menu", "Details", "Seals match")
    expect(checks(sam)).to_contain_text(["Ana: Rock. Matches the seal", "Sam: Paper. Picked last"])
    sam.sees("what was tapped here", "does not prove that whoever runs the server")
    sam.sees_no(WARNING)
    opened, seal = sam.page.locator("code").all_text_contents()
    assert hashlib.sha256(opened.encode()).hexdigest() == seal


def test_a_device_that_came_later_claims_nothing(phone, server, challenge, connect):
    code, _ = challenge()
    connect(server, code).pick("paper")
    late = phone().enter(server, code, "/watch")
    late.tap("Menu", "Details", "Seals not checked")
    expect(checks(late)).to_contain_text(["did not see the seal"] * 2)
    late.sees("Nothing was checked")
    late.sees_no(WARNING)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("forgery", "finding"),
    [
        ({"picks": ["scissors", "paper"]}, "Ana: Scissors. Does NOT match the seal"),
        ({"nonces": ["0" * 32] * 2}, "Ana: Rock. Does NOT match the seal"),
        ({"picks": ["rock", "scissors"]}, "Sam: Scissors. Is NOT what was tapped"),
        ({"picks": [None, "paper"], "late": [0]}, "Ana: too late. Does NOT match the seal"),
    ],
)
def test_a_tampered_reveal_raises_a_warning(phone, server, challenge, forgery, finding):
    code, _ = challenge()
    sam = tamper(phone("Sam"), lambda room: room["last"] and room["last"].update(forgery))
    sam.enter(server, code).tap("Paper")
    expect(sam.page.get_by_role("alert").filter(has_text=WARNING)).to_be_visible()
    assert sam.violations() == []
    sam.tap("Menu", "Details", "A seal is broken")
    sam.sees(finding)


def test_the_first_seal_seen_outlasts_a_reload_and_a_second_seal(phone, server, challenge):
    code, _ = challenge()
    forging = []

    def change(room):
        if forging and room["last"]:
            room["last"] |= {"picks": ["scissors", "paper"], "nonces": ["0", "0"]}
        elif forging:
            room["seats"][0]["seal"] = hashlib.sha256(f"{code}:1:0:scissors:0".encode()).hexdigest()

    sam = tamper(phone(), change).enter(server, code)
    forging.append(True)
    sam.enter(server, code).tap("Paper")
    sam.sees(WARNING)
