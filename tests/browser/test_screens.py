"""Every screen, at every size, in light and in dark."""

import pytest

from tests.browser.phones import SIDEWAYS, SMALL, TALL, TV
from tests.browser.tour import WALKS

SIZES = [SMALL, (568, 320), SIDEWAYS, TV, TALL]

FLAWS = """() => {
    const flaws = [];
    const {scrollWidth, scrollHeight} = document.documentElement;
    const isTooTall = scrollHeight > innerHeight && !document.querySelector(".with-games, nav ~ main");
    if (scrollWidth > innerWidth || isTooTall) flaws.push("the page scrolls");
    const sheet = document.querySelector("dialog");
    for (const control of (sheet ?? document).querySelectorAll("a, button, input, summary")) {
        const {width, height, left, right, bottom} = control.getBoundingClientRect();
        if (!control.checkVisibility()) continue;
        if (Math.min(width, height) < 47.5) flaws.push(`too small: ${control.outerHTML}`);
        const isTooLow = bottom > innerHeight && !control.closest(".games, body > :not(.page, .projector)");
        if (left < 0 || right > innerWidth || (!sheet && isTooLow)) {
            flaws.push(`off the screen: ${control.outerHTML}`);
        }
    }
    for (const hand of document.querySelectorAll(".tile:not([hidden]) .arm")) {
        if (hand.offsetWidth < 48) flaws.push(`a hand is only ${hand.offsetWidth} px`);
    }
    for (const label of document.querySelectorAll(".choices label > span, .gesture span")) {
        const word = new Range();
        word.selectNodeContents(label.lastChild);
        const isBroken = /^[A-Za-z]+$/.test(word) && word.getClientRects().length > 1;
        if (isBroken || label.scrollWidth > label.clientWidth) flaws.push(`cut: ${word}`);
    }
    for (const label of document.querySelectorAll(":is(.side, .dock, .hints) .button > span")) {
        if (!label.querySelector("bdi") && label.scrollWidth > label.clientWidth) {
            flaws.push(`cut: ${label.textContent}`);
        }
    }
    return flaws;
}"""
DOCK = "document.querySelector('.page:not(.watching, .home) .dock')?.offsetTop"


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_each_screen_fits_keeps_its_controls_still_and_passes_axe(phone, server, connect, walk):
    sam = phone("Sam")
    flaws, docks = [], {size: set() for size in SIZES}
    for screen in walk(sam, server, connect):
        for size in SIZES:
            sam.resize(size)
            flaws += [(screen, size, flaw) for flaw in sam.page.evaluate(FLAWS)]
            docks[size].add(sam.page.evaluate(DOCK))
        for scheme in ("light", "dark"):
            sam.page.emulate_media(color_scheme=scheme)
            flaws += [(screen, scheme, violation) for violation in sam.violations()]
    assert flaws == [], "\n".join(map(str, flaws))
    assert all(len(places - {None}) <= 1 for places in docks.values()), docks
